"""CSV and TSV as people save them: any usual separator, with titles above the header and blank rows between."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.catalog.columns import is_known_column
from copilot.catalog.lines import text_lines
from copilot.catalog.table import Row, Table

_SEPARATORS = ",;\t|"
_LINES_SEARCHED_FOR_HEADER = 40
_LONGEST_HEADER = 100_000

csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.LINE_BYTES))


def delimited_table(path: Path) -> Table:
    separator, header_line, header = _find_header(path)
    names = _distinct(header)
    width = max(position for position, name in enumerate(header, 1) if name or position == 1)
    records = islice(_records(path, separator, header_line), limits.CATALOG_ROWS + 1)
    is_short = Counter(len(cells) < width for _, cells in records)
    # Some programs leave out the empty cells that end a row. In other files, a short row has lost something.
    fewest_cells = min(2, width) if is_short[True] > max(2, is_short.total() / 10) else width

    def rows() -> Iterator[tuple[str, Row | CopilotError]]:
        for number, cells in _records(path, separator, header_line):
            yield f"line {number}", _named(cells, names, header, fewest_cells)

    kind = "TSV" if separator == "\t" else "CSV"
    return Table(path, kind, names, is_short.total(), rows, has_semicolons=separator == ";")


def _find_header(path: Path) -> tuple[str, int, list[str]]:
    """The separator, line number and cells of the earliest full-width line that has the most known column names."""
    filled_lines = ((number, line) for number, line in enumerate(text_lines(path), 1) if line.strip(' ,;|"\t\r\n'))
    lines = list(islice(filled_lines, _LINES_SEARCHED_FOR_HEADER))
    if not lines:
        raise CopilotError(f"{path.name} is empty.")
    if "\0" in lines[0][1]:
        raise CopilotError(f"{path.name}, line {lines[0][0]}: not UTF-8 text; save the file as UTF-8.")
    candidates = []
    for separator in _SEPARATORS:
        split = {
            number: _split(line[:_LONGEST_HEADER], separator)[: limits.TABLE_COLUMNS + 1] for number, line in lines
        }
        filled = {number: sum(map(bool, cells)) for number, cells in split.items()}
        usual = median(filled.values())
        known = {number: sum(map(is_known_column, set(cells))) for number, cells in split.items()}
        best = max(split, key=lambda number: (2 * filled[number] > usual, known[number], -number))
        candidates.append(((known[best], filled[best]), (separator, best, split[best])))
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _split(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _distinct(header: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for position, name in enumerate(header, 1):
        seen[name] += 1
        names.append(f"Column {position}" if not name else name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _records(path: Path, separator: str, header_line: int) -> Iterator[tuple[int, list[str]]]:
    """Each record below the header that is not blank, with the line on which it starts."""
    start, length, line = header_line + 1, 0, ""

    def lines() -> Iterator[str]:
        nonlocal length, line
        for line in islice(text_lines(path), header_line, None):
            length += len(line)
            if length > limits.LINE_BYTES:
                raise CopilotError(
                    f"{path.name}, line {start}: the row is longer than the limit of {limits.LINE_BYTES:,} characters;"
                    " a quotation mark may be unclosed."
                )
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if length > len(line) or "end of data" in str(error):
                raise CopilotError(f"{path.name}, line {start}: a quotation mark is never closed.") from error
            # A stray quotation mark within one line cannot have swallowed other rows.
            cells = _split(line, separator)
        if cells is None:
            return
        if len(cells) > limits.TABLE_COLUMNS and "".join(cells[limits.TABLE_COLUMNS :]).strip():
            raise CopilotError(f"{path.name}, line {start}: more than the limit of {limits.TABLE_COLUMNS:,} columns.")
        del cells[limits.TABLE_COLUMNS :]
        if "".join(cells).strip():
            yield start, cells
        start, length = header_line + reader.line_num + 1, 0


def _named(cells: list[str], names: list[str], header: list[str], fewest_cells: int) -> Row | CopilotError:
    cells = [cell.strip() for cell in cells]
    if cells == header:
        return CopilotError("the column names again")
    if any(cells[len(names) :]):
        return CopilotError(f"{len(cells)} cells under {len(names)} column names; a separator may need quoting")
    if len(cells) < fewest_cells:
        return CopilotError(f"it ends after {len(cells)} of the {len(names)} columns")
    return {name: cell for name, cell in zip(names, cells, strict=False) if cell}
