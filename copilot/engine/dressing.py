"""Puts a look on show: a row of ideas for each piece, or one product for each, within the total."""

from dataclasses import dataclass, replace

import numpy as np

from copilot.dialogue.showing import Search
from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.records.state import Item, State
from copilot.records.turn import Turn
from copilot.search.variants import offered
from copilot.settings import LIST_LENGTH
from copilot.styling import outfits
from copilot.styling.fit import Fit
from copilot.styling.outfits import LEFT_OUT, Rail, in_hundredths
from copilot.styling.pairing import color_of
from copilot.styling.pieces import is_essential

_BEST, _CHEAPEST = 30, 20
# A piece that the shopper took outweighs one that merely stood there, which outweighs any merit.
_TAKEN, _STANDING = 1000.0, 100.0
_SEARCH_SCORE, _MODEST_SHARE = 0.3, 0.3
_MAIN_IDEAS = _A_CHOICE = 2
_TO_ONE_BESIDE = 4


@dataclass(frozen=True)
class Dressed:
    # The rows to show for each piece that has any, by its place.
    rows: dict[int, np.ndarray]
    # Pieces done without, to keep the total.
    left_out: tuple[int, ...] = ()
    # What the outfit costs; or the cheapest complete one, if none fits.
    cost: float | None = None


def ideas(searches: dict[int, Search], *, first_leads: bool = False) -> Dressed:
    """The pieces share the ten places, and no product stands on two shelves."""
    lengths = _shared_out([len(search.top) for search in searches.values()], 0 if first_leads else None)
    if first_leads and lengths[0]:
        # What only goes beside the answer does not fill the places that it leaves.
        lengths[1:] = [min(length, max(1, lengths[0] // _TO_ONE_BESIDE)) for length in lengths[1:]]
    rows, taken = {}, np.empty(0, int)
    for (place, search), length in zip(searches.items(), lengths, strict=True):
        rows[place] = search.top[~np.isin(search.top, taken)][:length]
        taken = np.concatenate([taken, rows[place]])
    return Dressed(rows)


def only_sound(search: Search, fit: Fit) -> Search:
    """A short row is better than one filled with what does not suit."""
    sound = search.top[fit.sound[search.top]]
    apt = sound[fit.to_the_point[sound]]
    return replace(search, top=apt if len(apt) >= _A_CHOICE else sound) if len(sound) else search


def outfit(
    index: Index, state: State, searches: dict[int, Search], fits: dict[int, Fit], before: Turn, *, focused: bool
) -> Dressed:
    """Pieces keep the product that they had `before` while it still answers, unless the total forbids it."""
    standing = {
        shelf.item: row
        for shelf in before.shelves
        for row in index.rows_of(shelf.product_ids[:1])
        if state.total == before.state.total
        and shelf.item in searches
        and _still_stands(row, before.state.items[shelf.item], searches[shelf.item])
    }
    found = {place: _rail(index, state, search, fits[place], standing.get(place)) for place, search in searches.items()}
    places = [place for place, rail in found.items() if len(rail.rows)]
    limit = int(in_hundredths(state.total or 0))
    spare = [place for place in places if state.total and _can_do_without(state, place)]
    for optional in (set(spare) - set(standing), set(spare)):
        rails = [replace(found[place], is_optional=place in optional) for place in places]
        if (picks := outfits.best_outfit(rails, limit)) is not None:
            break
    else:
        return Dressed({}, cost=outfits.least_cost(rails) / 100)
    worn = [number for number, pick in enumerate(picks) if pick != LEFT_OUT]
    proposed = {number: rails[number].rows[picks[number]] for number in worn}
    others = [outfits.alternatives(rails, picks, number, limit) for number in worn]
    # A piece that was asked about has the spare places.
    named = next((at for at, number in enumerate(worn) if focused and places[number] == state.focus), None)
    lengths = _shared_out([1 + len(rows) for rows in others], named)
    rows, taken = {}, np.array(list(proposed.values()), int)
    for number, rest, length in zip(worn, others, lengths, strict=True):
        rows[places[number]] = np.append(proposed[number], rest[~np.isin(rest, taken)][: length - 1])
        taken = np.concatenate([taken, rows[places[number]]])
    prices = [searches[place].filtered.prices[shown[0]] for place, shown in rows.items()]
    cost = int(in_hundredths(np.array(prices)).sum()) / 100 if all(price > 0 for price in prices) else None
    return Dressed(rows, tuple(place for place in places if place not in rows), cost)


def _still_stands(row: int, earlier: Item, search: Search) -> bool:
    """It meets whatever has been asked of its piece since."""

    def leanings(item: Item) -> tuple[object, ...]:
        hopes = {want for want in (*item.wants, *item.exclusions) if want.soft and not want.guessed}
        return hopes, item.sort, item.like, item.values("kind")

    return earlier == search.item or (
        bool(search.filtered.matching[row]) and leanings(earlier) == leanings(search.item)
    )


def _rail(index: Index, state: State, search: Search, fit: Fit, standing: int | None) -> Rail:
    item, filtered = search.item, search.filtered
    priced = filtered.prices > 0
    possible = filtered.survivors & (priced if state.total else True)
    tiers = (filtered.matching & fit.sound & priced, filtered.matching & fit.sound, filtered.matching, possible)
    allowed = next((rows for tier in tiers if len(rows := np.flatnonzero(tier & possible))), np.empty(0, int))
    scores = fit.scores.astype(float)
    if len(search.ranked):
        own = search.ranked.scores - search.ranked.parts.get("fit", 0)
        scores[search.ranked.rows] += _SEARCH_SCORE * (own - own.min())
    if state.total and state.look:
        # Far below its share of the total, a product is unlikely to be what was had in mind.
        modest = _MODEST_SHARE * state.total / len(state.look.places)
        scores[allowed] -= 2 * np.clip(np.log(modest / filtered.prices[allowed]), 0, 1)
    rows = allowed[best(scores[allowed], _BEST)]
    if state.total:
        # The cheapest of all, and the best buys.
        prices = filtered.prices[allowed]
        value = scores[allowed] - 4 * np.log(prices)
        rows = np.union1d(rows, allowed[np.union1d(best(-prices, _CHEAPEST), best(value, _CHEAPEST))])
    taken = [row for row in index.rows_of([item.pin or "", item.chosen or ""]) if filtered.firm[row]]
    taken = [row for row in taken if (priced[row] or not state.total) and (item.pin or filtered.matching[row])]
    for row, bonus in [*((row, _TAKEN) for row in taken[:1]), (standing, _STANDING)]:
        if row is not None:
            rows, scores[row] = np.union1d(rows, [row]), scores[row] + bonus
    view, rows = offered(index, item), rows.astype(int)
    costs = in_hundredths(filtered.prices[rows]) * bool(state.total)
    kind = next(iter(item.values("kind", firm=True)), "")
    return Rail(kind, rows, scores[rows], costs, [color_of(view, row) for row in rows.tolist()])


def _can_do_without(state: State, place: int) -> bool:
    """Only what the copilot proposed, and the look does not depend on."""
    item, look = state.items[place], state.look
    if not look or not item.reason or item.chosen or item.pin:
        return False
    if look.outfit:
        return not any(map(is_essential, item.values("kind", firm=True)))
    return place not in look.places[:_MAIN_IDEAS]


def _shared_out(counts: list[int], leading: int | None) -> list[int]:
    """How many to show of each: one of each in turn, but a leading piece has the spare places."""
    lengths = [min(count, 1) for count in counts]
    for most in (2 if len(counts) < 3 else 1, LIST_LENGTH):
        for _ in range(LIST_LENGTH):
            for place, count in enumerate(counts):
                reach = count if leading in (None, place) else min(count, most)
                lengths[place] += lengths[place] < reach and sum(lengths) < LIST_LENGTH
    return lengths
