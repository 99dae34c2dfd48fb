"""A file of any supported format, seen as rows with named cells."""

import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from copilot.base import limits
from copilot.base.errors import CopilotError

Row = dict[str, Any]
# A row comes with its place in the file: "line 7", "row 7" or "item 7".
PlacedRow = tuple[str, Row]
Rows = Callable[[], Iterator[tuple[str, Row | CopilotError]]]
T = TypeVar("T")
_ROWS_SAMPLED_FOR_KEYS = 2_000
_PACKED_TOGETHER = 50


class Skipped(NamedTuple):
    """Rows of the file that are no part of the table."""

    reason: str
    rows: int
    place: str


@dataclass(frozen=True)
class Table:
    path: Path
    format: str
    columns: list[str]
    # Counting stops just past the limit, so that too long a file is refused before the slow work.
    size: int
    # Starts again from the top at each call. A row that cannot be read is replaced by the cause.
    rows: Rows
    # Spreadsheets separate cells with semicolons where the comma is the decimal mark.
    has_semicolons: bool = False
    # Where the column names stand, and the first rows by number, for the owner to choose among.
    header: int | None = None
    top: tuple[tuple[int, str], ...] = ()
    skipped: tuple[Skipped, ...] = ()
    # A workbook keeps a column's currency sign apart from its numbers.
    signs: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if self.size > limits.CATALOG_ROWS:
            raise CopilotError(f"{self.path.name} has more than the limit of {limits.CATALOG_ROWS:,} rows.")
        if len(self.columns) > limits.TABLE_COLUMNS:
            raise CopilotError(f"{self.path.name} has more than the limit of {limits.TABLE_COLUMNS:,} columns.")
        if not self.size:
            raise CopilotError(f"{self.path.name} has column names but no rows.")

    def sample(self, count: int) -> list[Row]:
        return [row for _, row in islice(self.rows(), count) if isinstance(row, dict)]


class Packed(Generic[T]):
    """What a slow parser gave, kept compressed to be read again. Like `Table.size`, it stops just past the limit."""

    def __init__(self, values: Iterable[T]) -> None:
        self._batches, self.size = [], 0
        values = islice(values, limits.CATALOG_ROWS + 2)
        while batch := list(islice(values, _PACKED_TOGETHER)):
            self._batches.append(zlib.compress(pickle.dumps(batch), 1))
            self.size += len(batch)

    def __iter__(self) -> Iterator[T]:
        for batch in self._batches:
            yield from pickle.loads(zlib.decompress(batch))


def keys_of(path: Path, rows: Rows, most_rows: int | None = _ROWS_SAMPLED_FOR_KEYS) -> list[str]:
    """The columns of a format in which each row names its own."""
    columns: dict[str, None] = {}
    for _, row in islice(rows(), most_rows):
        if isinstance(row, dict) and len(columns) <= limits.TABLE_COLUMNS:
            columns |= dict.fromkeys(row)
    if not columns:
        place, cause = next(rows())
        raise CopilotError(f"{path.name}, {place}: {cause or 'an empty object'}.")
    return list(columns)
