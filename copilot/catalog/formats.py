"""Tells a file's format from its content, and opens it as a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.catalog.delimited import delimited_table
from copilot.catalog.lines import check_size, json_lines, opened, text_lines, unpacked_chunks
from copilot.catalog.table import Row, Table

_UNSUPPORTED = {
    b"PK\x03\x04": "a spreadsheet workbook or a ZIP archive; save the sheet as CSV, or unpack the archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the sheet as CSV",
    b"%PDF": "a PDF, not a JSONL, Parquet, CSV or TSV file",
}
_LINES_SAMPLED = 20
_ROWS_SAMPLED_FOR_KEYS = 2_000
_BATCH_ROWS = 100
_BATCH_BYTES = 512 * limits.MEGABYTE


def open_table(path: Path) -> Table:
    if (start := _first_bytes(path)) == b"PAR1":
        return _parquet_table(path)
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
        check_size(path, (batch.nbytes for batch in _batches(path)), limit)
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


def _parquet_table(path: Path) -> Table:
    def rows() -> Iterator[tuple[str, Row]]:
        number = 0
        for batch in _batches(path):
            with _parquet_faults(path):
                values = batch.to_pylist(maps_as_pydicts="strict")
            for row in values:
                number += 1
                yield f"row {number}", {name: _without_nulls(value) for name, value in row.items()}

    with _parquet_faults(path), pq.ParquetFile(path) as file:
        table = Table(path, "Parquet", file.schema_arrow.names, file.metadata.num_rows, rows)
    check_unpacked_size(path, limits.UNPACKED_BYTES)
    return table


def _batches(path: Path) -> Iterator[pa.RecordBatch]:
    with _parquet_faults(path), pq.ParquetFile(path) as file:
        groups = [file.metadata.row_group(number) for number in range(file.num_row_groups)]
        values = (group.column(number).num_values for group in groups for number in range(group.num_columns))
        check_size(path, (group.total_byte_size for group in groups), limits.UNPACKED_BYTES)
        check_size(path, (8 * count for count in values), limits.UNPACKED_BYTES)
        for number, group in enumerate(groups):
            # Parquet stores a repeated value once, so any one row may be as large as its whole group.
            rows = min(_BATCH_ROWS, max(1, _BATCH_BYTES // max(group.total_byte_size, 1)))
            for batch in file.iter_batches(rows, row_groups=[number], use_threads=False):
                if batch.nbytes > len(batch) * limits.LINE_BYTES:
                    raise CopilotError(f"{path.name} has rows longer than the limit of {limits.LINE_BYTES:,} bytes.")
                yield batch


@contextmanager
def _parquet_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError, KeyError, OverflowError) as error:
        raise CopilotError(f"{path.name} is a damaged or incomplete Parquet file.") from error


def _without_nulls(value: object) -> object:
    """A Parquet struct gives every row the keys of all the others."""
    return {key: item for key, item in value.items() if item is not None} if isinstance(value, dict) else value
