"""Which of the ranked products to show: the matches, then near misses."""

from dataclasses import dataclass

import numpy as np

from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.memory.labels import want_label
from copilot.records.candidates import Candidates
from copilot.records.state import Item
from copilot.records.turn import Shelf
from copilot.search import ordering
from copilot.search.constraints import IMPORTANCE, grouped
from copilot.search.filters import Filtered
from copilot.search.guidance import Guidance
from copilot.search.pricing import is_limited
from copilot.search.retrieval import POOR_RATING
from copilot.search.routes import spans_kinds
from copilot.search.variants import findable, sold_out_places
from copilot.search.weights import table
from copilot.settings import LIST_LENGTH

_LONG_DESCRIPTION = 4
# Until one of these says what the product is, none is clearly the closest.
_NAMING = ("kind", "word", "quote")


@dataclass(frozen=True)
class Search:
    """One item, and what came of searching for it."""

    item: Item
    filtered: Filtered
    ranked: Candidates
    # The rows to show, in order.
    top: np.ndarray
    # One product is so likely that no question is needed.
    is_settled: bool
    # It is the first on show.
    has_leader: bool
    # More were asked for and every match has been shown, so the list stands.
    ran_out: bool
    # The nice-to-haves that no match has.
    unmet: tuple[str, ...]
    # The places in `top` of products that were asked for by name, and cannot be bought.
    sold_out: tuple[int, ...]

    def shelf(self, index: Index, place: int, length: int = LIST_LENGTH) -> Shelf:
        rows, filtered = self.top[:length], self.filtered
        matches = np.flatnonzero(filtered.matching[rows] | (rows == index.row_of(self.item.pin or "")))
        return Shelf(
            place,
            tuple(index.ids[row] for row in rows),
            filtered.count,
            tuple(constraint.label for constraint in filtered.relaxed),
            near_misses=len(rows) - 1 - int(matches.max(initial=-1)),
        )


def shown(index: Index, item: Item, filtered: Filtered, ranked: Candidates, guidance: Guidance) -> Search:
    ran_out = guidance.keeps is not None
    top = _choose_list(index, item, filtered, ranked, guidance) if guidance.keeps is None else guidance.keeps
    leader = None if ran_out else _clear_leader(index, item, filtered, ranked)
    has_leader = bool(len(top)) and bool(top[0] == leader)
    return Search(
        item,
        filtered,
        ranked,
        top,
        leader is not None,
        has_leader,
        ran_out,
        _unmet(index, item, filtered),
        sold_out_places(index, item, top),
    )


def _choose_list(index: Index, item: Item, filtered: Filtered, ranked: Candidates, guidance: Guidance) -> np.ndarray:
    rows, scores, sorts = ranked.rows, ranked.scores, item.sort != "relevance"
    # Near misses without a price come last of all, under a limit.
    tiers = np.isnan(filtered.prices[rows]).astype(int) * is_limited(item.budget)
    # Of a long description that nothing meets in full, which details give way is too arbitrary to order the list by.
    is_approximate = bool(filtered.relaxed) and len(filtered.held) >= _LONG_DESCRIPTION
    if (guidance.matches_first and not is_approximate) or sorts:
        tiers += ~ranked.matching
    chosen: list[int] = []
    for tier in range(3):
        members, room = np.flatnonzero(tiers == tier), LIST_LENGTH - len(chosen)
        if sorts and tier == 0:
            chosen += rows[members][
                best(ordering.sort_key(index, item.sort, rows[members], filtered.prices), room)
            ].tolist()
        elif room and len(members):
            variety = {} if guidance.decisive else table(_variety(item))
            chosen += ordering.varied(index, rows[members], scores[members], room, variety).tolist()
    pinned = index.row_of(item.pin) if item.pin else None
    if pinned is not None and filtered.firm[pinned]:
        chosen = [pinned, *(row for row in chosen if row != pinned)]
    return np.array(chosen[:LIST_LENGTH], int)


def _variety(item: Item) -> str:
    if item.intent == "buying":
        return "variety_when_buying"
    return "variety_across_kinds" if spans_kinds(item) else "variety_within_a_kind"


def _clear_leader(index: Index, item: Item, filtered: Filtered, ranked: Candidates) -> int | None:
    if item.pin and (pinned := index.row_of(item.pin)) is not None and filtered.firm[pinned]:
        return pinned
    if item.intent != "buying" or filtered.relaxed or item.sort != "relevance" or not len(ranked):
        return None
    if not any(not want.soft and want.attribute in _NAMING for want in item.wants):
        return None
    place = int(ranked.chances.argmax())
    row = int(ranked.rows[place])
    is_clear = ranked.columns["clear_leader"][place] and filtered.matching[row] and findable(index)[row]
    return row if is_clear and not index.ratings[row] < POOR_RATING else None


def _unmet(index: Index, item: Item, filtered: Filtered) -> tuple[str, ...]:
    hopes = [want for want in item.wants if want.soft and not want.guessed and want.attribute in IMPORTANCE[2:]]
    return tuple(
        want_label(want)
        for hope in grouped(hopes)
        if filtered.count and not (filtered.matching & (hope.standing(index) >= Level.MENTIONED.value)).any()
        for want in hope.wants
    )
