"""When nothing fits: what giving up each constraint would bring. Only the shopper can accept one."""

import math
from dataclasses import replace
from functools import reduce

import numpy as np

from copilot.base.text import joined
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.memory.labels import budget_label, want_label
from copilot.records.patch import Budget, Patch
from copilot.records.state import Item
from copilot.records.turn import Choice
from copilot.search.filters import Filtered, constraints_of, firm_filters
from copilot.search.pricing import is_limited, within

_OFFERS = 4
# A raised budget should bring a few products, not just one.
_WORTHWHILE = 5


def loosenings(index: Index, item: Item, filtered: Filtered) -> tuple[Choice, ...]:
    """Counts are of products that would then match everything else that was asked for."""
    constraints = constraints_of(item)
    tests: list[tuple[np.ndarray, Choice | None]] = [
        (
            constraint.standing(index) >= Level.MENTIONED.value,
            Choice(f"Drop {constraint.label}", Patch(remove=constraint.wants))
            if constraint.attribute != "kind"
            else None,
        )
        for constraint in constraints
    ]
    tests += [
        (~index.facets.ruled_out(want), Choice(f"Allow {want_label(want)}", Patch(remove=(want,))))
        for want in item.exclusions
        if not want.soft
    ]
    tests += [(passing, None) for passing in firm_filters(index, Item(dismissed=item.dismissed)).values()]
    affordable = (
        within(item.budget, index.prices) & (index.prices > 0) if is_limited(item.budget) else np.ones(len(index), bool)
    )
    failures = reduce(np.add, ((~passing).view(np.uint8) for passing, _ in tests), np.zeros(len(index), np.uint8))
    nearly = np.flatnonzero((failures == 1) & affordable)
    offers = [replace(choice, count=int(np.count_nonzero(~passing[nearly]))) for passing, choice in tests if choice]
    offers = sorted((offer for offer in offers if offer.count), key=lambda offer: -(offer.count or 0))
    if not offers and filtered.relaxed and filtered.count:
        wants = tuple(want for constraint in filtered.relaxed for want in constraint.wants)
        offers = [Choice(f"Drop {joined(map(want_label, wants))}", Patch(remove=wants), filtered.count)]
    return (*_wider_budget(item.budget, index.prices[(failures == 0) & ~affordable]), *offers)[:_OFFERS]


def _wider_budget(budget: Budget, prices: np.ndarray) -> list[Choice]:
    above, below = np.sort(prices[prices > (budget.high or np.inf)]), np.sort(prices[prices < (budget.low or 0)])
    if len(above):
        wider = replace(budget, high=5.0 * math.ceil(above[:_WORTHWHILE][-1] / 5))
    elif len(below):
        wider = replace(budget, low=5.0 * math.floor(below[-_WORTHWHILE:][0] / 5) or None)
    else:
        return []
    count = int(np.count_nonzero(within(wider, prices[prices > 0])))
    return [Choice(budget_label(wider).capitalize() or "Any price", Patch(budget=wider), count)]
