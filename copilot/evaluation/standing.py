"""Where the target stood in a search, and which stage lost it. The core reports every row and is told nothing."""

import numpy as np

from copilot.base.text import quoted
from copilot.evaluation.labels import counted
from copilot.evaluation.records import Standing, Transcript
from copilot.records.candidates import NOT_SHOWN_BEFORE, Candidates
from copilot.records.turn import Turn
from copilot.settings import LIST_LENGTH

FAILED = Standing(None, "Error", "The agent failed, so it showed nothing.")
_UNSEARCHED = Standing(None, "Understanding", "The message was not read as a request, so no search was made.")


class Tracker:
    """Follows one target through a conversation."""

    def __init__(self, target_id: str, row: int) -> None:
        self._target_id, self._row = target_id, row
        self._by_list: dict[tuple[str, ...], Standing] = {}

    def after(self, turn: Turn, ranked: Candidates | None) -> Standing:
        """Thanks or an undo shows an earlier list without a search, so the target stands where it stood then."""
        if ranked is None and turn.product_ids and turn.product_ids in self._by_list:
            return self._by_list[turn.product_ids]
        standing = self._by_list[turn.product_ids] = locate(self._target_id, self._row, turn, ranked)
        return standing


def locate(target_id: str, row: int, turn: Turn, ranked: Candidates | None) -> Standing:
    shown = turn.product_ids
    if target_id in shown:
        return Standing(shown.index(target_id) + 1)
    if ranked is None:
        return _UNSEARCHED
    if (places := np.flatnonzero(ranked.rows == row)).size:
        return _outranked(int(places[0]) + 1, len(shown), len(ranked))
    stopped_by = [name for name, passes in ranked.passes.items() if not passes[row]]
    if failed := [name for name in stopped_by if name != NOT_SHOWN_BEFORE]:
        filters = "filter" if len(failed) == 1 else "filters"
        return Standing(None, "Filters", f"The {filters} {quoted(failed)} ruled it out before any ranking.")
    if stopped_by:
        return Standing(None, "Shown before", "It was held back because it had already been shown.")
    depth = max((route.found for route in ranked.routes), default=0)
    return Standing(None, "Routes", f"No filter ruled it out, but no route had it among its best {depth:,}.")


def deciding_turn(transcript: Transcript) -> int:
    """The turn from which the target stood as it did at the end."""
    last = transcript.steps[-1].standing
    return 1 + max((turn for turn, step in enumerate(transcript.steps, 1) if step.standing != last), default=0)


def verdict(transcript: Transcript) -> str:
    """How the session ended, in plain words."""
    outcome, last = transcript.outcome, transcript.steps[-1].standing
    standings = list(enumerate((step.standing for step in transcript.steps), 1))
    if outcome.hit:
        ending = f"Found on turn {outcome.hit_turn}, at number {outcome.rank} in the list."
    else:
        since = deciding_turn(transcript)
        when = f"On turn {since}" if since == len(standings) else f"From turn {since} on"
        ending = f"Not found in {counted(len(standings), 'turn')}. {when}, {last.reason[:1].lower()}{last.reason[1:]}"
    if early := [turn for turn, standing in standings[: transcript.first_counting_turn - 1] if not standing.lost_at]:
        return f"{ending} It was shown on turn {early[0]}, but a hit before the change of mind does not count."
    rank, turn = min(((standing.rank, turn) for turn, standing in standings if standing.rank), default=(None, 0))
    return ending if outcome.hit or rank == last.rank else f"{ending} It came closest on turn {turn}, at number {rank}."


def _outranked(rank: int, shown: int, candidates: int) -> Standing:
    if rank <= shown:
        reason = f"It ranked number {rank}, but lost its place when the list was ordered for variety or price."
        return Standing(rank, "Final order", reason)
    if rank <= LIST_LENGTH:
        return Standing(rank, "Shortlist", f"It ranked number {rank}, but the list was cut to {shown}.")
    return Standing(rank, "Ranking", f"It was a candidate, but ranked only number {rank} of {candidates:,}.")
