"""Gathers the rows of each product, wherever they stand. Rows wait on disk; only their keys are held in memory."""

import pickle
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO

from copilot.base import limits
from copilot.catalog import cells
from copilot.catalog.layouts import Layout, holds
from copilot.catalog.report import Report
from copilot.catalog.table import PlacedRow, Row

_MEMBER_QUANTITY = re.compile(r"=[\d.]+$")
_MOST_MEMBERS = 100


@dataclass(slots=True)
class Family:
    """One product's rows, each by where it waits."""

    # Its id where the file gives none.
    position: int
    # Rows that describe the product, and rows that are only its variants.
    own: list[int] = field(default_factory=list)
    children: list[int] = field(default_factory=list)


class Folder:
    def __init__(self, layout: Layout, file: IO[bytes], report: Report) -> None:
        self._layout, self._file, self._report = layout, file, report
        self._families: dict[str, Family] = {}
        self._aliases: dict[str, str] = {}
        # Magento's parents name their variants, which are rows like any other product's.
        self._claimed: set[str] = set()

    def gather(self, rows: Iterable[PlacedRow]) -> None:
        waiting: list[tuple[str, int]] = []
        translations: list[tuple[str, int, int]] = []
        for position, (place, row) in enumerate(rows, 1):
            offset, key = self._file.tell(), self._key(row) or f"\0{position}"
            pickle.dump((place, row), self._file)
            if holds(self._layout.child, row):
                waiting.append((_code(row.get("parent")) if "group" not in row else key, offset))
            elif self._layout.translation in row:
                translations.append((key, position, offset))
            else:
                self._add(key, position, offset, row)
        for key, position, offset in translations:
            place, row = self.row(offset)
            if key in self._families:
                self._report.leave_out(place, "Rows for other store views")
            else:
                self._add(key, position, offset, row)
        for key, offset in waiting:
            if family := self._named(key):
                family.children.append(offset)
            else:
                self._report.reject(self.row(offset)[0], "a variant whose product is not in the file")

    def families(self) -> Iterator[tuple[Family, bool]]:
        """In the file's order, each with whether another product claims it as a variant."""
        return ((family, key in self._claimed) for key, family in self._families.items())

    def __len__(self) -> int:
        return len(self._families)

    def row(self, offset: int) -> PlacedRow:
        self._file.seek(offset)
        placed: PlacedRow = pickle.load(self._file)
        return placed

    def claimed_by(self, main: Row) -> Iterator[tuple[int, dict[str, str]]]:
        """Each variant that this row names, with its options."""
        for options in _children(main):
            if (family := self._named(_code(options.pop("sku", "")))) and family.own:
                yield family.own[0], options

    def members_of(self, main: Row) -> list[Family]:
        """The products of which this one is a set."""
        names = cells.parts(main.get("members"), ",", self._layout.escapes)[:_MOST_MEMBERS]
        return [family for name in names if (family := self._named(_code(_MEMBER_QUANTITY.sub("", name))))]

    def _add(self, key: str, position: int, offset: int, row: Row) -> None:
        self._families.setdefault(key, Family(position)).own.append(offset)
        if "number" in row and "sku" in row:
            self._aliases.setdefault(_code(row["sku"]), key)
        self._claimed.update({_code(options.get("sku")) for options in _children(row)} - {key})

    def _key(self, row: Row) -> str:
        if self._layout.row_is_product:
            return ""
        if number := _code(row.get("number")):
            return f"id:{number}"
        return _code(row.get("group")) or _code(row.get("id")) or _code(row.get("sku"))

    def _named(self, key: str) -> Family | None:
        return self._families.get(self._aliases.get(key, key))


def _code(value: object) -> str:
    return cells.code(value).casefold() if value is not None else ""


def _children(row: Row) -> Iterator[dict[str, str]]:
    if "children" in row:
        yield from map(cells.pairs, str(row["children"]).split("|")[: limits.VARIANTS])
