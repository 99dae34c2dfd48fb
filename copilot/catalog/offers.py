"""A row as something that can be bought: its options, price, sale, stock and picture."""

import re
from collections.abc import Iterator, Mapping

from copilot.base.text import words
from copilot.catalog import cells
from copilot.catalog.dates import Dates
from copilot.catalog.details import option_label, option_value
from copilot.catalog.fields import FieldReader
from copilot.catalog.layouts import holds
from copilot.catalog.numbers import Numbers
from copilot.catalog.report import Report
from copilot.catalog.table import Row
from copilot.records.product import Variant

_SOLD_OUT = {
    *("outofstock", "soldout", "oos", "no", "n", "false", "unavailable", "notavailable", "notinstock", "discontinued"),
    *("nostock", "nein", "non", "ausverkauft", "agotado", "epuise", "rupturedestock", "esaurito", "esgotado"),
}
_QUANTITY = re.compile(r"-?\d+(?:[.,]\d+)?")
_MOST_COLOURS = 50


class Offers:
    def __init__(self, fields: FieldReader, numbers: Numbers, dates: Dates, report: Report) -> None:
        self._fields, self._layout = fields, fields.layout
        self._numbers, self._dates, self._report = numbers, dates, report

    def variants(self, place: str, row: Row, main: Row, options: Mapping[str, list[str]]) -> Iterator[Variant]:
        """One, or one for each colour where the row lists several."""
        labelled = {option_label(name): values for name, values in options.items()}
        joined = {name: ", ".join(option_value(name, value) for value in values) for name, values in labelled.items()}
        price, sale, starts, ends = self._prices(place, row, main)
        sku = cells.code(row.get("sku") or row.get("id"))
        image = self.picture(row.get("variant_image")) or (
            None if self._layout.one_title else self.picture(row.get("image"))
        )
        in_stock = self._in_stock(row, main)
        colours = labelled.get("Color", [])
        for chosen in [joined | {"Color": each} for each in colours] if 1 < len(colours) <= _MOST_COLOURS else [joined]:
            yield Variant(sku, chosen, price, in_stock, image, sale, starts, ends)

    def picture(self, value: object) -> str | None:
        if not value:
            return None
        link = cells.link(value)
        if (
            not link
            and self._layout.image_prefix
            and re.fullmatch(r"[\w~.-]+", name := cells.text(value).split(";")[0])
        ):
            return self._layout.image_prefix + name
        return link

    def _prices(self, place: str, row: Row, main: Row) -> tuple[float | None, float | None, str | None, str | None]:
        """The price, and a dated sale's price, first day and last day."""
        priced = row if "price" in row or "sale_price" in row else main
        currency = cells.text(row.get("currency") or main.get("currency"))
        price = self._numbers.price(place, priced.get("price"), currency)
        if price and ("surcharge" in row or "discount" in main):
            price += self._numbers.signed(place, row.get("surcharge"))
            off = self._numbers.signed(place, main.get("discount"))
            is_share = cells.text(main.get("discount_mode")).lower() == "percent"
            price = max(round(price * (1 - off / 100) if is_share else price - off, 2), 0) or None
        sale = self._numbers.price(place, priced.get("sale_price"), currency)
        if not sale or (price and sale >= price):
            return price, None, None, None
        first, _, last = cells.text(priced.get("sale_period")).partition("/")
        try:
            starts = self._dates.day(place, priced.get("sale_starts", first))
            ends = self._dates.day(place, priced.get("sale_ends", last))
        except ValueError:
            self._report.note(place, "Sales whose dates could not be read, not applied")
            return price, None, None, None
        return (price, sale, starts, ends) if starts or ends else (sale, None, None, None)

    def _in_stock(self, row: Row, main: Row) -> bool:
        if row is not main and self._layout.stock_binds and not self._in_stock(main, main):
            return False
        if holds(self._layout.untracked, row):
            return True
        stated = row.get("stock", main.get("stock") if self._layout.child and "group" not in main else None)
        if _is_none_left(stated) or (isinstance(row.get("published"), str) and _says_sold_out(row["published"])):
            return False
        # Shopify's "available" has already weighed the quantity.
        return stated is True or holds(self._layout.uncounted, row) or not _is_none_left(row.get("quantity"))


def _is_none_left(value: object) -> bool:
    if value is None:
        return False
    written = cells.text(value)[:80]
    return float(written.replace(",", ".")) <= 0 if _QUANTITY.fullmatch(written) else _says_sold_out(written)


def _says_sold_out(written: str) -> bool:
    # As in "https://schema.org/OutOfStock".
    return "".join(words(written[:80].rpartition("/")[2])) in _SOLD_OUT
