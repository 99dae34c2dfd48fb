"""Shopify's product export: a row for each variant and picture, with the product's own facts on the first."""

import re
from collections.abc import Iterable, Iterator

from copilot.base.text import words
from copilot.catalog import cells
from copilot.catalog.details import department, folded_details
from copilot.catalog.numbers import Numbers
from copilot.catalog.report import Report
from copilot.catalog.table import PlacedRow, Row, Table
from copilot.records.product import Product

# Older and newer exports name their columns differently.
_NAMES = {
    "handle": "handle",
    "url handle": "handle",
    "body html": "body",
    "description": "body",
    "variant price": "price",
    "image src": "image",
    "product image url": "image",
    "variant image": "variant image",
    "variant image url": "variant image",
    "published on online store": "published",
    "product category": "category",
    "standardized product type": "category",
    "custom product type": "type",
    "google shopping google product category": "google category",
    "google shopping gender": "gender",
    "google shopping age group": "age group",
}
_UNCHANGED = re.compile(r"title|vendor|type|tags|published|status|price|option[123] (name|value)")
_METAFIELD = re.compile(r"(.+) \(product\.metafields\.shopify\.[\w-]+\)", re.IGNORECASE)


def is_shopify(table: Table) -> bool:
    names = {" ".join(words(column)) for column in table.columns}
    has_handle = "title" in names and names & {"handle", "url handle"}
    return bool(has_handle and names & {"option1 value", "variant price", "body html", "published on online store"})


def shopify_products(table: Table, rows: Iterable[PlacedRow], report: Report) -> Iterator[tuple[str, Product]]:
    names = {column: name for column in table.columns if (name := _name_of(column))}
    numbers = Numbers(table, [column for column, name in names.items() if name == "price"], report)
    by_handle: dict[str, list[PlacedRow]] = {}
    for place, row in rows:
        kept = {name: str(row[column]) for column, name in names.items() if row.get(column) not in (None, "")}
        by_handle.setdefault(cells.text(kept.get("handle")).lower(), []).append((place, kept))
    for handle, group in by_handle.items():
        titled = [(place, row) for place, row in group if "title" in row]
        if not handle or not titled:
            for place, _ in group:
                report.reject(place, "no row with this handle has a title" if handle else "no handle")
            continue
        place, main = titled[0]
        if cells.is_unpublished(main.get("published")) or cells.is_unpublished(main.get("status")):
            report.note(place, "Unpublished products left out")
            continue
        with report.rejecting(place):
            yield place, _product(main, list(_variants(place, main, group, report)), numbers)


def _name_of(column: str) -> str | None:
    name = " ".join(words(column))
    if _METAFIELD.fullmatch(column):
        return column
    return name if _UNCHANGED.fullmatch(name) else _NAMES.get(name)


def _variants(main_place: str, main: Row, group: list[PlacedRow], report: Report) -> Iterator[PlacedRow]:
    for place, row in group:
        if row.get("title", main["title"]) == main["title"]:
            yield place, row
        else:
            report.reject(place, f"another product with the handle of {main_place}")


def _product(main: Row, variants: list[PlacedRow], numbers: Numbers) -> Product:
    bullets, paragraphs = cells.prose(main.get("body"))
    price = min(filter(None, (numbers.price(place, row.get("price")) for place, row in variants)), default=None)
    pictures = [row.get(name) for name in ("image", "variant image") for _, row in variants]
    path = cells.items(main.get("category") or main.get("google category"), ">")
    # Google's category may be given as a number.
    shelves = [shelf for shelf in path if not shelf.isdigit() and shelf != "Uncategorized"]
    return Product(
        id=cells.text(main["handle"]),
        title=cells.text(main["title"]),
        features=tuple(bullets),
        description=tuple(paragraphs),
        price=price,
        price_text=str(price) if price else None,
        categories=tuple(cells.distinct([*shelves, cells.text(main.get("type"))])),
        details=folded_details(_options(main, variants)),
        brand=cells.text(main.get("vendor")) or None,
        image_url=cells.link(pictures),
    )


def _options(main: Row, variants: list[PlacedRow]) -> Iterator[tuple[str, str]]:
    for number in "123":
        name = cells.text(main.get(f"option{number} name"))
        for _, row in variants:
            if (value := cells.text(row.get(f"option{number} value"))) != "Default Title":
                yield "Options" if name == "Title" else name, value
    for column, value in main.items():
        if metafield := _METAFIELD.fullmatch(column):
            yield from ((metafield[1], item) for item in cells.items(value))
    yield "Department", department(cells.text(main.get("gender")), cells.text(main.get("age group")))
    yield "Tags", cells.text(main.get("tags"))
