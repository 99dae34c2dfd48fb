"""The attributes that a catalog has of its own ("Terrain: Trail"), for questions that no word list foresaw."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from copilot.index.arrays import Arrays, as_array
from copilot.index.levels import Level
from copilot.records.product import Product

_MOST_ATTRIBUTES, _MOST_VALUES, _LONGEST_TEXT = 64, 200, 28
# Bookkeeping, and what has a question of its own.
_NOT_ASKED = re.compile(
    r"\b(?:date|discontinued|manufacturer|model|number|sku|asin|id|code|rank|package|dimensions|weight|origin|country"
    r"|stock|availability|status|condition|tags?|care|trend|brand|vendor|department|gender|colou?rs?|sizes?|price)\b"
)


def build_attributes(products: Iterable[Product], size: int) -> Arrays:
    """Keeps those whose few short values each stand for several products."""
    stated: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, product in enumerate(products):
        for key, value in product.details.items():
            if 0 < len(value) <= _LONGEST_TEXT and len(key) <= _LONGEST_TEXT and "," not in value and ":" not in key:
                stated[key.strip().lower()][value.strip().lower()].append(row)
    totals = Counter({key: sum(map(len, values.values())) for key, values in stated.items()})
    kept = [
        key
        for key, total in totals.most_common()
        if 1 < len(stated[key]) <= min(_MOST_VALUES, total / 2) and not _NOT_ASKED.search(key)
    ][:_MOST_ATTRIBUTES]
    table = np.zeros((size, len(kept)), np.uint8)
    for column, key in enumerate(kept):
        for number, rows in enumerate(stated[key].values(), 1):
            table[rows, column] = number
    return {"attributes": as_array({key: list(stated[key]) for key in kept}), "attribute_table": table}


class Attributes:
    """A want names one as the feature "terrain: trail"."""

    def __init__(self, arrays: Arrays) -> None:
        self.values: dict[str, list[str]] = json.loads(arrays["attributes"].tobytes())
        # Rows by attributes. 0 is unstated, and the values count from 1.
        self.table = arrays["attribute_table"]

    def standing(self, feature: str) -> np.ndarray | None:
        key, _, value = feature.partition(": ")
        if value not in self.values.get(key, ()):
            return None
        levels = np.full(_MOST_VALUES + 1, Level.CONTRADICTS.value, np.uint8)
        levels[0], levels[self.values[key].index(value) + 1] = Level.SILENT, Level.LISTED
        return levels.take(self.table[:, list(self.values).index(key)])
