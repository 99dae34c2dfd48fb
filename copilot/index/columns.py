"""Index time: the facts that each product has one of, and the listings themselves."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter

import numpy as np

from copilot.base.text import words
from copilot.index.arrays import Arrays, Records, as_array
from copilot.index.listed_sizes import choice_count, sizes_of
from copilot.records.product import Product, Variant

_values_of = attrgetter(*(field.name for field in fields(Product)))
_variant_values = attrgetter(*(field.name for field in fields(Variant)))
_VARIANTS = [field.name for field in fields(Product)].index("variants")
# A shelf that nearly everything is on is the shop's name for itself.
_ROOT_SHARE = 0.9


def read_listing(record: bytes) -> Product:
    values = [tuple(value) if isinstance(value, list) else value for value in json.loads(record)]
    values[_VARIANTS] = tuple(Variant(*variant) for variant in values[_VARIANTS])
    return Product(*values)  # type: ignore[arg-type]


def build_columns(products: Iterable[Product]) -> Arrays:
    ids, facts = [], []
    brands: dict[str, tuple[int, str]] = {}
    sizes: dict[str, list[int]] = defaultdict(list)
    shelves: dict[tuple[str, ...], int] = {}
    roots: dict[str, int] = defaultdict(int)

    def record(row: int, product: Product) -> list[object]:
        brand = " ".join(words(product.brand or ""))
        number = brands.setdefault(brand, (len(brands), (product.brand or "").strip()))[0] if brand else -1
        for size in (stated := sizes_of(product)):
            sizes[size].append(row)
        if product.categories:
            roots[product.categories[0]] += 1
        ids.append(product.id)
        title = zlib.crc32(" ".join(words(product.title)).encode())
        text = sum(map(len, product.features)) + sum(map(len, product.description))
        values = (
            product.price,
            product.rating,
            product.rating_count,
            number,
            choice_count(stated),
            len(product.features),
        )
        facts.append((*values, text, title, shelves.setdefault(product.categories[-1:], len(shelves))))
        return [[*map(_variant_values, value)] if value is product.variants else value for value in _values_of(product)]

    listings = Records.pack("listings", (record(row, product) for row, product in enumerate(products)))
    prices, ratings, counts, brand_numbers, size_counts, bullets, text_lengths, titles, leaves = np.array(
        facts, float
    ).T
    root_shelves = [root for root, count in roots.items() if count >= _ROOT_SHARE * len(ids) and "," in root]
    return listings | {
        "ids": as_array(ids),
        "prices": prices,
        "ratings": ratings.astype(np.float32),
        "rating_counts": counts.astype(np.int64),
        "brand_numbers": brand_numbers.astype(np.int32),
        "brands": as_array({key: name for key, (_, name) in brands.items()}),
        "sizes": as_array(sizes),
        "size_counts": size_counts.astype(np.int32),
        "bullet_counts": bullets.astype(np.int32),
        "text_lengths": text_lengths.astype(np.int32),
        "title_hashes": titles.astype(np.uint32),
        "shelf_numbers": leaves.astype(np.int32),
        "root_shelves": as_array(root_shelves),
    }
