"""A second opinion: logistic regression on neighbouring words.

The network is the better reader, but it can be sure and wrong about a message unlike any that it has seen. This model
then knows no feature, and falls back on what is usual.
"""

import zlib
from itertools import pairwise
from pathlib import Path

import numpy as np

from copilot.understanding.features import NAMES
from copilot.understanding.terms import Term

_AS_A_CLASS = ("kind", "audience", "color", "material", "style", "feature", "use", "brand", "person", "number")
_BOUNDARIES = {".", ",", ";", "!", "?", ":", "-", "but"}
_STANDING = [
    NAMES.index(name) for name in ("wanted", "excluded", "rival", "near_focus", "earlier_item", "part", "has_kind")
]
_REACH = 8
_FAR_REACH = 14


def cues_of(terms: list[Term], features: np.ndarray) -> tuple[list[list[int]], list[int]]:
    """Hashes of the cues to each content term's role, and of those to the message's acts."""
    said = [
        "<",
        "<",
        "<",
        *(f"<{term.attribute}>" if term.attribute in _AS_A_CLASS else term.text for term in terms),
        ">",
        ">",
        ">",
    ]
    standings = features[[term.first for term in terms]][:, _STANDING].astype(int).tolist()
    by_term = [
        _hashed(_around(said, place + 3, term, standing))
        for place, (term, standing) in enumerate(zip(terms, standings, strict=True))
        if term.is_content
    ]
    shown, inner = standings[0][-1], said[2:-2]
    whole = [f"shown {shown}", f"length {min(len(terms), 6)} {shown}", f"opens {inner[1]} {inner[2]} {shown}"]
    whole += [f"has {word}" for word in inner] + [f"pair {first} {second}" for first, second in pairwise(inner)]
    whole += [f"{term.attribute} {standing}" for term, standing in zip(terms, standings, strict=True) if term.meanings]
    return by_term, _hashed(whole)


def _around(said: list[str], place: int, term: Term, standing: list[int]) -> list[str]:
    left, right = said[place - 1 : 1 : -1], said[place + 1 : -2]
    own, sort = (
        term.attribute,
        term.attribute if term.attribute in ("kind", "person", "number", "word", "topic") else "trait",
    )
    near = [said[place + offset] for offset in (-3, -2, -1, 1, 2, 3)]
    cues = [own, f"{own} {standing}", f"is {term.value}", f"{own} after {near[2]}", f"{own} before {near[3]}"]
    cues += [f"{sort} at {offset} {word}" for offset, word in enumerate(near)]
    cues += [
        f"{sort} from {start} {near[start : start + length]}"
        for start, length in ((1, 2), (2, 2), (3, 2), (0, 3), (3, 3))
    ]
    for side, words in (("left", left), ("right", right)):
        clause = next((count for count, word in enumerate(words) if word in _BOUNDARIES), len(words))
        cues += [f"{sort} {side} {word}" for word in words[: min(clause, _REACH)]]
        cues += [f"{sort} far {side} {word}" for word in words[clause:_FAR_REACH] if sort in ("kind", "trait")]
    return cues


def _hashed(cues: list[str]) -> list[int]:
    return [zlib.crc32(cue.encode(errors="replace")) for cue in dict.fromkeys(cues)]


class Linear:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._tables = {
                name: (stored[f"{name}_cues"], stored[name], stored[f"{name}_scale"]) for name in ("roles", "acts")
            }

    def scores(self, name: str, cases: list[list[int]]) -> np.ndarray:
        """Log odds, a row for each case."""
        known, weights, scale = self._tables[name]
        cues = np.array([cue for case in cases for cue in case], np.uint32)
        places = np.minimum(known.searchsorted(cues), len(known) - 1)
        each = weights[places] * (known[places] == cues)[:, None]
        return scale * np.add.reduceat(each, np.cumsum([0, *map(len, cases[:-1])]), dtype=np.float32)
