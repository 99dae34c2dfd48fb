"""What answers and advice draw on. The index does not depend on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from copilot import lexicon


@dataclass(frozen=True)
class Note:
    """General knowledge of one material, style or kind."""

    about: str
    # For each quality, a score from 1 to 5 and the reason.
    qualities: dict[str, tuple[int, str]]


@cache
def notes() -> dict[str, Note]:
    return {
        name: Note(fields["about"], {key: (cell[0], cell[1]) for key, cell in fields.items() if key != "about"})
        for name, fields in lexicon.data("advice/general").items()
        if name != "qualities"
    }


def qualities_in(said: Sequence[str]) -> tuple[str, ...]:
    table = lexicon.data("advice/general")["qualities"]
    return tuple(name for name, listed in table.items() if any(found(said, lexicon.entries(listed))))


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(lexicon.entries(lexicon.data("advice/questions")[name]))


@cache
def topic_phrases(side: str) -> dict[str, tuple[str, ...]]:
    """`side` is "said", "listed" or "covers"."""
    topics = lexicon.data("advice/questions")["topics"]
    return {name: lexicon.entries(fields[side]) for name, fields in topics.items() if side in fields}


@cache
def measured() -> dict[str, tuple[str, ...]]:
    return {name: lexicon.entries(listed) for name, listed in lexicon.data("advice/questions")["measured"].items()}


def found(said: Sequence[str], phrases: Sequence[str]) -> list[range]:
    """The places of the words of each phrase that is there."""
    return [
        range(start, start + len(form))
        for phrase in phrases
        for form in lexicon.spellings(phrase)
        for start in range(len(said))
        if tuple(said[start : start + len(form)]) == form
    ]
