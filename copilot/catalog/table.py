"""A file of any supported format, seen as rows with named cells."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from copilot.base import limits
from copilot.base.errors import CopilotError

Row = dict[str, Any]
# A row comes with its place in the file: "line 7", or "row 7" in Parquet.
PlacedRow = tuple[str, Row]


@dataclass(frozen=True)
class Table:
    path: Path
    format: str
    columns: list[str]
    # Counting stops just past the limit, so that too long a file is refused before the slow work.
    size: int
    # Starts again from the top at each call. A row that cannot be read is replaced by the cause.
    rows: Callable[[], Iterator[tuple[str, Row | CopilotError]]]
    # Spreadsheets separate cells with semicolons where the comma is the decimal mark.
    has_semicolons: bool = False

    def __post_init__(self) -> None:
        if self.size > limits.CATALOG_ROWS:
            raise CopilotError(f"{self.path.name} has more than the limit of {limits.CATALOG_ROWS:,} rows.")
        if len(self.columns) > limits.TABLE_COLUMNS:
            raise CopilotError(f"{self.path.name} has more than the limit of {limits.TABLE_COLUMNS:,} columns.")
        if not self.size:
            raise CopilotError(f"{self.path.name} has column names but no rows.")
