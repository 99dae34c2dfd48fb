"""Prices as a limit and as a preference."""

import numpy as np

from copilot.records.patch import Budget
from copilot.records.state import Item

# "Around $50" favours $40 to $60, and rules nothing out.
AROUND_TOLERANCE = 0.2


def is_limited(budget: Budget) -> bool:
    return budget.low is not None or budget.high is not None


def within(budget: Budget, prices: np.ndarray) -> np.ndarray:
    """False only where a listed price is outside the limits."""
    low, high = budget.low or 0.0, np.inf if budget.high is None else budget.high
    return ~((prices < low) | (prices > high))


def price_signals(item: Item, prices: np.ndarray) -> dict[str, np.ndarray]:
    budget, levels = item.budget, item.values("budget")
    if budget == Budget() and not levels:
        return {}
    priced = prices > 0
    known = np.where(priced, prices, 1.0).astype(np.float32)
    signals = {"unpriced": ~priced} if is_limited(budget) else {}
    if budget.around:
        distance = np.abs(np.log(known / budget.around)) / np.log1p(AROUND_TOLERANCE)
        signals["near_the_price"] = priced / (1 + (distance / 1.2) ** 2)
    if levels and priced.any():
        dearness = np.sort(known[priced]).searchsorted(known) / priced.sum()
        signals["price_level"] = priced * (1 - dearness if "affordable" in levels else dearness)
    return signals
