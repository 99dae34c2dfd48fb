"""Which row of a CSV file or a sheet holds the column names, and the rows below it under those names."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

from copilot.base.errors import CopilotError
from copilot.base.text import shortened
from copilot.catalog.choices import signature
from copilot.catalog.columns import column_key, is_known_column
from copilot.catalog.table import Row, Skipped

ROWS_SEARCHED = 40
# Column names that are also everyday values.
_WEAK_NAMES = {"no", "item", "product", "active", "body", "published", "visible", "enabled", "available", "instock"}
_VALUE = re.compile(r"\W{0,3}\d[\d.,:/ -]*\W{0,3}|https?://.*")
_ROWS_OFFERED = 20


class Record(NamedTuple):
    number: int
    cells: list[Any]


class HeaderHint(NamedTuple):
    """The number of the row that the owner chose, or else the signatures of those chosen before, latest first."""

    number: int | None = None
    remembered: Sequence[str] = ()


def find_header(top: Sequence[Record], hint: HeaderHint) -> Record | None:
    """The first full row, unless a later one is plainly more like column names. None if the chosen row is blank."""
    if hint.number:
        return next((record for record in top if record.number == hint.number), None)
    by_signature = {signature(names_of(record)): record for record in reversed(top)} if hint.remembered else {}
    if known := next((by_signature[key] for key in hint.remembered if key in by_signature), None):
        return known
    usual = median(filled(record) for record in top)
    full = [record for record in top if 2 * filled(record) > usual or evidence(record) > 2]
    header = full[0]
    for record in full[1:]:
        found, earlier = evidence(record), evidence(header)
        is_plainer = found > max(earlier, 2 if _has_values(record) else 1)
        if is_plainer or (found > earlier == 0 and _has_values(header) and not _has_values(record)):
            header = record
    return header


def evidence(record: Record) -> int:
    """How many of its cells can hardly be anything but column names."""
    names = {cell for cell in record.cells if cell and isinstance(cell, str)}
    return len({column_key(name) for name in names if is_known_column(name)} - _WEAK_NAMES)


def filled(record: Record) -> int:
    return sum(cell != "" for cell in record.cells)


def names_of(header: Record) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(header.cells, 1):
        seen[name := " ".join(str(cell).split())] += 1
        names.append(f"Column {position}" if not name else name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def above(top: Sequence[Record], header: Record, unit: str) -> tuple[Skipped, ...]:
    count = sum(record.number < header.number for record in top)
    return (Skipped("Rows above the column names", count, f"{unit} {top[0].number}"),) if count else ()


def offered(top: Sequence[Record]) -> tuple[tuple[int, str], ...]:
    texts = ((number, ", ".join(str(cell)[:80] for cell in cells if cell != "")) for number, cells in top)
    return tuple((number, shortened(text, 80)) for number, text in texts)[:_ROWS_OFFERED]


def named(cells: list[Any], names: list[str], header: Record, fewest_cells: int = 0) -> Row | CopilotError:
    if cells == header.cells:
        return CopilotError("the column names again")
    if any(cells[len(names) :]):
        return CopilotError(f"{len(cells)} cells under {len(names)} column names; a separator may need quoting")
    if len(cells) < fewest_cells:
        return CopilotError(f"it ends after {len(cells)} of the {len(names)} columns")
    return {name: cell for name, cell in zip(names, cells, strict=False) if cell != ""}


def _has_values(record: Record) -> bool:
    return any(not isinstance(cell, str) or _VALUE.fullmatch(cell[:80]) for cell in record.cells)
