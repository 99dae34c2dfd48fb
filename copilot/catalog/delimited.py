"""CSV and TSV as people save them: any usual separator, with titles above the header and blank rows between."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.catalog import header as headers
from copilot.catalog.header import ROWS_SEARCHED, HeaderHint, Record
from copilot.catalog.lines import encoding_of, text_lines
from copilot.catalog.table import Row, Table

_SEPARATORS = ",;\t|"
_CHARACTERS_SEARCHED = 200_000

csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.LINE_BYTES))


def delimited_table(path: Path, hint: HeaderHint) -> Table:
    encoding = encoding_of(path)
    separator, top, header = _find_header(path, encoding, hint)
    names = headers.names_of(header)
    width = max(position for position, name in enumerate(header.cells, 1) if name)

    def records() -> Iterator[Record]:
        return islice(_records(path, encoding, separator, header.number), 1, None)

    is_short = Counter(len(cells) < width for _, cells in islice(records(), limits.CATALOG_ROWS + 1))
    # Some programs leave out the empty cells that end a row. In other files, a short row has lost something.
    fewest_cells = min(2, width) if is_short[True] > max(2, is_short.total() / 10) else width

    def rows() -> Iterator[tuple[str, Row | CopilotError]]:
        for number, cells in records():
            yield f"line {number}", headers.named([cell.strip() for cell in cells], names, header, fewest_cells)

    return Table(
        path,
        "TSV" if separator == "\t" else "CSV",
        names,
        is_short.total(),
        rows,
        has_semicolons=separator == ";",
        header=header.number,
        top=headers.offered(top),
        skipped=headers.above(top, header, "line"),
    )


def _find_header(path: Path, encoding: str, hint: HeaderHint) -> tuple[str, list[Record], Record]:
    """With the separator that gives it the most known column names, or else the most cells."""
    lines, length = [], 0
    for line in text_lines(path, encoding):
        lines.append(line if line.strip(" ,;|\t\r\n") else "\n")
        if (length := length + len(lines[-1])) > _CHARACTERS_SEARCHED:
            break
    if "\0" in next((line for line in lines if not line.isspace()), ""):
        raise CopilotError(f"{path.name}, line 1: not UTF-8 text; save the file as UTF-8.")
    tops = {separator: top for separator in _SEPARATORS if (top := list(islice(_top(lines, separator), ROWS_SEARCHED)))}
    if not tops:
        cause = "starts with too many blank lines" if length > _CHARACTERS_SEARCHED else "is empty"
        raise CopilotError(f"{path.name} {cause}.")
    found = [(mark, top, header) for mark, top in tops.items() if (header := headers.find_header(top, hint))]
    if not found:
        raise CopilotError(f"{path.name}: line {hint.number} starts none of the first {ROWS_SEARCHED} filled rows.")
    return max(found, key=lambda candidate: (headers.evidence(candidate[2]), headers.filled(candidate[2])))


def _top(lines: list[str], separator: str) -> Iterator[Record]:
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    for cells in reader:
        if any(kept := [cell.strip() for cell in cells[: limits.TABLE_COLUMNS + 1]]):
            yield Record(start, kept)
        start = reader.line_num + 1


def _records(path: Path, encoding: str, separator: str, first_line: int) -> Iterator[Record]:
    """Each record that is not blank, with the line on which it starts."""
    start, length, line = first_line, 0, ""

    def lines() -> Iterator[str]:
        nonlocal length, line
        for line in islice(text_lines(path, encoding), first_line - 1, None):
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
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if cells is None:
            return
        if len(cells) > limits.TABLE_COLUMNS + 1:
            raise CopilotError(f"{path.name}, line {start}: more than the limit of {limits.TABLE_COLUMNS:,} columns.")
        if "".join(cells).strip():
            yield Record(start, cells)
        start, length = first_line + reader.line_num, 0
