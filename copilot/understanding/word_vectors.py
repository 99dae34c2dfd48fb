"""A fixed vector for any word, from its word pieces. They are distilled from the encoder, and need none to be read."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

WEIGHTS = Path(__file__).with_name("weights")
FILE = WEIGHTS / "word_vectors.npz"
_LONGEST_WORD = 30


class WordVectors:
    def __init__(self) -> None:
        with np.load(FILE) as stored:
            self._numbers = {piece: number for number, piece in enumerate(unpacked(stored["pieces"]))}
            self._table, self._scale = stored["table"], stored["scale"]
        self.vector = lru_cache(20_000)(self._vector)

    def _split(self, word: str) -> list[int]:
        numbers, start, word = [], 0, word[:_LONGEST_WORD]
        while start < len(word):
            for end in range(len(word), start, -1):
                if (piece := "##" * (start > 0) + word[start:end]) in self._numbers:
                    break
            else:
                return [self._numbers["[UNK]"]]
            numbers.append(self._numbers[piece])
            start = end
        return numbers

    def _vector(self, word: str) -> np.ndarray:
        return (self._table[self._split(word)].mean(axis=0) * self._scale).astype(np.float32)


@cache
def word_vectors() -> WordVectors:
    return WordVectors()


def packed(texts: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def unpacked(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")
