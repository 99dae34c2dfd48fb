"""What differs between products."""

from collections.abc import Sequence

from copilot.base.money import money
from copilot.base.text import shortened, words
from copilot.dialogue.cards import main_value
from copilot.dialogue.offers import is_sold_out, price_varies
from copilot.index.catalog_index import Index
from copilot.records.patch import Attribute
from copilot.records.product import Product

NOT_STATED = "not stated"
_FACETS: dict[str, Attribute] = {"Kind": "kind", "Colour": "color", "Material": "material", "For": "audience"}
_SAID_BY_FACETS = {"color", "colour", "material", "department", "brand"}
_BOOKKEEPING = {"number", "date", "package", "rank", "asin", "sku", "manufacturer"}


def price_label(product: Product) -> str:
    if is_sold_out(product):
        return "sold out"
    if product.price is None:
        return "price not listed"
    return "from " * price_varies(product) + money(product.price, product.currency)


def rating_label(product: Product) -> str:
    if not product.rating:
        return "no ratings yet"
    return f"{product.rating:.1f} stars" + (f" ({product.rating_count:,})" if product.rating_count else "")


def differences(index: Index, products: Sequence[Product]) -> dict[str, list[str]]:
    """One row for each fact on which the products differ, with a cell for each product."""
    rows = index.rows_of([product.id for product in products])
    table = {
        "Price": [price_label(product) for product in products],
        "Rating": [rating_label(product) for product in products],
        "Brand": [product.brand or NOT_STATED for product in products],
    }
    for name, attribute in _FACETS.items():
        table[name] = [main_value(index, row, attribute) or NOT_STATED for row in rows]
    for place, product in enumerate(products):
        if any("Color" in variant.options for variant in product.matched):
            table["Colour"][place] = product.details["Color"]
    for key in dict.fromkeys(key for product in products for key in product.details):
        if key.lower() not in _SAID_BY_FACETS and _BOOKKEEPING.isdisjoint(words(key)):
            table.setdefault(key, [shortened(product.details.get(key, ""), 80) or NOT_STATED for product in products])
    return {name: cells for name, cells in table.items() if len(set(cells)) > 1}
