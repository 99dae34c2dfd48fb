"""Finds a product by its id or any of its SKUs, or by the start of one, whatever the case and punctuation."""

from collections.abc import Iterable

import numpy as np

from copilot.base.text import words
from copilot.index.arrays import Arrays
from copilot.index.corpus import Corpus

_LONGEST = 48
_SHORTEST = 4
# Fewer digits than this are more likely a price or a year than the start of a code.
_FEWEST_LEADING_DIGITS = 5
NO_VARIANT = -1


def sku_arrays(codes: Iterable[tuple[str, int, int]]) -> Arrays:
    """From each code with its product's row and its variant's number."""
    kept = sorted((key, row, variant) for code, row, variant in codes if (key := _key(code)))
    return {
        "sku_keys": np.array([key for key, _, _ in kept], "S"),
        "sku_rows": np.array([row for _, row, _ in kept], np.int32),
        "sku_variants": np.array([variant for _, _, variant in kept], np.int32),
    }


class Skus:
    def __init__(self, arrays: Arrays, corpus: Corpus) -> None:
        self._keys, self._rows, self._variants = arrays["sku_keys"], arrays["sku_rows"], arrays["sku_variants"]
        self._corpus = corpus

    def rows(self, text: str) -> np.ndarray:
        return np.unique(self._rows[self._span(text)])

    def variants(self, text: str) -> np.ndarray:
        found = self._variants[self._span(text)]
        return found[found != NO_VARIANT]

    def _span(self, text: str) -> slice:
        """A whole code beats the longer ones that start with it."""
        key, parts = _key(text), words(text)
        has_digit = any(map(str.isdigit, text))
        # A Shopify handle such as "t-shirt" is also plain English.
        is_english = not has_digit and len(self._corpus.places(parts)) > 0
        if is_english or len(key) > self._keys.itemsize or len(key) < _SHORTEST - (has_digit and not key.isdigit()):
            return slice(0)
        start, end = int(self._keys.searchsorted(key)), int(self._keys.searchsorted(key, "right"))
        is_code = len(key) >= _FEWEST_LEADING_DIGITS if key.isdigit() else has_digit or len(parts) > 1
        if start == end and is_code and _SHORTEST <= len(key) < self._keys.itemsize:
            end = int(self._keys.searchsorted(key + b"\xff"))
        return slice(start, end)


def _key(code: str) -> bytes:
    return "".join(words(code[: 4 * _LONGEST])).encode()[:_LONGEST]
