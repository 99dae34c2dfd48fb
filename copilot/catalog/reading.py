from collections.abc import Iterator, Mapping
from pathlib import Path

from copilot.catalog import parquet
from copilot.catalog.challenge import challenge_product
from copilot.catalog.lines import json_lines, opened
from copilot.catalog.product import Product
from copilot.catalog.report import Report
from copilot.errors import CopilotError
from copilot.progress import Progress


def _is_parquet(path: Path) -> bool:
    with opened(path) as file:
        return file.read(4) == b"PAR1"


def is_invented(path: Path) -> bool:
    return _is_parquet(path) and parquet.is_invented(path)


def read_catalog(
    path: Path, columns: Mapping[str, str] | None, report: Report, progress: Progress
) -> Iterator[Product]:
    if _is_parquet(path):
        yield from parquet.read_products(path)
        return
    seen = set()
    for number, row in json_lines(path, progress):
        try:
            if not isinstance(row, dict):
                raise row if isinstance(row, CopilotError) else CopilotError("not a JSON object")
            product = challenge_product(row)
            if product.id in seen:
                raise CopilotError("a repeated id")
        except CopilotError as error:
            report.reject(f"line {number}", error)
        else:
            seen.add(product.id)
            yield product
