"""Names one product and the trade-off, from price, rating weighed by its count, and what this shopper asked for."""

import math
import statistics
from dataclasses import dataclass

import numpy as np

from copilot.base.money import money
from copilot.base.text import joined, quoted
from copilot.dialogue.comparison import price_label, rating_label
from copilot.dialogue.offers import is_sold_out
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.memory.labels import want_label
from copilot.records.inquiry import Inquiry
from copilot.records.product import Product
from copilot.records.state import Item
from copilot.search.constraints import IMPORTANCE, Constraint, grouped
from copilot.search.ordering import weighed_ratings

# All in stars. A product without a rating counts as a little below a middling one.
_UNRATED, _UNPRICED, _PER_PLACE = 3.7, 0.3, 0.01
_PER_WANT, _PER_NICE_TO_HAVE, _PER_MUST = 0.8, 0.3, 3.0
# What costing twice as much takes off.
_PER_DOUBLING = {"advice": 0.12, "value": 0.5}
# Below this share of the usual price, being cheaper no longer makes up for poor ratings.
_CHEAP_ENOUGH = 0.5


@dataclass(frozen=True)
class _Option:
    number: int
    product: Product
    # Weighed by its count.
    rating: float | None
    has: tuple[str, ...]
    worth: float


def advise(index: Index, item: Item, rows: dict[int, int], inquiry: Inquiry, about: int | None) -> tuple[str, int]:
    """The advice and the number that it names. `about` is the one card that was asked about, if any."""
    options = _options(index, item, rows, inquiry)
    best, *others = sorted(options, key=lambda option: -option.worth)
    asked = [want_label(want) for want in inquiry.wants]
    unsaid = [label for label in asked if not any(label in option.has for option in options)]
    caveat = f"None of those listings says {quoted(unsaid, 'or')}, so I'm going by the rest. " * bool(unsaid)
    if not others:
        return f"{caveat}#{best.number} is the only one here: {_summary(best)}.", best.number
    rival = next((option for option in others if option.number == about), None)
    rival = rival or next((option for option in others if _in_return(option, best)), others[0])
    opening = "is the best value" if inquiry.form == "value" and len(options) > 2 else "is my pick"
    why = " " + _against(best, rival)
    instead = f" Take #{rival.number} {gain}." if (gain := _in_return(rival, best)) else ""
    return f"{caveat}#{best.number} {opening}: {_summary(best)}.{why}{instead}", best.number


def _options(index: Index, item: Item, rows: dict[int, int], inquiry: Inquiry) -> list[_Option]:
    wishes = grouped([want for want in item.wants if want.attribute in IMPORTANCE and not want.guessed])
    weights = {wish: _weight(wish) for wish in wishes} | {Constraint((want,)): _PER_WANT for want in inquiry.wants}
    products = {number: index.product(row) for number, row in rows.items()}
    usual = statistics.median([each.price for each in products.values() if each.price] or [1.0])
    options = []
    for number, row in rows.items():
        product, met = products[number], {}
        for wish, weight in weights.items():
            if wish.standing(index)[row] >= Level.MENTIONED:
                met[wish.label] = weight
        # A shop that gives no counts still gives ratings, each of which stands for at least one vote.
        weighed = float(weighed_ratings(index, np.array([row]))[0]) + 0.1 * ((product.rating or 0) - 4) * (
            not product.rating_count
        )
        rating = weighed if product.rating else None
        per_doubling = _PER_DOUBLING[inquiry.form]
        cost = (
            per_doubling * math.log2(max(product.price / usual, _CHEAP_ENOUGH))
            if product.price
            else _UNPRICED + 2 * per_doubling
        )
        worth = (rating or _UNRATED) + sum(met.values()) - cost - _PER_PLACE * number
        options.append(_Option(number, product, rating, tuple(met), -math.inf if is_sold_out(product) else worth))
    return options


def _weight(wish: Constraint) -> float:
    if wish.must or wish.attribute in ("kind", "audience"):
        return _PER_MUST
    return _PER_NICE_TO_HAVE if all(want.soft for want in wish.wants) else _PER_WANT


def _summary(option: _Option) -> str:
    return f"{price_label(option.product)}, {rating_label(option.product)}"


def _saving(option: _Option, other: _Option) -> float:
    prices = option.product.price, other.product.price
    return 0.0 if prices[0] is None or prices[1] is None else round(prices[1] - prices[0], 2)


def _against(best: _Option, rival: _Option) -> str:
    mine, theirs, other, saving = best.product, rival.product, f"#{rival.number}", _saving(best, rival)
    gains = []
    if mine.rating and not theirs.rating:
        gains.append(f"has ratings, which {other} lacks")
    elif mine.rating and theirs.rating and mine.rating > theirs.rating:
        gains.append(f"is better rated ({other} has {rating_label(theirs)})")
    elif theirs.rating and mine.rating_count > theirs.rating_count and (best.rating or 0) > (rival.rating or 0):
        gains.append(f"has more reviews behind its rating ({other} has {rating_label(theirs)})")
    if extra := [label for label in best.has if label not in rival.has]:
        gains.append(f"lists {quoted(extra)}, as you asked, where {other} doesn't")
    if is_sold_out(theirs) and not is_sold_out(mine):
        gains.append(f"is in stock, unlike {other}")
    gap = money(abs(saving), mine.currency)
    if saving > 0:
        return f"It {joined([f'costs {gap} less than {other}', *gains])}."
    if saving < 0:
        return f"It costs {gap} more than {other}, but {joined(gains) or 'ranks higher for your search'}."
    unpriced = f" {other} has no price listed." * (theirs.price is None)
    return (f"It {joined(gains)}." if gains else f"The listings give little to set it apart from {other}.") + unpriced


def _in_return(rival: _Option, best: _Option) -> str | None:
    """What the other one would give."""
    if is_sold_out(rival.product):
        return None
    if extra := [label for label in rival.has if label not in best.has]:
        return f"if {quoted(extra)} matters most"
    if (saving := _saving(rival, best)) > 0:
        return f"to save {money(saving, rival.product.currency)}"
    is_better_rated = (rival.rating or 0) > (best.rating or 0) and (rival.product.rating or 0) > (
        best.product.rating or 0
    )
    return "if the rating matters most" if is_better_rated else None
