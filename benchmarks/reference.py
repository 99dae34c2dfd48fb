"""The design that most entries use: in-memory SQLite FTS5, BM25 over all the words so far.

It imports nothing of the copilot, so that its start-up time and memory are its own.
"""

import json
import re
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

_WEIGHTS = {"title": 6, "categories": 4, "features": 2.5, "details": 2.5, "store": 1.5, "description": 1}
_COMMON = {
    *("an", "and", "are", "as", "at", "be", "but", "by", "for", "from", "in", "is", "it", "looking", "me", "my"),
    *("of", "on", "or", "please", "some", "that", "the", "this", "to", "want", "with", "would", "you"),
}
_COST = f"bm25(listings, 0, {', '.join(map(str, _WEIGHTS.values()))})"


class Reference:
    def __init__(self, catalog: Path) -> None:
        self._database = sqlite3.connect(":memory:")
        self._database.execute(f"CREATE VIRTUAL TABLE listings USING fts5(id UNINDEXED, {', '.join(_WEIGHTS)})")
        with catalog.open(encoding="utf-8") as lines:
            rows = ([_flat(row[name]) for name in ("parent_asin", *_WEIGHTS)] for row in map(json.loads, lines))
            self._database.executemany("INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def chat(self) -> Callable[[str], list[str]]:
        heard: dict[str, None] = {}

        def say(message: str) -> list[str]:
            heard.update((word, None) for word in re.findall("[a-z0-9]{2,}", message.lower()) if word not in _COMMON)
            query = " OR ".join(f'"{word}"' for word in heard) or '""'
            search = f"SELECT id FROM listings WHERE listings MATCH ? ORDER BY {_COST} LIMIT 10"
            return [product_id for (product_id,) in self._database.execute(search, [query])]

        return say


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key} {text}" for key, text in value.items())
    return " ".join(value) if isinstance(value, list) else value or ""
