"""Writes the catalog under test as the challenge's plain JSONL, with more text or more products if asked."""

import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from copilot.records.product import Product


def with_twice_the_text(products: Sequence[Product]) -> list[Product]:
    """Each product gains, as bullets, all the text of another from its category."""
    chance, shelves = random.Random(0), defaultdict(list)
    for product in products:
        shelves[product.categories].append(product)

    def lines(other: Product) -> Iterable[str]:
        details = (f"{key}: {value}" for key, value in other.details.items())
        shelf = " ".join(other.categories)
        return filter(None, (other.title, *other.features, *other.description, *details, shelf, other.brand))

    return [
        replace(product, features=(*product.features, *lines(chance.choice(shelves[product.categories]))))
        for product in products
    ]


def resized(products: Sequence[Product], size: int) -> Iterator[Product]:
    """Each copy has its own id and a model code in its title, so that the vocabulary grows too."""
    for row in range(size):
        copy, place = divmod(row, len(products))
        product = products[place]
        yield replace(product, id=f"{product.id}-{copy}", title=f"{product.title} M{row:X}") if copy else product


def write_jsonl(path: Path, products: Iterable[Product]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for product in products:
            row = {
                "parent_asin": product.id,
                "title": product.title,
                "features": product.features,
                "description": product.description,
                "price": product.price if product.price_text in (None, str(product.price)) else product.price_text,
                "categories": product.categories,
                "details": product.details,
                "average_rating": product.rating,
                "rating_number": product.rating_count,
                "store": product.brand,
            }
            file.write(json.dumps(row, ensure_ascii=False) + "\n")
