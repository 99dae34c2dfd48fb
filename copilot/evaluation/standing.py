"""Where the target stood in a search, and which stage lost it. The core reports every row and is told nothing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from copilot.base.text import quoted
from copilot.evaluation.labels import counted
from copilot.evaluation.records import Standing, Transcript
from copilot.memory.labels import SORT_LABELS
from copilot.records.candidates import BEST_SUITED, NOT_SHOWN_BEFORE, Candidates
from copilot.records.turn import Turn
from copilot.settings import LIST_LENGTH

RowOf = Callable[[str], int | None]

FAILED = Standing(None, "Error", "The agent failed, so it showed nothing.")
_UNSEARCHED = Standing(None, "Understanding", "The message was not read as a request, so no search was made.")


class Tracker:
    """Follows one target through a conversation."""

    def __init__(self, target_id: str, row_of: RowOf) -> None:
        self._target_id, self._row_of = target_id, row_of
        self._by_list: dict[tuple[str, ...], Standing] = {}

    def after(self, turn: Turn, ranked: Candidates | None) -> Standing:
        """Thanks or an undo shows an earlier list without a search, so the target stands where it stood then."""
        if ranked is None and turn.product_ids and turn.product_ids in self._by_list:
            return self._by_list[turn.product_ids]
        standing = self._by_list[turn.product_ids] = locate(self._target_id, self._row_of, turn, ranked)
        return standing


def listed(turn: Turn) -> list[str]:
    """The products shown, then those that a shortlist kept back. Every rank counts along this list, and on past it."""
    kept_back = (product.product_id for product in turn.trace.top if len(turn.shelves) == 1)
    return list(dict.fromkeys([*turn.product_ids, *kept_back]))


def locate(target_id: str, row_of: RowOf, turn: Turn, ranked: Candidates | None) -> Standing:
    order, shown, row = listed(turn), len(turn.product_ids), row_of(target_id)
    if target_id in turn.product_ids:
        return Standing(order.index(target_id) + 1)
    if ranked is None or row is None:
        return _UNSEARCHED
    if target_id in order:
        rank = order.index(target_id) + 1
        standing = Standing(rank, "Shortlist", f"It ranked number {rank}, but the list was cut to {shown}.")
    elif (places := np.flatnonzero(ranked.rows == row)).size:
        standing = _outranked(int(places[0]), [row_of(name) for name in order], turn, ranked)
    else:
        standing = _not_retrieved(row, ranked)
    return replace(standing, parts=parts_of(row, ranked))


def parts_of(row: int | None, ranked: Candidates) -> dict[str, float]:
    """Empty for a product that was never scored."""
    places = np.flatnonzero(ranked.rows == row)
    return {name: round(float(part[places[0]]), 3) for name, part in ranked.parts.items()} if places.size else {}


def deciding_turn(transcript: Transcript) -> int:
    """Of the last turns, on which one stage lost the target: the closest call, or the first if it had no rank."""
    standings = [step.standing for step in transcript.steps]
    names = {stage.name for step in transcript.steps for stage in step.turn.trace.stages}
    failed = [{name for name in names if quoted([name]) in standing.reason} for standing in standings]
    start = len(standings)
    while start > 1 and standings[start - 2].lost_at == standings[-1].lost_at:
        # A filter that was lifted later decided nothing.
        if failed[-1] and not failed[-1] & failed[start - 2]:
            break
        start -= 1
    turns = range(start, len(standings) + 1)
    counting = [turn for turn in turns if turn >= transcript.first_counting_turn] or turns
    return min(counting, key=lambda turn: standings[turn - 1].rank or 0) if standings[-1].rank else start


def verdict(transcript: Transcript) -> str:
    """How the session ended, in plain words."""
    outcome, standings = transcript.outcome, [step.standing for step in transcript.steps]
    if outcome.hit:
        ending = f"Found on turn {outcome.hit_turn}, at number {outcome.rank} in the list."
    else:
        turn = deciding_turn(transcript)
        reason = standings[turn - 1].reason
        lasted = turn < len(standings) and all(later.reason == reason for later in standings[turn:])
        when = f"From turn {turn} on" if lasted else f"On turn {turn}"
        ending = f"Not found in {counted(len(standings), 'turn')}. {when}, {reason[:1].lower()}{reason[1:]}"
    before_it_counts = enumerate(standings[: transcript.first_counting_turn - 1], 1)
    if early := [turn for turn, standing in before_it_counts if not standing.lost_at]:
        return f"{ending} It was shown on turn {early[0]}, but a hit before the change of mind does not count."
    return ending


def _outranked(place: int, listed_rows: list[int | None], turn: Turn, ranked: Candidates) -> Standing:
    """`place` is by score alone, from 0. The rank that is told counts the list first."""
    unlisted = ~np.isin(ranked.rows, [row for row in listed_rows if row is not None])
    rank = len(listed_rows) + int(unlisted[: place + 1].sum())
    is_near_miss = "matching" in ranked.columns and not ranked.matching[place]
    if turn.item.sort != "relevance" and not is_near_miss:
        cause = f"the list was ordered {SORT_LABELS[turn.item.sort]}"
    elif place >= LIST_LENGTH:
        total = len(listed_rows) + int(unlisted.sum())
        return Standing(rank, "Ranking", f"It was a candidate, but ranked only number {rank} of {total:,}.")
    elif len(turn.shelves) > 1:
        cause = f"{len(turn.shelves)} items shared the list"
    elif is_near_miss:
        cause = "its listing does not confirm all that was asked, so it gave way to others"
    else:
        cause = "it gave way when the list was ordered for variety or price"
    return Standing(rank, "Final order", f"It was a candidate, but {cause}, which left it at number {rank}.")


def _not_retrieved(row: int, ranked: Candidates) -> Standing:
    stopped_by = [name for name, passes in ranked.passes.items() if not passes[row]]
    if failed := [name for name in stopped_by if name not in (NOT_SHOWN_BEFORE, BEST_SUITED)]:
        filters = "filter" if len(failed) == 1 else "filters"
        return Standing(None, "Filters", f"The {filters} {quoted(failed)} ruled it out before any ranking.")
    if stopped_by == [BEST_SUITED]:
        return Standing(None, "Routes", "No filter ruled it out, but it was not among those that best suit the look.")
    if stopped_by:
        return Standing(None, "Shown before", "It was held back because it had already been shown.")
    depth = max((route.found for route in ranked.routes), default=0)
    return Standing(None, "Routes", f"No filter ruled it out, but no route had it among its best {depth:,}.")
