"""The invented demo catalog: ranges/ says what the shop stocks, and words/ how its listings are worded."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from copilot.catalog.demo.item import draw_item
from copilot.catalog.demo.listing import write_listing
from copilot.catalog.demo.stock import Line, lines
from copilot.records.product import Product

_DRAWS_PER_PRODUCT = 50


def generate(seed: int = 2026) -> list[Product]:
    """The same products, in the same order, for the same seed."""
    by_title: dict[str, Product] = {}
    for line in lines():
        # Each line has its own stream, so editing one does not redraw the others.
        random = Random(f"{seed} {line.audiences} {line.name}")
        for _ in range(line.count):
            product = next((draft for draft in _drafts(line, random) if draft.title not in by_title), None)
            if product is None:
                raise ValueError(f"{line.name} has too few variations for {line.count} different titles.")
            by_title[product.title] = product
    products = list(by_title.values())
    Random(seed).shuffle(products)
    return [replace(product, id=f"DEMO{number:05d}") for number, product in enumerate(products, 1)]


def _drafts(line: Line, random: Random) -> Iterator[Product]:
    return (write_listing(draw_item(line, random), random) for _ in range(_DRAWS_PER_PRODUCT))
