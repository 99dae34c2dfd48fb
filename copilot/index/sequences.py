"""Finds which of many known word sequences occur inside a message, wherever they stand in it."""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np

_MULTIPLIER = 0x9E3779B97F4A7C15
_MASK = (1 << 64) - 1


def span_hash(words: Sequence[str]) -> int:
    total = 0
    for word in words:
        total = (total * _MULTIPLIER + _word_hash(word)) & _MASK
    return total


def find_spans(words: Sequence[str], known: np.ndarray, longest: int) -> Iterator[tuple[int, int, int]]:
    """Start, end and place in `known`, a sorted array of span hashes, for each span of `words` that is in it."""
    if not words or not len(known):
        return
    singles = np.array([_word_hash(word) for word in words], np.uint64)
    by_length = [singles]
    for length in range(1, min(longest, len(words))):
        by_length.append(by_length[-1][:-1] * np.uint64(_MULTIPLIER) + singles[length:])
    hashes = np.concatenate(by_length)
    firsts = np.cumsum([0, *map(len, by_length)])
    places = np.minimum(known.searchsorted(hashes), len(known) - 1)
    for hit in np.flatnonzero(known[places] == hashes):
        extra = int(firsts.searchsorted(hit, "right")) - 1
        start, place = int(hit - firsts[extra]), int(places[hit])
        while place < len(known) and known[place] == hashes[hit]:
            yield start, start + extra + 1, place
            place += 1


def _word_hash(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace")) + 1
