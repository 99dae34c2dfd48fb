"""Prices as a limit and as a preference."""

import numpy as np

from copilot.records.patch import Budget
from copilot.records.state import Item

# "Around $50" favours $40 to $60, and rules nothing out.
AROUND_TOLERANCE = 0.2
_AROUND_WEIGHT, _CEILING_WEIGHT, _LEVEL_WEIGHT = 6.0, 3.5, 3.0
_UNPRICED_PENALTY = 5.0


def is_limited(budget: Budget) -> bool:
    return budget.low is not None or budget.high is not None


def within(budget: Budget, prices: np.ndarray) -> np.ndarray:
    """False only where a listed price is outside the limits."""
    low, high = budget.low or 0.0, np.inf if budget.high is None else budget.high
    return ~((prices < low) | (prices > high))


def price_fit(item: Item, prices: np.ndarray) -> np.ndarray:
    budget, priced = item.budget, prices > 0
    known = np.where(priced, prices, 1.0)
    fit = np.zeros(len(prices))
    if budget.around:
        distance = np.abs(np.log(known / budget.around)) / np.log1p(AROUND_TOLERANCE)
        fit += priced * _AROUND_WEIGHT / (1 + (distance / 1.2) ** 2)
    elif budget.high and not budget.low and "affordable" not in item.values("budget"):
        # People name a limit a little above what they expect to pay.
        fit += priced * _CEILING_WEIGHT * np.clip((known / budget.high - 0.3) / 0.4, 0, 1)
    if (levels := item.values("budget")) and priced.any():
        dearness = np.sort(known[priced]).searchsorted(known) / priced.sum()
        fit += priced * _LEVEL_WEIGHT * (1 - dearness if "affordable" in levels else dearness)
    return fit - _UNPRICED_PENALTY * ~priced * is_limited(budget)
