"""What the ranker learns from: pools of candidates, with the products that were wanted marked."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from copilot import Copilot, CopilotError
from copilot.engine.reply import Reply
from copilot.evaluation.metrics import session_score
from copilot.evaluation.runner import play_session
from copilot.evaluation.sessions import Session
from copilot.evaluation.shoppers import shopper_for, usual_shopper
from copilot.search.features import FEATURES
from copilot.settings import LIST_LENGTH, Settings

NAMES = list(FEATURES)


@dataclass(frozen=True)
class Example:
    """One search."""

    # Candidates by features.
    table: np.ndarray
    # How much each candidate was wanted. All are 0 where the search lost the target.
    gains: np.ndarray
    fold: int
    # From people's ratings, rather than from a session with one target.
    rated: bool
    # A clear leader would have been announced: the shopper was buying, and no want had given way.
    may_lead: bool = True


@dataclass(frozen=True)
class RatedQuery:
    query: str
    # From 1 to 4, by product id. A product that nobody rated counts as 1.
    ratings: dict[str, int]

    def gains(self, ids: Sequence[str]) -> np.ndarray:
        return np.array([2.0 ** (self.ratings.get(name, 1) - 1) - 1 for name in ids])

    def ndcg(self, shown: Sequence[str]) -> float:
        discounts = 1 / np.log2(np.arange(LIST_LENGTH) + 2)
        found, ideal = self.gains(shown[:LIST_LENGTH]), np.sort(self.gains(list(self.ratings)))[::-1][:LIST_LENGTH]
        return float(found @ discounts[: len(found)] / (ideal @ discounts[: len(ideal)] or 1))


def read_rated(path: Path) -> list[RatedQuery]:
    try:
        rows = [json.loads(line) for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
        return [RatedQuery(row["query"], dict(row["ratings"])) for row in rows]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CopilotError(f"Each line of {path} must be JSON with a query and its ratings: {error!r}.") from error


def play(copilot: Copilot, session: Session, settings: Settings, fold: int) -> tuple[float, list[Example]]:
    """The session's score, and each search that followed something new and could have counted."""
    index, chat, replies = copilot.index, copilot.chat(session.user_profile, settings=settings), []
    (target,) = index.rows_of([session.target_id])
    shopper = shopper_for(usual_shopper([session]), session, index.product(target), 0)

    def say(message: str) -> Reply:
        replies.append(chat.say(message))
        return replies[-1]

    outcome = play_session(index, session, shopper, say).outcome
    if outcome.errors:
        raise CopilotError(f"The copilot failed in session {session.sample_id}.")
    return session_score(outcome), [
        Example(_table(reply), (reply.candidates.rows == target).astype(float), fold, False, _may_lead(reply))
        for reply in _with_news(replies[shopper.first_counting_turn - 1 :])
        if reply.candidates
    ]


def ask(copilot: Copilot, rated: RatedQuery, settings: Settings, fold: int) -> tuple[float, list[Example]]:
    """The first reply's nDCG@10, and its search."""
    reply = copilot.chat(settings=settings).say(rated.query)
    score = rated.ndcg([product.id for product in reply.products])
    if not reply.candidates:
        return score, []
    gains = rated.gains([copilot.index.ids[row] for row in reply.candidates.rows])
    return score, [Example(_table(reply), gains, fold, rated=True)]


def _may_lead(reply: Reply) -> bool:
    return reply.turn.item.intent == "buying" and not reply.turn.relaxed and reply.turn.match_count > 0


def _with_news(replies: Sequence[Reply]) -> Iterator[Reply]:
    seen = set()
    for reply in replies:
        if (search := (reply.turn.item.wants, reply.turn.item.exclusions, reply.turn.item.budget)) not in seen:
            seen.add(search)
            yield reply


def _table(reply: Reply) -> np.ndarray:
    assert reply.candidates
    table = np.zeros((len(reply.candidates), len(NAMES)), np.float32)
    for place, name in enumerate(NAMES):
        table[:, place] = reply.candidates.columns.get(name, 0)
    return table
