"""The challenge's schema and our own. Their text is kept verbatim, because the scripted shopper quotes it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from copilot.base.text import shortened
from copilot.catalog import cells
from copilot.catalog.fingerprint import PRODUCT_FIELDS
from copilot.catalog.numbers import Numbers
from copilot.catalog.parquet import SCHEMA
from copilot.catalog.report import BadRow, Report
from copilot.catalog.table import PlacedRow, Row, Table
from copilot.records.product import Product, Variant

_OUR_NAMES = {"parent_asin": "id", "average_rating": "rating", "rating_number": "rating_count", "store": "brand"}
OURS, CHALLENGE = "this app's own layout", "the challenge's layout"
_ROWS_SAMPLED_FOR_CURRENCY = 200


def layout_of(table: Table) -> str | None:
    if table.format == "Parquet" and set(table.columns) in (set(SCHEMA.names), set(PRODUCT_FIELDS)):
        return OURS
    is_challenge = table.format in ("JSONL", "JSON", "Parquet") and {"parent_asin", "title"} <= set(table.columns)
    return CHALLENGE if is_challenge else None


def products(table: Table, rows: Iterable[PlacedRow], numbers: Numbers, report: Report) -> Iterator[Product]:
    read = _our_product if layout_of(table) == OURS else _product
    for row in table.sample(_ROWS_SAMPLED_FOR_CURRENCY):
        numbers.see(row.get("price") or 0, cells.text(row.get("currency")))
    first_places: dict[str, str] = {}
    for place, row in rows:
        with report.rejecting(place):
            product = read(place, row, numbers)
            if first_places.setdefault(product.id, place) != place:
                raise BadRow(f"the id “{shortened(product.id, 40)}” is already used at {first_places[product.id]}")
            report.used_rows += 1
            yield product


def _our_product(place: str, row: Row, numbers: Numbers) -> Product:
    renamed = {theirs: row[ours] for theirs, ours in _OUR_NAMES.items()} | {"images": row["image_url"]}
    return replace(
        _product(place, row | renamed, numbers),
        price_text=str(row["price_text"] or "") or None,
        variants=tuple(_variant(place, each, numbers) for each in _objects(row.get("variants"))),
    )


def _objects(value: Any) -> list[Row]:
    if value and not (isinstance(value, list) and all(isinstance(each, dict) for each in value)):
        raise BadRow("“variants” is not a list of objects")
    return value or []


def _variant(place: str, row: Row, numbers: Numbers) -> Variant:
    return Variant(
        id=str(row.get("id") or ""),
        options=_details(row.get("options")),
        price=numbers.price(place, row.get("price")),
        in_stock=row.get("in_stock") is not False,
        image_url=cells.link(row.get("image_url")),
        sale_price=numbers.price(place, row.get("sale_price")),
        sale_starts=cells.text(row.get("sale_starts")) or None,
        sale_ends=cells.text(row.get("sale_ends")) or None,
    )


def _product(place: str, row: Row, numbers: Numbers) -> Product:
    product_id, price = row.get("parent_asin"), row.get("price")
    if isinstance(product_id, list | dict) or not cells.text(product_id):
        raise BadRow("no id")
    return Product(
        id=product_id if isinstance(product_id, str) else cells.text(product_id),
        title=str(row.get("title") or ""),
        features=_texts(row, "features"),
        description=_texts(row, "description"),
        price=numbers.price(place, price),
        # Parquet copies of the data set write a missing price as "None" or NaN.
        price_text=None if str(price) in ("None", "", "nan") else str(price),
        categories=_texts(row, "categories"),
        details=_details(row.get("details")),
        rating=numbers.rating(place, row.get("average_rating")),
        rating_count=numbers.count(place, row.get("rating_number")),
        brand=str(row["store"]) if row.get("store") else None,
        image_url=cells.link(row.get("images")),
        url=cells.link(row.get("url")),
        currency=numbers.currency,
    )


def _texts(row: Row, name: str) -> tuple[str, ...]:
    value = cells.structured(row.get(name)) or []
    if isinstance(value, dict):
        raise BadRow(f"“{name}” is not a list")
    return tuple(str(item) for item in (value if isinstance(value, list) else [value]) if item is not None)


def _details(value: Any) -> dict[str, str]:
    details = cells.structured(value) or {}
    if not isinstance(details, dict):
        raise BadRow("“details” is not an object")
    return {str(key): "" if item in (None, "", []) else str(item) for key, item in details.items()}
