"""Tells a file's format from its content, and opens it as a table. Each format's library is loaded only for it."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import webencodings

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.catalog.delimited import delimited_table
from copilot.catalog.header import HeaderHint
from copilot.catalog.lines import check_size, json_lines, opened, parsed_json, text_lines, unpacked_chunks
from copilot.catalog.parquet_rows import check_parquet_size, parquet_table
from copilot.catalog.table import Row, Table, keys_of

_PARQUET, _ZIP = b"PAR1", b"PK\x03\x04"
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook; save it as .xlsx or CSV, without a password",
    b"%PDF": "a PDF, not a table or a shop's export",
}
_JSON_LIST = re.compile(r'\[\s*[{\]"\d\[]')
_WRAPPED_LIST = re.compile(r'\{.*"(?:products|items|data|results|listings|records|rows)"\s*:\s*\[\s*[{\]]', re.I)
_WEB_PAGE = re.compile(r"<!doctype html|<html", re.IGNORECASE)
_LINES_SAMPLED = 20
_CHARACTERS_SAMPLED = 4_000


def open_table(path: Path, hint: HeaderHint) -> Table:
    if (start := _first_bytes(path)) == _PARQUET:
        return parquet_table(path)
    if start == _ZIP:
        from copilot.catalog.workbook import workbook_table

        return workbook_table(path, hint)
    if start in _UNSUPPORTED:
        raise CopilotError(f"{path.name} is {_UNSUPPORTED[start]}.")
    opening = webencodings.decode(next(unpacked_chunks(path), b""), "utf-8")[0].lstrip()
    if _WEB_PAGE.search(opening[:_CHARACTERS_SAMPLED]) and opening.startswith("<"):
        raise CopilotError(f"{path.name} is a web page, not a table or a shop's export.")
    if opening.startswith("<") or _is_json_document(opening):
        from copilot.catalog.documents import json_table, xml_table

        return xml_table(path) if opening.startswith("<") else json_table(path)
    lines = list(islice(filter(None, map(str.strip, opening.split("\n"))), _LINES_SAMPLED))
    is_json = opening.startswith("{") or 2 * sum(line.startswith('{"') for line in lines) >= len(lines) > 0
    return _json_lines_table(path) if is_json else delimited_table(path, hint)


def check_unpacked_size(path: Path, limit: int) -> None:
    if (start := _first_bytes(path)) == _PARQUET:
        check_parquet_size(path, limit)
    elif start == _ZIP:
        from copilot.catalog.workbook import check_workbook_size

        check_workbook_size(path, limit)
    else:
        check_size(path, map(len, unpacked_chunks(path)), limit)


def _first_bytes(path: Path) -> bytes:
    with opened(path) as file:
        return file.read(4)


def _is_json_document(opening: str) -> bool:
    first = opening.partition("\n")[0].strip()
    if opening.startswith("["):
        # "[2031] Spring range" may be the title of a table.
        return bool(_JSON_LIST.match(opening)) and (first == "[" or not re.match(r"\[\d+\] *\w", first))
    whole = parsed_json(first) if first.startswith("{") and first.endswith("}") else None
    is_product = isinstance(whole, dict) and bool({"title", "name"} & set(map(str.lower, whole)))
    return first == "{" or (bool(_WRAPPED_LIST.match(opening[:_CHARACTERS_SAMPLED])) and not is_product)


def _json_lines_table(path: Path) -> Table:
    def rows() -> Iterator[tuple[str, Row | CopilotError]]:
        for number, value in json_lines(path):
            row = value if isinstance(value, dict | CopilotError) else CopilotError("not a JSON object")
            yield f"line {number}", row

    columns = keys_of(path, rows)
    filled = (line for line in text_lines(path) if not line.isspace())
    return Table(path, "JSONL", columns, sum(1 for _ in islice(filled, limits.CATALOG_ROWS + 1)), rows)
