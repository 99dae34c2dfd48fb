"""Tells a file's format from its content, and opens it as a table."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.catalog.delimited import delimited_table
from copilot.catalog.lines import check_size, json_lines, opened, text_lines, unpacked_chunks
from copilot.catalog.parquet_rows import check_parquet_size, parquet_table
from copilot.catalog.table import Row, Table

_UNSUPPORTED = {
    b"PK\x03\x04": "a spreadsheet workbook or a ZIP archive; save the sheet as CSV, or unpack the archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the sheet as CSV",
    b"%PDF": "a PDF, not a JSONL, Parquet, CSV or TSV file",
}
_LINES_SAMPLED = 20
_ROWS_SAMPLED_FOR_KEYS = 2_000


def open_table(path: Path) -> Table:
    if (start := _first_bytes(path)) == b"PAR1":
        return parquet_table(path)
    if start in _UNSUPPORTED:
        raise CopilotError(f"{path.name} is {_UNSUPPORTED[start]}.")
    opening = next(unpacked_chunks(path), b"").lstrip()
    if opening.startswith((b"[{", b"[\n", b"[\r", b"[ ", b"[]", b"{\n", b"{\r")):
        raise CopilotError(f"{path.name} is one JSON document; save it as JSONL, with one product on each line.")
    if opening.startswith(b"<"):
        raise CopilotError(f"{path.name} is a web page or XML, not a JSONL, Parquet, CSV or TSV file.")
    lines = [line.strip() for line in islice(_filled_lines(path), _LINES_SAMPLED)]
    if not lines:
        raise CopilotError(f"{path.name} is empty.")
    is_json = lines[0].startswith("{") or 2 * sum(line.startswith('{"') for line in lines) >= len(lines)
    return _json_table(path) if is_json else delimited_table(path)


def check_unpacked_size(path: Path, limit: int) -> None:
    if _first_bytes(path) == b"PAR1":
        check_parquet_size(path, limit)
    else:
        check_size(path, map(len, unpacked_chunks(path)), limit)


def _first_bytes(path: Path) -> bytes:
    with opened(path) as file:
        return file.read(4)


def _filled_lines(path: Path) -> Iterator[str]:
    return (line for line in text_lines(path) if not line.isspace())


def _json_table(path: Path) -> Table:
    def rows() -> Iterator[tuple[str, Row | CopilotError]]:
        for number, value in json_lines(path):
            row = value if isinstance(value, dict | CopilotError) else CopilotError("not a JSON object")
            yield f"line {number}", row

    columns: dict[str, None] = {}
    for _, row in islice(rows(), _ROWS_SAMPLED_FOR_KEYS):
        if isinstance(row, dict) and len(columns) <= limits.TABLE_COLUMNS:
            columns |= dict.fromkeys(row)
    if not columns:
        place, cause = next(rows())
        raise CopilotError(f"{path.name}, {place}: {cause or 'an empty object'}.")
    size = sum(1 for _ in islice(_filled_lines(path), limits.CATALOG_ROWS + 1))
    return Table(path, "JSONL", list(columns), size, rows)
