"""The organizer's baseline, rebuilt: BM25 over the current message alone. It remembers nothing and never asks."""

import re
import sqlite3

import numpy as np

from copilot.engine.reply import Reply
from copilot.index.catalog_index import Index
from copilot.records.candidates import Candidates
from copilot.records.product import Product
from copilot.records.trace import Route, Scored, Stage, Trace
from copilot.records.turn import Shelf, Turn
from copilot.settings import LIST_LENGTH

_WEIGHTS = {"title": 6.0, "categories": 4.0, "features": 2.5, "details": 2.5, "store": 1.5, "description": 1.0}
_COMMON = re.compile(
    "an|and|are|as|at|be|but|by|for|from|in|is|it|looking|me|my|of|on|or|please|some|that|the|this|to|want|with"
    "|would|you"
)
_MOST_WORDS = 40
# Deeper than the ten shown, so that a run can say where a missed target stood.
_DEPTH = 100
_SEARCH = f"""
    SELECT rowid, bm25(products, {", ".join(map(str, _WEIGHTS.values()))}) AS cost
    FROM products WHERE products MATCH ? ORDER BY cost LIMIT {_DEPTH}
"""


class Baseline:
    def __init__(self, index: Index) -> None:
        self._index, self._database = index, sqlite3.connect(":memory:")
        columns = ", ".join(_WEIGHTS)
        self._database.execute(
            f"CREATE VIRTUAL TABLE products USING fts5({columns}, tokenize='unicode61 remove_diacritics 2')"
        )
        self._database.executemany(
            f"INSERT INTO products (rowid, {columns}) VALUES (?, ?, ?, ?, ?, ?, ?)",
            ((row, *_fields(product)) for row, product in enumerate(index.products())),
        )

    def close(self) -> None:
        self._database.close()

    def say(self, text: str) -> Reply:
        words = [word.lower() for word in re.findall("[A-Za-z0-9]{2,}", text)]
        query = list(dict.fromkeys(word for word in words if not _COMMON.fullmatch(word)))[:_MOST_WORDS]
        match = " OR ".join(f'"{word}"' for word in query)
        costs: dict[int, float] = dict(self._database.execute(_SEARCH, [match])) if query else {}
        rows = np.array(list(costs), np.intp)
        products = tuple(map(self._index.product, rows[:LIST_LENGTH]))
        trace = Trace(
            stages=(
                Stage("Catalog", len(self._index)),
                Stage("Best by keywords", len(rows)),
                Stage("Shown", len(products)),
            ),
            routes=(Route("keywords", " ".join(query), 1.0, len(rows)),),
            keyword_engine="sqlite",
            top=tuple(
                Scored(product.id, product.title, {"keywords": round(-cost, 3)})
                for product, cost in zip(products, costs.values(), strict=False)
            ),
        )
        shown = tuple(product.id for product in products)
        turn = Turn(text, "Here are the closest matches.", shelves=(Shelf(0, shown),), trace=trace)
        return Reply(turn, products, Candidates(rows, routes=trace.routes))


def _fields(product: Product) -> tuple[str, ...]:
    details = [f"{key} {value}" for key, value in product.details.items()]
    lists = (product.categories, product.features, details, [product.brand or ""], product.description)
    return product.title, *map(" ".join, lists)
