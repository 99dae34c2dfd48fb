"""Which of several is the cheapest, the best reviewed, the longest or the roomiest."""

import numpy as np

from copilot.base.money import money
from copilot.base.text import joined
from copilot.dialogue.comparison import price_label, rating_label
from copilot.dialogue.excerpts import says
from copilot.dialogue.figures import measures_of
from copilot.dialogue.topics import MEASURED
from copilot.index.catalog_index import Index
from copilot.records.inquiry import Inquiry
from copilot.records.product import Product
from copilot.search.ordering import sort_key

_EXTREMES = {
    "capacity": ("holds the least", "holds the most"),
    "length": ("is the shortest", "is the longest"),
    "heel": ("has the lowest heel", "has the highest heel"),
}


def extreme(index: Index, rows: dict[int, int], inquiry: Inquiry) -> tuple[str, int] | None:
    """The answer and the number that it names. None where the listings' figures do not settle it."""
    if len(inquiry.topics) != 1 or inquiry.wants or inquiry.figures:
        return None
    products, topic = {number: index.product(row) for number, row in rows.items()}, inquiry.topics[0]
    pick = min if inquiry.leaning < 0 else max
    if topic == "price":
        return _by_price(products, inquiry.leaning)
    if topic == "rating" and (rated := {number: row for number, row in rows.items() if products[number].rating}):
        keys = dict(zip(rated, sort_key(index, "rating", np.array(list(rated.values()))), strict=True))
        number = pick(keys, key=keys.__getitem__)
        highest = max(rated, key=lambda each: products[each].rating or 0)
        how = "least well" if pick is min else "best"
        text = f"#{number} is the {how} reviewed, with {rating_label(products[number])}."
        if pick is max and (products[highest].rating or 0) > (products[number].rating or 0):
            text += f" #{highest} has {rating_label(products[highest])}, from fewer reviews."
        return text, number
    if topic == "reviews" and any(product.rating_count for product in products.values()):
        number = pick(products, key=lambda each: products[each].rating_count)
        return (
            f"#{number} has the {'fewest' if pick is min else 'most'} reviews: {products[number].rating_count:,}.",
            number,
        )
    topic = "capacity" if topic == "dimensions" else topic
    if topic not in MEASURED:
        return None
    stated = {number: measures_of(product, *MEASURED[topic]) for number, product in products.items()}
    amounts = {number: next(iter(found)) for number, found in stated.items() if len(found) == 1}
    if len(set(amounts.values())) < 2:
        return None
    number = pick(amounts, key=amounts.__getitem__)
    among = "Of those that say, " * (len(amounts) < len(rows))
    return f"{among}#{number} {_EXTREMES[topic][pick is max]}. {says(number, *stated[number].values())}", number


def _by_price(products: dict[int, Product], leaning: int) -> tuple[str, int] | None:
    prices = {number: product.price for number, product in products.items() if product.price is not None}
    if len(set(prices.values())) < 2:
        return None
    low, high = min(prices, key=prices.__getitem__), max(prices, key=prices.__getitem__)
    cheapest, dearest = price_label(products[low]), price_label(products[high])
    if len(products) == 2:
        gap = money(round(prices[high] - prices[low], 2), products[low].currency)
        if leaning > 0:
            return f"#{high} costs {gap} more than #{low}: {dearest} against {cheapest}.", high
        return f"#{low} is {gap} cheaper than #{high}: {cheapest} against {dearest}.", low
    ends = [f"#{low} is the cheapest at {cheapest}", f"#{high} is the dearest at {dearest}"][
        :: -1 if leaning > 0 else 1
    ]
    unpriced = [f"#{number}" for number in products if number not in prices]
    return ", and ".join(ends).replace(
        " at from ", " from "
    ) + "." + f" No price is listed for {joined(unpriced)}." * bool(unpriced), high if leaning > 0 else low
