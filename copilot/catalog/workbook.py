"""An Excel workbook as a table: the sheet that looks most like products, and any others with the same columns."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils.exceptions import InvalidFileException

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.catalog import header as headers
from copilot.catalog.choices import signature
from copilot.catalog.header import ROWS_SEARCHED, HeaderHint, Record
from copilot.catalog.lines import Allowance, check_size, opened
from copilot.catalog.table import Packed, Row, Skipped, Table

_EXCELS_ROWS, _EXCELS_COLUMNS = 1_048_576, 16_384
_CELL_BYTES = 8
_CELL_TAG, _ROW_END = re.compile(rb"<(?:\w+:)?c[\s/>]"), re.compile(rb"</(?:\w+:)?row>")
_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    InvalidFileException,
    SyntaxError,
    ValueError,
    LookupError,
    TypeError,
    RuntimeError,
)


class _Sheet(NamedTuple):
    name: str
    records: Packed[Record]
    top: list[Record]
    header: Record
    names: list[str]


def check_workbook_size(path: Path, limit: int) -> None:
    """The ZIP library unpacks no more than each part's stated size."""
    with _faults(path), opened(path) as file, zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise CopilotError(f"{path.name} is a ZIP archive, but no Excel workbook; unpack it, or save it as CSV.")
        check_size(path, (part.file_size for part in archive.infolist()), min(limit, limits.WORKBOOK_BYTES))
        # The library reads a row whole, at a hundred times its size.
        for part in archive.infolist():
            with archive.open(part) as content:
                while chunk := content.read(limits.MEGABYTE):
                    if not _ROW_END.search(chunk) and len(_CELL_TAG.findall(chunk)) > _EXCELS_COLUMNS:
                        raise CopilotError(f"{path.name} has more than the limit of {limits.TABLE_COLUMNS:,} columns.")


def workbook_table(path: Path, hint: HeaderHint) -> Table:
    check_workbook_size(path, limits.UNPACKED_BYTES)
    allowance = Allowance(path, limits.WORKBOOK_BYTES)
    with (
        _faults(path),
        opened(path) as file,
        closing(openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book,
    ):
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = [sheet for each in visible if (sheet := _sheet(each, hint, allowance))]
        if not sheets:
            raise CopilotError(
                f"{path.name} has nothing in row {hint.number}." if hint.number else f"{path.name} is empty."
            )
        main = max(sheets, key=lambda sheet: (sheet.records.size > 1, headers.evidence(sheet.header)))
        signs = tuple(_signs(book[main.name], main))
    read = [sheet for sheet in sheets if signature(sheet.names) == signature(main.names)]
    units = {sheet.name: f"{sheet.name}, row" if len(sheets) > 1 else "row" for sheet in sheets}

    def rows() -> Iterator[tuple[str, Row | CopilotError]]:
        for sheet in read:
            for number, cells in sheet.records:
                if number > sheet.header.number:
                    # A cell beside the table is a note, and cannot have shifted the others as a separator can.
                    row = headers.named(cells[: len(sheet.names)], sheet.names, sheet.header)
                    yield f"{units[sheet.name]} {number}", row

    titles = [each for sheet in read for each in headers.above(sheet.top, sheet.header, units[sheet.name])]
    others = [Skipped("Rows on sheets with other columns", s.records.size, s.name) for s in sheets if s not in read]
    size = sum(sheet.records.size - 1 for sheet in read) - sum(each.rows for each in titles)
    columns = list(dict.fromkeys(name for sheet in (main, *read) for name in sheet.names))
    top, skipped = headers.offered(main.top), (*titles, *others)
    return Table(path, "Excel", columns, size, rows, header=main.header.number, top=top, skipped=skipped, signs=signs)


def _sheet(source: Any, hint: HeaderHint, allowance: Allowance) -> _Sheet | None:
    records = Packed(_records(source, allowance))
    top = list(islice(records, ROWS_SEARCHED))
    header = headers.find_header(top, hint) if top else None
    return _Sheet(source.title, records, top, header, headers.names_of(header)) if header else None


def _records(sheet: Any, allowance: Allowance) -> Iterator[Record]:
    # The size that a sheet states is often wrong.
    sheet.reset_dimensions()
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _EXCELS_ROWS), 1):
        cells = [value.strip() if isinstance(value, str) else "" if value is None else value for value in values]
        # A workbook stores a repeated text once, and no empty cell at all.
        allowance.spend(1 + _CELL_BYTES * len(cells) + sum(len(cell) for cell in cells if isinstance(cell, str)))
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            yield Record(number, cells[: limits.TABLE_COLUMNS + 1])


def _signs(source: Any, sheet: _Sheet) -> Iterator[tuple[str, str]]:
    first = sheet.header.number + 1
    for row in source.iter_rows(min_row=first, max_row=first + ROWS_SEARCHED):
        for name, cell in zip(sheet.names, row, strict=False):
            if isinstance(cell.value, int | float) and cell.number_format != "General":
                # As in [$€-407], where the dollar sign is only syntax.
                yield name, cell.number_format.replace("[$", "[").replace("\\", "")


@contextmanager
def _faults(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except _FAULTS as error:
        raise CopilotError(f"{path.name} is a damaged or incomplete workbook.") from error
