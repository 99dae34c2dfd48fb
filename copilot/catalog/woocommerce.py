"""WooCommerce's product export: a row for each product, and one for each variation that names its parent."""

import html
import re
from collections.abc import Iterable, Iterator

from copilot.base.text import words
from copilot.catalog import cells
from copilot.catalog.details import folded_details
from copilot.catalog.numbers import Numbers
from copilot.catalog.report import BadRow, Report
from copilot.catalog.table import PlacedRow, Row, Table
from copilot.records.product import Product

_USED = re.compile(
    r"id|type|sku|name|published|(short )?description|(regular|sale) price|date sale price (starts|ends)|categories"
    r"|tags|brands|images|parent|grouped products|external url|attribute \d+ (name|value s)"
)
# A comma that is neither escaped nor the decimal mark of a half size.
_VALUE_SEPARATOR = r"(?<!\\),(?!(?<=\d,)5\b)"


def is_woocommerce(table: Table) -> bool:
    names = {" ".join(words(column)) for column in table.columns}
    own_names = {"parent", "visibility in catalog", "visibility in catalogue", "attribute 1 name"}
    return {"type", "name", "regular price"} <= names and bool(names & own_names)


def woocommerce_products(table: Table, rows: Iterable[PlacedRow], report: Report) -> Iterator[tuple[str, Product]]:
    names = {column: name for column in table.columns if _USED.fullmatch(name := " ".join(words(column)))}
    numbers = Numbers(table, [column for column in names if names[column] in ("regular price", "sale price")], report)
    entries = [
        (place, {name: str(row[column]) for column, name in names.items() if row.get(column) not in (None, "")})
        for place, row in rows
    ]
    products = [entry for entry in entries if not _is_variation(entry[1])]
    by_reference = {reference: entry for entry in reversed(products) for reference in _references(entry[1])}
    variations = _variations(entries, by_reference, report)
    prices = {
        place: _lowest(_price(entry, numbers) for entry in [(place, row), *variations.get(place, [])])
        for place, row in products
        if _is_published(row)
    }
    for place, row in products:
        if not _is_published(row):
            report.note(place, "Unpublished products left out")
            continue
        members = [by_reference[name][0] for name in _values(row.get("grouped products")) if name in by_reference]
        price = prices[place] or _lowest(map(prices.get, members))
        with report.rejecting(place):
            yield place, _product(row, [variation for _, variation in variations.get(place, [])], price)


def _is_variation(row: Row) -> bool:
    return "variation" in row.get("type", "").lower()


def _is_published(row: Row) -> bool:
    # 2 is "pending review".
    return not cells.is_unpublished(row.get("published")) and cells.code(row.get("published")) != "2"


def _references(row: Row) -> list[str]:
    """How other rows may name this one."""
    number = cells.code(row.get("id"))
    return cells.distinct([cells.text(row.get("sku")), number and f"id:{number}"])


def _variations(
    entries: list[PlacedRow], by_reference: dict[str, PlacedRow], report: Report
) -> dict[str, list[PlacedRow]]:
    """The published ones, by their parent's place in the file."""
    found: dict[str, list[PlacedRow]] = {}
    for place, row in entries:
        if not _is_variation(row):
            continue
        if not (parent := by_reference.get(cells.text(row.get("parent")))):
            report.reject(place, "a variation whose parent is not in the file")
        elif _is_published(row):
            found.setdefault(parent[0], []).append((place, row))
        else:
            report.note(place, "Unpublished variations left out")
    return found


def _price(entry: PlacedRow, numbers: Numbers) -> float | None:
    place, row = entry
    # A stored catalog outlives a sale that has dates.
    is_dated = "date sale price starts" in row or "date sale price ends" in row
    sale_price = None if is_dated else numbers.price(place, row.get("sale price"))
    return sale_price or numbers.price(place, row.get("regular price"))


def _lowest(prices: Iterable[float | None]) -> float | None:
    return min(filter(None, prices), default=None)


def _product(row: Row, variations: list[Row], price: float | None) -> Product:
    product_id = cells.text(row.get("sku")) or cells.code(row.get("id"))
    title = html.unescape(cells.text(row.get("name")))
    if not product_id or not title:
        raise BadRow("no name" if product_id else "neither an ID nor a SKU")
    # The export writes a line break as \n.
    texts = [cells.prose(row.get(name, "").replace("\\n", "\n")) for name in ("short description", "description")]
    # A product may be on several shelves. The deepest says most, so it goes last.
    paths = sorted((cells.items(path, ">") for path in _values(row.get("categories"))), key=len)
    return Product(
        id=product_id,
        title=title,
        features=tuple(cells.distinct(bullet for bullets, _ in texts for bullet in bullets)),
        description=tuple(cells.distinct(paragraph for _, paragraphs in texts for paragraph in paragraphs)),
        price=price,
        price_text=str(price) if price else None,
        categories=tuple(cells.distinct(shelf for path in paths for shelf in path if shelf != "Uncategorized")),
        details=folded_details([*_options(row, variations), *(("Tags", tag) for tag in _values(row.get("tags")))]),
        brand=next(iter(_values(row.get("brands"))), None),
        image_url=cells.link([entry.get("images") for entry in (row, *variations)]),
        url=cells.link(row.get("external url")),
    )


def _options(row: Row, variations: list[Row]) -> Iterator[tuple[str, str]]:
    """What the variations offer. One that gives no value comes in all of its parent's."""
    own = _attributes(row)
    for offered in map(_attributes, variations or [row]):
        for name in own | offered:
            yield from ((name, value) for value in offered.get(name) or own.get(name, []))


def _attributes(row: Row) -> dict[str, list[str]]:
    names = sorted(key for key in row if key.startswith("attribute") and key.endswith("name"))
    return {cells.text(row[key]): _values(row.get(key.replace("name", "value s"))) for key in names}


def _values(cell: str | None) -> list[str]:
    return [html.unescape(value.replace("\\,", ",")) for value in cells.items(cell, _VALUE_SEPARATOR)]
