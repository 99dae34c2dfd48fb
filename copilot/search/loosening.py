"""When nothing fits: what giving up each constraint would bring. Only the shopper can accept one."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from copilot.base.text import capitalized
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.memory.labels import budget_label, want_label
from copilot.memory.reducer import reduce
from copilot.records.patch import Budget, Patch
from copilot.records.state import Item
from copilot.records.turn import Choice
from copilot.search.constraints import deciding_a_match
from copilot.search.filters import Filtered, apply_filters
from copilot.search.pricing import is_limited, within
from copilot.search.variants import offered

_OFFERS = 4
# A raised budget should bring a few products, not just one.
_WORTHWHILE = 5


def loosenings(index: Index, item: Item, filtered: Filtered) -> tuple[Choice, ...]:
    """Each is tried as a click would try it, and its count is of the matches that are not matches now."""
    offers = []
    for choice in _worth_trying(offered(index, item), item, filtered):
        after = apply_filters(index, reduce(item, choice.patch))
        if count := int(np.count_nonzero(after.matching & ~filtered.matching)):
            offers.append(replace(choice, count=count))
    return tuple(sorted(offers, key=lambda offer: (offer.patch.budget is None, -(offer.count or 0)))[:_OFFERS])


def _worth_trying(index: Index, item: Item, filtered: Filtered) -> Iterator[Choice]:
    """Where there are matches already, only what alone stands between some product and all that was asked."""
    tests: list[tuple[np.ndarray, Choice | None]] = [
        (
            constraint.standing(index) >= Level.MENTIONED.value,
            Choice(f"Drop {constraint.label}", Patch(remove=constraint.wants))
            if constraint.attribute != "kind" and constraint not in filtered.relaxed
            else None,
        )
        for constraint in deciding_a_match(index, item)
    ]
    tests += [
        (~index.facets.ruled_out(want), Choice(f"Allow {want_label(want)}", Patch(remove=(want,))))
        for want in item.exclusions
        if not want.soft
    ]
    if item.least_rating:
        tests.append((index.ratings >= np.float32(item.least_rating), Choice("Any rating", Patch(least_rating=0))))
    failures = sum(((~passing).view(np.uint8) for passing, _ in tests), np.zeros(len(index), np.uint8))
    nearly = np.flatnonzero(failures == 1)
    if is_limited(item.budget):
        nearly = nearly[within(item.budget, filtered.prices[nearly])]
        wanted = failures == 0 if filtered.count else apply_filters(index, replace(item, budget=Budget())).matching
        yield from _wider_budget(item.budget, filtered.prices[wanted], index.currency)
    yield from (choice for passing, choice in tests if choice and not (filtered.count and passing[nearly].all()))


def _wider_budget(budget: Budget, prices: np.ndarray, currency: str) -> list[Choice]:
    above, below = np.sort(prices[prices > (budget.high or np.inf)]), np.sort(prices[prices < (budget.low or 0)])
    if len(above):
        wider = replace(budget, high=5.0 * math.ceil(above[:_WORTHWHILE][-1] / 5))
    elif len(below):
        wider = replace(budget, low=5.0 * math.floor(below[-_WORTHWHILE:][0] / 5) or None)
    else:
        return []
    return [Choice(capitalized(budget_label(wider, currency)) or "Any price", Patch(budget=wider))]
