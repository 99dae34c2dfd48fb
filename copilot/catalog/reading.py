"""A table's layout, and its products with every row accounted for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from copilot.base.errors import CopilotError
from copilot.base.money import checked_currency
from copilot.base.progress import Progress, portion, silent
from copilot.catalog import parquet, verbatim
from copilot.catalog.choices import Choices, remembered, signature
from copilot.catalog.columns import listed, match_columns
from copilot.catalog.fields import FieldReader
from copilot.catalog.formats import open_table
from copilot.catalog.header import HeaderHint
from copilot.catalog.layouts import PLAIN, platform_of
from copilot.catalog.numbers import Numbers
from copilot.catalog.report import Report
from copilot.catalog.shop import ShopReader
from copilot.catalog.table import PlacedRow
from copilot.records.product import Product

_PREVIEW_PRODUCTS = 5
_PREVIEW_ROWS = 20_000


class Reading:
    """One pass over a file. What `choices` leaves open is taken from the owner's earlier corrections, if any."""

    def __init__(self, path: Path, choices: Choices | None = None, owner: str | None = None) -> None:
        choices = choices or Choices()
        known = {} if choices.afresh else remembered(owner)
        self.table = table = open_table(path, HeaderHint(choices.header, list(known)))
        self.report = Report()
        as_it_is = verbatim.layout_of(table)
        earlier = known.get(signature(table.columns), Choices())
        self.is_remembered = signature(table.columns) in known and not as_it_is
        chosen = choices.currency and checked_currency(choices.currency)
        # The demo and the official catalog share their columns with files that someone may have corrected.
        columns = choices.columns or ({} if as_it_is else earlier.columns)
        usual = None if as_it_is else earlier.currency
        self.choices = Choices(columns, choices.header, chosen or usual)
        self._verbatim = None if columns else as_it_is
        layout, fields = (not columns and platform_of(table)) or (PLAIN, match_columns(table.columns, columns))
        self.matched = fields if layout is PLAIN and not self._verbatim else None
        self.is_verbatim = bool(self._verbatim)
        self.layout = self._verbatim or layout.name
        self.invented = as_it_is == verbatim.OURS and parquet.is_invented(path)
        self._fields = FieldReader(table, layout, fields)
        prices = ["price"] if self._verbatim else [fields[name] for name in ("price", "sale_price") if name in fields]
        self.numbers = Numbers(table, prices, self.report, chosen, usual)

    def products(self, progress: Progress = silent, *, most_rows: int | None = None) -> Iterator[Product]:
        table, report = self.table, self.report
        for reason, count, place in table.skipped:
            report.rows += count
            report.leave_out(place, reason, count)
        try:
            for product in self._products(progress, most_rows):
                report.products += 1
                yield product
        except RecursionError as error:
            raise CopilotError(f"{table.path.name} has a value that is nested too deeply.") from error
        if not report.products:
            cause = report.problems[0] if report.problems else "all are unpublished"
            raise CopilotError(f"{table.path.name} has no usable products ({cause}).")

    def _products(self, progress: Progress, most_rows: int | None) -> Iterator[Product]:
        table = self.table
        if self._verbatim:
            return verbatim.products(table, islice(self._rows(progress), most_rows), self.numbers, self.report)
        if "title" not in self._fields.columns:
            raise CopilotError(
                f"{table.path.name} has no column that looks like the title; choose one of {listed(table.columns)}."
            )
        rows = islice(self._rows(portion(progress, 0, 0.4)), most_rows)
        return ShopReader(table, self._fields, self.numbers, self.report).products(rows, portion(progress, 0.4, 1))

    def _rows(self, progress: Progress) -> Iterator[PlacedRow]:
        for position, (place, row) in enumerate(self.table.rows()):
            if position % 1000 == 0:
                progress("Reading the products", position / self.table.size)
            self.report.rows += 1
            if isinstance(row, CopilotError):
                self.report.reject(place, row)
            else:
                yield place, row


@dataclass(frozen=True)
class Preview:
    description: str
    columns: list[str]
    # Field to column; None for a layout that needs no matching.
    matched: dict[str, str] | None
    products: list[Product]
    # Why there are no products, where another choice of columns may help.
    problem: str | None
    # The number of the row with the column names, and the rows that might hold them; none in JSON, XML or Parquet.
    header: int | None
    top: Mapping[int, str]
    currency: str
    # False where the file names none, and nobody has chosen one.
    is_currency_known: bool
    is_remembered: bool


def preview(path: Path, choices: Choices | None = None, owner: str | None = None) -> Preview:
    reading = Reading(path, choices, owner)
    table, numbers = reading.table, reading.numbers
    description = f"{table.format}, {table.size:,} {'row' if table.size == 1 else 'rows'}, {reading.layout}"
    try:
        products, problem = list(islice(reading.products(most_rows=_PREVIEW_ROWS), _PREVIEW_PRODUCTS)), None
    except CopilotError as error:
        products, problem = [], str(error)
    return Preview(
        *(description, table.columns, reading.matched, products, problem, table.header, dict(table.top)),
        *(numbers.currency, numbers.is_currency_known, reading.is_remembered),
    )
