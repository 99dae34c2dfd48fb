"""A table's layout, and its products with every row accounted for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from copilot.base.errors import CopilotError
from copilot.base.progress import Progress, silent
from copilot.base.text import shortened
from copilot.catalog import challenge, parquet, shopify, woocommerce
from copilot.catalog.columns import match_columns
from copilot.catalog.formats import open_table
from copilot.catalog.matched import matched_products
from copilot.catalog.report import Report
from copilot.catalog.table import PlacedRow
from copilot.records.product import Product

_LAYOUTS = (
    ("this app's own layout", challenge.is_ours, challenge.our_products),
    ("the challenge's layout", challenge.is_challenge, challenge.challenge_products),
    ("Shopify's layout", shopify.is_shopify, shopify.shopify_products),
    ("WooCommerce's layout", woocommerce.is_woocommerce, woocommerce.woocommerce_products),
)
_PREVIEW_PRODUCTS = 5
# Folding variants holds every row read, and many visitors may preview at once.
_PREVIEW_ROWS = 20_000


class Reading:
    """One pass over a file. Giving `columns` reads it as a plain table, whatever layout it has."""

    def __init__(self, path: Path, columns: Mapping[str, str] | None = None) -> None:
        self.table, self.report = open_table(path), Report()
        known = next((layout for layout in _LAYOUTS if not columns and layout[1](self.table)), None)
        self.matched = None if known else match_columns(self.table.columns, columns or {})
        self.layout = known[0] if known else "columns matched by name"
        self.invented = challenge.is_ours(self.table) and parquet.is_invented(path)
        self._convert = known[2] if known else partial(matched_products, columns=self.matched or {})

    def products(self, progress: Progress = silent, *, most_rows: int | None = None) -> Iterator[Product]:
        first_places: dict[str, str] = {}
        rows = islice(self._rows(progress), most_rows)
        try:
            for place, product in self._convert(self.table, rows, self.report):
                if product.id in first_places:
                    cause = f"the id “{shortened(product.id, 40)}” is already used at {first_places[product.id]}"
                    self.report.reject(place, cause)
                else:
                    first_places[product.id] = place
                    self.report.products += 1
                    yield product
        except RecursionError as error:
            raise CopilotError(f"{self.table.path.name} has a value that is nested too deeply.") from error
        if not first_places:
            cause = self.report.problems[0] if self.report.problems else "all are unpublished"
            raise CopilotError(f"{self.table.path.name} has no usable products ({cause}).")

    def _rows(self, progress: Progress) -> Iterator[PlacedRow]:
        for position, (place, row) in enumerate(self.table.rows()):
            if position % 1000 == 0:
                progress("Reading the products", position / self.table.size)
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


def preview(path: Path, columns: Mapping[str, str] | None = None) -> Preview:
    reading = Reading(path, columns)
    table = reading.table
    description = f"{table.format}, {table.size:,} {'row' if table.size == 1 else 'rows'}, {reading.layout}"
    try:
        products, problem = list(islice(reading.products(most_rows=_PREVIEW_ROWS), _PREVIEW_PRODUCTS)), None
    except CopilotError as error:
        products, problem = [], str(error)
    return Preview(description, table.columns, reading.matched, products, problem)
