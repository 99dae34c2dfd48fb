"""What a catalog holds: its kinds, its prices and how full each field is."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from copilot.base.money import money
from copilot.base.text import shortened
from copilot.index.catalog_index import Index
from copilot.records.product import Product
from copilot.search.variants import offered

_FIELDS: dict[str, Callable[[Product], object]] = {
    "Title": lambda product: product.title,
    "Price": lambda product: product.price,
    "Brand": lambda product: product.brand,
    "Category": lambda product: product.categories,
    "Bullet points": lambda product: product.features,
    "Description": lambda product: product.description,
    "Details": lambda product: product.details,
    "Rating": lambda product: product.rating,
    "Picture": lambda product: product.image_url,
    "Shop link": lambda product: product.url,
}
_ROUND_PRICES = [step * 10**power for power in range(10) for step in (1, 2, 5)]


@dataclass(frozen=True)
class Overview:
    # Commonest first.
    kinds: dict[str, int]
    brands: int
    # The lowest, the median and the highest; None where nothing has a price.
    prices: tuple[float, float, float] | None
    price_bands: dict[str, int]
    # The share of products that have each field.
    filled: dict[str, float]


def overview_of(index: Index) -> Overview:
    filled, brands = Counter[str](), set()
    for product in index.products():
        filled.update(label for label, value in _FIELDS.items() if value(product))
        brands.add((product.brand or "").strip().casefold())
    prices = offered(index).prices
    prices = prices[prices > 0]
    return Overview(
        kinds={kind.capitalize(): count for kind, count in index.kind_counts().items()},
        brands=len(brands - {""}),
        prices=(float(prices.min()), float(np.median(prices)), float(prices.max())) if len(prices) else None,
        price_bands=_price_bands(prices, partial(money, currency=index.currency)) if len(prices) else {},
        filled={label: filled[label] / len(index) for label in _FIELDS},
    )


def sample_row(product: Product) -> dict[str, str]:
    """A product as a preview shows it."""
    row = {
        "Id": product.id,
        "Title": product.title,
        "Price": money(product.price, product.currency) if product.price else "",
        "Variants": _variant_count(product),
        "Brand": product.brand or "",
        "Category": " > ".join(product.categories),
        "Details": "; ".join(f"{name}: {value}" for name, value in product.details.items()),
        "Rating": f"{product.rating:g} ({product.rating_count:,})" if product.rating else "",
        "Bullet points": "; ".join(product.features),
        "Description": " ".join(product.description),
        "Picture link": product.image_url or "",
        "Shop link": product.url or "",
    }
    return {label: shortened(text, 160) for label, text in row.items()}


def _variant_count(product: Product) -> str:
    gone = sum(not variant.in_stock for variant in product.variants)
    if gone and gone == len(product.variants):
        return "Sold out"
    return f"{len(product.variants):,}" + f" ({gone:,} sold out)" * bool(gone) if product.variants[1:] else ""


def _price_bands(prices: np.ndarray, money: Callable[[float], str]) -> dict[str, int]:
    """Between round prices, with the few cheapest and dearest gathered at each end."""
    low, high = np.percentile(prices, [1, 99])
    edges = [edge for edge in _ROUND_PRICES if low < edge <= high]
    if not edges:
        return {" to ".join(dict.fromkeys([money(prices.min()), money(prices.max())])): len(prices)}
    between = [f"{money(start)} to {money(end)}" for start, end in pairwise(edges)]
    labels = [f"Under {money(edges[0])}", *between, f"{money(edges[-1])} or more"]
    return dict(zip(labels, np.bincount(np.digitize(prices, edges), minlength=len(labels)).tolist(), strict=True))
