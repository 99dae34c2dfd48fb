"""Any other table: one product a row, read through matched columns."""

from collections.abc import Iterable, Iterator, Mapping

from copilot.base.errors import CopilotError
from copilot.catalog import cells
from copilot.catalog.columns import ATTRIBUTES, column_key, listed
from copilot.catalog.details import folded_details
from copilot.catalog.numbers import Numbers
from copilot.catalog.report import BadRow, Report
from copilot.catalog.table import PlacedRow, Row, Table
from copilot.records.product import Product

_PATH_SEPARATORS = r"[>›»|/\n]"
_PRICE_FIELDS = ("sale_price", "price")


def matched_products(
    table: Table, rows: Iterable[PlacedRow], report: Report, columns: Mapping[str, str]
) -> Iterator[tuple[str, Product]]:
    if "title" not in columns:
        raise CopilotError(
            f"{table.path.name} has no column that looks like the title; choose one of {listed(table.columns)}."
        )
    numbers = Numbers(table, [columns[field] for field in _PRICE_FIELDS if field in columns], report)
    attributes = sorted(
        name for name in table.columns if column_key(name) in ATTRIBUTES and name not in columns.values()
    )
    currency = next((name for name in table.columns if column_key(name) == "currency"), "")
    for position, (place, row) in enumerate(rows, 1):
        # Without a column of its own, the currency may be in a name such as "Price (EUR)".
        fields = {"id": position, "currency": row.get(currency) or columns.get("price")}
        fields |= {field: row.get(column) for field, column in columns.items()}
        if cells.is_unpublished(fields.get("published")):
            report.note(place, "Unpublished products left out")
            continue
        with report.rejecting(place):
            for required in ("id", "title"):
                if not cells.text(fields[required]):
                    raise BadRow(f"nothing under “{columns[required]}”")
            yield place, _product(place, fields, {name: row.get(name) for name in attributes}, numbers)


def _product(place: str, fields: Row, attributes: Row, numbers: Numbers) -> Product:
    bullets, paragraphs = cells.prose(fields.get("description"))
    marked, unmarked = cells.prose(fields.get("features"))
    features = [feature for line in marked + unmarked for feature in cells.items(line, r"\|")]
    prices = (numbers.price(place, fields.get(name), cells.text(fields["currency"])) for name in _PRICE_FIELDS)
    price = next(filter(None, prices), None)
    shelves = [shelf for field in ("categories", "type") for shelf in cells.items(fields.get(field), _PATH_SEPARATORS)]
    return Product(
        id=cells.text(fields["id"]),
        title=cells.text(fields["title"]),
        features=tuple(cells.distinct(features + bullets)),
        description=tuple(paragraphs),
        price=price,
        price_text=str(price) if price else None,
        categories=tuple(cells.distinct(shelves)),
        details=folded_details(_options(fields, attributes)),
        rating=numbers.rating(place, fields.get("rating")),
        rating_count=numbers.count(place, fields.get("rating_count")),
        brand=cells.text(fields.get("brand")) or None,
        image_url=cells.link(fields.get("image")),
        url=cells.link(fields.get("url")),
    )


def _options(fields: Row, attributes: Row) -> Iterator[tuple[str, str]]:
    # The comma in a size such as 38,5 is a decimal mark.
    yield from (("sizes", size) for size in cells.items(fields.get("sizes"), r"[;|\n]|,(?!5\b)"))
    for field in ("color", "material", "department"):
        yield from ((field, item) for item in cells.items(fields.get(field)))
    details = cells.structured(fields.get("details"))
    for name, value in (attributes | (details if isinstance(details, dict) else {"Details": details})).items():
        yield cells.text(name), cells.text(cells.structured(value))
