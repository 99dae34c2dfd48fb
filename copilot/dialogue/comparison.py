"""What differs between products."""

import re
from collections.abc import Sequence

import numpy as np

from copilot.base.money import money
from copilot.base.text import shortened, words
from copilot.dialogue.cards import main_value
from copilot.dialogue.offers import is_sold_out, price_varies
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.records.patch import Attribute, Want
from copilot.records.product import Product

NOT_STATED = "not stated"
_FACETS: dict[str, Attribute] = {"Kind": "kind", "Colour": "color", "Material": "material", "For": "audience"}
_SAID_BY_FACETS = {"color", "colour", "material", "department", "brand"}
_FABRIC = re.compile(r"(?:fabric|material)(?: \d| type| composition)?", re.IGNORECASE)
_COMPARED_FACTS = 6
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
        table[name] = _facet_cells(index, rows, attribute)
    fabrics = [stated_fabric(product) for product in products]
    if all(fabrics):
        table["Material"] = [shortened(", ".join(fabric.values()), 80) for fabric in fabrics]
    for place, product in enumerate(products):
        if any("Color" in variant.options for variant in product.matched):
            table["Colour"][place] = product.details["Color"]
    for key in dict.fromkeys(key for product in products for key in product.details):
        if key.lower() not in _SAID_BY_FACETS and not _FABRIC.fullmatch(key) and _BOOKKEEPING.isdisjoint(words(key)):
            table.setdefault(key, [shortened(product.details.get(key, ""), 80) or NOT_STATED for product in products])
    return {name: cells for name, cells in table.items() if len(set(map(_gist, cells))) > 1}


def comparison_text(index: Index, products: dict[int, Product]) -> str:
    """One listing's silence is no difference, so only what two of them state differently is told."""
    lines = [
        f"{name}: " + "; ".join(f"#{number} {cell}" for number, cell in zip(products, cells, strict=True))
        for name, cells in differences(index, list(products.values())).items()
        if len({_gist(cell) for cell in cells if cell != NOT_STATED}) > 1
    ]
    if not lines:
        return "Their listings differ in nothing that they all state."
    return "\n".join(["Here's where their listings differ.", *lines[:_COMPARED_FACTS]])


def stated_fabric(product: Product) -> dict[str, str]:
    return {key: value for key, value in product.details.items() if value and _FABRIC.fullmatch(key)}


def _gist(cell: str) -> str:
    """ "Machine Wash" and "machine-wash" are the same."""
    return "".join(words(cell)) if not any(map(str.isdigit, cell)) else cell.lower()


def _facet_cells(index: Index, rows: np.ndarray, attribute: Attribute) -> list[str]:
    """Denim is no different from cotton where both listings say cotton, nor ankle boots from boots."""
    values = [main_value(index, row, attribute) for row in rows]
    wants = [Want(attribute, value) for value in values if value]
    shared = [want.value for want in wants if index.facets.matches(want)[rows].all()]
    is_contradicted = any((index.facets.standing(want)[rows] == Level.CONTRADICTS).any() for want in wants)
    if shared and not is_contradicted and (attribute != "color" or len(shared) == len(rows)):
        return shared[:1] * len(rows)
    return [value or NOT_STATED for value in values]
