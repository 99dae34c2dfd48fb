"""Which of the ranked products to show."""

from dataclasses import dataclass

import numpy as np

from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.records.candidates import Candidates
from copilot.records.state import Item
from copilot.search import ordering
from copilot.search.filters import Filtered
from copilot.search.pricing import is_limited
from copilot.search.routes import spans_kinds
from copilot.settings import LIST_LENGTH

_CLEAR_LEAD = 3.0
_VARIETY_REACH = 600


@dataclass(frozen=True)
class Search:
    """One item, and what came of searching for it."""

    item: Item
    filtered: Filtered
    ranked: Candidates
    # The rows to show, in order.
    top: np.ndarray
    has_leader: bool


def shown(index: Index, item: Item, filtered: Filtered, ranked: Candidates, *, varied: bool) -> Search:
    top = _choose_list(index, item, filtered, ranked, varied)
    return Search(item, filtered, ranked, top, _has_clear_leader(index, item, filtered, ranked, top))


def _choose_list(index: Index, item: Item, filtered: Filtered, ranked: Candidates, varied: bool) -> np.ndarray:
    rows, matching = ranked.rows, ranked.matching
    if item.sort != "relevance" and matching.any():
        ordered = rows[matching][best(ordering.sort_key(index, item.sort, rows[matching]), LIST_LENGTH)]
        rows = np.concatenate([ordered, rows[~matching]])
    elif varied:
        browsing = ordering.ACROSS_KINDS if spans_kinds(item) else ordering.WITHIN_A_KIND
        variety = browsing if item.intent == "browsing" else ordering.WHEN_BUYING
        rows = ordering.varied(index, rows[:_VARIETY_REACH], ranked.scores[:_VARIETY_REACH], LIST_LENGTH, variety)
    rows = rows[:LIST_LENGTH]
    if is_limited(item.budget):
        rows = ordering.priced_first(index, rows)
    pinned = index.row_of(item.pin) if item.pin else None
    if pinned is not None and filtered.firm[pinned]:
        rows = np.concatenate([[pinned], rows[rows != pinned]])[:LIST_LENGTH]
    return rows


def _has_clear_leader(index: Index, item: Item, filtered: Filtered, ranked: Candidates, rows: np.ndarray) -> bool:
    if not len(rows) or index.ids[rows[0]] == item.pin:
        return bool(len(rows))
    if item.intent != "buying" or filtered.relaxed or not filtered.matching[rows[0]] or rows[0] != ranked.rows[0]:
        return False
    scores = ranked.scores
    return len(scores) == 1 or bool(scores[0] - scores[1] >= _CLEAR_LEAD)
