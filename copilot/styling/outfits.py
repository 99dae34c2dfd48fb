"""One product for each piece: each good in itself, in colours that go together, and never over the total."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from copilot.lexicon.styling import listed
from copilot.styling.pairing import is_leather, partners

LEFT_OUT = -1
# What an outfit loses by doing without a piece that it can do without.
_LEAVING_OUT = -9.0
_PARTNERS, _CLASH = 1.0, -3.0
# Partial outfits are kept at every level of cost, so the cheap ones survive until a total needs them.
_COST_LEVELS, _KEPT_AT_EACH = 40, 4


@dataclass(frozen=True)
class Rail:
    """The candidates for one piece."""

    kind: str
    rows: np.ndarray
    scores: np.ndarray
    # In hundredths, so that sums are exact. 0 where there is no total to keep.
    costs: np.ndarray
    colors: Sequence[str | None]
    is_optional: bool = False


def in_hundredths(prices: np.ndarray | float) -> np.ndarray:
    return np.round(np.nan_to_num(np.asarray(prices, float)) * 100).astype(np.int64)


def least_cost(rails: Sequence[Rail]) -> int:
    return sum(int(rail.costs.min()) for rail in rails if not rail.is_optional)


def best_outfit(rails: Sequence[Rail], limit: int) -> list[int] | None:
    """A place on each rail, or LEFT_OUT. None only if even the cheapest costs more than the limit."""
    picks, scores, costs = np.zeros((1, 0), int), np.zeros(1), np.zeros(1, np.int64)
    for number, rail in enumerate(rails):
        options = np.arange(-rail.is_optional, len(rail.rows))
        gains = np.append(rail.scores - rail.scores.max(), _LEAVING_OUT)[options] + scores[:, None]
        for earlier, other in enumerate(rails[:number]):
            gains += _harmonies(other, rail)[picks[:, earlier]][:, options]
            gains[np.append(other.rows, -1)[picks[:, earlier], None] == np.append(rail.rows, -2)[options]] = -np.inf
        spent = costs[:, None] + np.append(rail.costs, 0)[options]
        before, added = np.nonzero((spent + least_cost(rails[number + 1 :]) <= limit) & np.isfinite(gains))
        if not len(before):
            return None
        kept = _promising(gains[before, added], spent[before, added])
        before, added = before[kept], added[kept]
        picks = np.column_stack([picks[before], options[added]])
        scores, costs = gains[before, added], spent[before, added]
    return list(map(int, picks[scores.argmax()]))


def alternatives(rails: Sequence[Rail], picks: Sequence[int], number: int, limit: int) -> np.ndarray:
    """Rows that could take one piece's place with the rest as they are, best first."""
    rail = rails[number]
    scores, room = rail.scores.astype(float), limit
    for place, (other, pick) in enumerate(zip(rails, picks, strict=True)):
        if place != number and pick != LEFT_OUT:
            scores, room = scores + _harmonies(other, rail)[pick, :-1], room - int(other.costs[pick])
    order = np.argsort(-scores, kind="stable")
    return np.asarray(rail.rows[order[(rail.costs[order] <= room) & (order != picks[number])]])


def _promising(scores: np.ndarray, costs: np.ndarray) -> np.ndarray:
    levels = costs * _COST_LEVELS // (costs.max() + 1)
    order = np.lexsort((-scores, levels))
    rank_in_level = np.arange(len(order)) - levels[order].searchsorted(levels[order])
    return np.union1d(order[rank_in_level < _KEPT_AT_EACH], [costs.argmin()])


def _harmonies(first: Rail, second: Rail) -> np.ndarray:
    """With a last row and column for a piece left out."""
    ours, theirs = ([*rail.colors, None] for rail in (first, second))
    rows = {color: [harmony(color, first.kind, other, second.kind) for other in theirs] for color in set(ours)}
    return np.array([rows[color] for color in ours])


@cache
def harmony(color: str | None, kind: str, other_color: str | None, other_kind: str) -> float:
    if not color or not other_color:
        return 0.0
    if other_color in partners(color, kind, other_kind) or color in partners(other_color, other_kind, kind):
        return _PARTNERS
    if is_leather(kind) and is_leather(other_kind):
        return _CLASH / 2
    is_quiet = "jeans" in (kind, other_kind) or not listed("neutrals").isdisjoint((color, other_color))
    return 0.0 if is_quiet else _CLASH
