"""Reads the labelled messages. training/labelling.md has their format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

from copilot.records.patch import Budget, Topic, Want
from copilot.records.span import Role
from copilot.records.state import Item, State
from copilot.understanding.network import ACTS, EXTRAS, ROLES
from copilot.understanding.reading import Context
from copilot.understanding.terms import Term, find_terms
from copilot.understanding.tokens import tokenize

FOLDER = Path(__file__).parents[1] / "messages"
# No weights are fitted on these, so they can be measured on.
KEPT_ASIDE = ("american", "gift-buyer", "second-language")
_MARKED = re.compile(r"\[([^\[\]]+)\]\(([a-z]+)(?: ([2-6]))?\)")


@dataclass(frozen=True)
class Stretch:
    text: str
    role: Role = "none"
    item: int = 0


@dataclass(frozen=True)
class Message:
    voice: str
    before: tuple[str, ...]
    acts: tuple[str, ...]
    stretches: tuple[Stretch, ...]

    @property
    def text(self) -> str:
        return "".join(stretch.text for stretch in self.stretches)

    @property
    def context(self) -> Context:
        def marked(sign: str) -> list[str]:
            return [entry[1:] for entry in self.before if entry.startswith(sign)]

        wanted = [entry for entry in self.before if entry[0] not in "-^?$£€₹"]
        has_budget = any(entry[0] in "$£€₹" for entry in self.before)
        item = Item(wants_in(wanted), wants_in(marked("-")), Budget(high=50) if has_budget else Budget())
        earlier = tuple(Item(wants_in([kind])) for kind in marked("^"))
        topics = cast(tuple[Topic, ...], tuple(marked("?")))
        return Context(State((*earlier, item), focus=len(earlier)), topics[0] if topics else None, topics)


@cache
def terms_in(text: str) -> list[Term]:
    return find_terms(tokenize(text))


def wants_in(entries: list[str]) -> tuple[Want, ...]:
    terms = [term for entry in entries for term in terms_in(entry) if term.is_content]
    return tuple(want for term in terms for want in term.meanings or (Want("word", term.text),))


def load_messages() -> list[Message]:
    return [message for path in sorted(FOLDER.glob("*.txt")) for message in _messages_in(path)]


def _messages_in(path: Path) -> Iterator[Message]:
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                yield parse(line, path.stem)
            except ValueError as error:
                raise ValueError(f"{path.name}, line {number}: {error}") from None


def parse(line: str, voice: str = "") -> Message:
    before, named, marked = (column.strip() for column in line.split("|", 2))
    (act, *extras), parts = named.split(), _MARKED.split(marked)
    if unknown := ({act} - {*ACTS}) | ({*extras} - {*EXTRAS}) | ({*parts[2::4]} - {*ROLES}):
        raise ValueError(f"unknown labels {sorted(unknown)}")
    stretches = [Stretch(parts[0])]
    for text, role, item, after in zip(parts[1::4], parts[2::4], parts[3::4], parts[4::4], strict=True):
        stretches += [Stretch(text, cast(Role, role), int(item or 1) - 1), Stretch(after)]
    entries = tuple(entry.strip() for entry in before.split(",") if entry.strip())
    return Message(voice, entries, (act, *extras), tuple(stretches))
