"""How well the fitted weights read labelled messages, run as the product runs them."""

from collections import Counter
from pathlib import Path

from copilot.models.encoder import Encoder
from copilot.understanding.network import ACTS, ROLES
from copilot.understanding.tagger import AVOIDED, WANTED, tag
from copilot.understanding.word_vectors import WEIGHTS
from training.reader.examples import example_of
from training.reader.messages import Message

Tally = dict[str, tuple[int, int]]


def measure(messages: list[Message], encoder: Encoder | None, folder: Path = WEIGHTS) -> dict[str, Tally]:
    """Right and tried: by role, by act, and for whole messages.

    A whole message counts if it names a kind, colour, material or style, and is right if each is read as wanted,
    avoided or neither, as labelled.
    """
    outcomes: dict[str, list[tuple[str, bool]]] = {"messages": [], "roles": [], "acts": []}
    for message in messages:
        example = example_of(message)
        terms, acts = tag(
            example.tokens, example.terms, message.context, encoder.read(message.text) if encoder else None, folder
        )
        pairs = [(ROLES[example.roles[one.term.last - 1]], one) for one in terms if one.term.is_content]
        outcomes["roles"] += [(label, label == one.role) for label, one in pairs]
        outcomes["acts"].append((message.acts[0], max(ACTS, key=acts.__getitem__) == message.acts[0]))
        if listed := [pair for pair in pairs if pair[1].term.attribute in ("kind", "color", "material", "style")]:
            outcomes["messages"].append(("all", all(_side(label) == _side(one.role) for label, one in listed)))
    return {name: _tally(found) for name, found in outcomes.items()}


def _side(role: str) -> tuple[bool, bool]:
    return role in WANTED, role in AVOIDED


def _tally(outcomes: list[tuple[str, bool]]) -> Tally:
    right = Counter(label for label, is_right in outcomes if is_right)
    return {label: (right[label], tried) for label, tried in Counter(label for label, _ in outcomes).most_common()}


def share(tally: Tally) -> float:
    return sum(right for right, _ in tally.values()) / sum(tried for _, tried in tally.values())
