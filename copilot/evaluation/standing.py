"""Where the target stood in a search, and which stage lost it. The core reports every row and is told nothing."""

import numpy as np

from copilot.evaluation.records import Standing, Transcript
from copilot.settings import LIST_LENGTH
from copilot.text import joined
from copilot.turn import Funnel, Turn

FAILED = Standing(None, "Error", "The agent failed on this turn, so it showed nothing.")
_UNSEARCHED = Standing(None, "Understanding", "The message was not read as a request, so no search was made.")


def locate(target_id: str, row: int, turn: Turn, funnel: Funnel | None) -> Standing:
    shown = turn.product_ids
    if target_id in shown:
        return Standing(shown.index(target_id) + 1)
    if funnel is None:
        return _UNSEARCHED
    if (places := np.flatnonzero(funnel.ranked == row)).size:
        return _outranked(int(places[0]) + 1, len(shown), len(funnel.ranked))
    if failed := [f"“{name}”" for name, passes in funnel.filters.items() if not passes[row]]:
        filters = "filter" if len(failed) == 1 else "filters"
        return Standing(None, "Filters", f"The {filters} {joined(failed)} ruled it out before any ranking.")
    if row in funnel.held_back:
        return Standing(None, "Shown before", "It was held back because it had already been shown.")
    depth = max(map(len, funnel.routes.values()), default=0)
    return Standing(None, "Routes", f"No filter ruled it out, but no route had it among its best {depth:,}.")


def verdict(transcript: Transcript) -> str:
    """How the session ended, in plain words."""
    outcome, last = transcript.outcome, transcript.steps[-1].standing
    standings = list(enumerate((step.standing for step in transcript.steps), 1))
    if outcome.hit:
        ending = f"Found on turn {outcome.hit_turn}, at number {outcome.rank} in the list."
    else:
        ending = f"Lost at: {last.lost_at.lower()}. {last.reason}"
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
