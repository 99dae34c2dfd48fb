"""Which of the ranked products to show. A person and the challenge's script want different things."""

import numpy as np

from copilot.challenge import shortlist
from copilot.challenge.script_evidence import RANGE, Belief
from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.memory import history
from copilot.memory.conversation import Conversation
from copilot.memory.reducer import is_shrug
from copilot.records.patch import Patch
from copilot.records.state import State
from copilot.search import ordering
from copilot.search.filters import Filtered
from copilot.search.pricing import is_limited
from copilot.search.ranking import Ranking
from copilot.search.routes import spans_kinds
from copilot.settings import LIST_LENGTH

KEPT_AFTER_SHRUG = 2
# Without the script to go by, assume that the next answer will split the candidates this many ways.
_ASSUMED_SPLIT = 4
_CLEAR_LEAD = 3.0
_VARIETY_REACH = 600


def available(
    index: Index, chat: Conversation, patch: Patch, state: State, filtered: Filtered, belief: Belief | None
) -> np.ndarray:
    """False for rows that may not be shown on this turn because they have been shown before."""
    allowed = np.ones(len(index), bool)
    if chat.settings.policy == "agent":
        allowed[_proven_misses(index, chat, patch, state, belief)] = False
        return allowed
    shrug = is_shrug(patch, chat.latest.state, state)
    if shrug or patch.command in ("more", "reject"):
        allowed[index.rows_of(history.seen_in_this_search(chat.searches))] = False
    if shrug:
        allowed[index.rows_of(chat.latest.product_ids[:KEPT_AFTER_SHRUG])] = True
        allowed |= np.count_nonzero(filtered.survivors & allowed) < LIST_LENGTH
    if state.like:
        allowed[index.rows_of([state.like])] = False
    return allowed


def _proven_misses(index: Index, chat: Conversation, patch: Patch, state: State, belief: Belief | None) -> np.ndarray:
    fresh_start = patch.retract or history.changed_mind(chat.latest.state, state)
    seen = index.rows_of([] if fresh_start else history.seen_since_change_of_mind(chat.searches))
    # What was shown before a change of mind is not a proven miss, however the change was worded.
    return seen[~np.isin(seen, belief.rows[belief.evidence > RANGE / 2])] if belief else seen


def choose_list(index: Index, ranking: Ranking) -> np.ndarray:
    rows, state, filtered = ranking.rows, ranking.state, ranking.filtered
    if state.sort != "relevance" and (matching := filtered.matching[rows]).any():
        ordered = rows[matching][best(ordering.sort_key(index, state.sort, rows[matching]), LIST_LENGTH)]
        rows = np.concatenate([ordered, rows[~matching]])
    elif not ranking.scripted:
        browsing = ordering.ACROSS_KINDS if spans_kinds(state) else ordering.WITHIN_A_KIND
        variety = browsing if state.intent == "browsing" else ordering.WHEN_BUYING
        rows = ordering.varied(index, rows[:_VARIETY_REACH], ranking.scores[:_VARIETY_REACH], LIST_LENGTH, variety)
    rows = rows[:LIST_LENGTH]
    if is_limited(state.budget):
        rows = ordering.priced_first(index, rows)
    pinned = index.row_of(state.pin) if state.pin else None
    if pinned is not None and filtered.firm[pinned]:
        rows = np.concatenate([[pinned], rows[rows != pinned]])[:LIST_LENGTH]
    return rows


def has_clear_leader(index: Index, ranking: Ranking, rows: np.ndarray) -> bool:
    state, filtered = ranking.state, ranking.filtered
    if not len(rows) or index.ids[rows[0]] == state.pin:
        return bool(len(rows))
    if state.intent != "buying" or filtered.relaxed or not filtered.matching[rows[0]] or rows[0] != ranking.rows[0]:
        return False
    return len(ranking.rows) == 1 or bool(ranking.scores[0] - ranking.scores[1] >= _CLEAR_LEAD)


def script_questions(ranking: Ranking, belief: Belief) -> dict[str, float]:
    """For each attribute, the chance that its answer tells the wanted product from another drawn the same way."""
    chances = _chances(ranking)
    answers = _by_rank(ranking, belief, np.array(list(belief.answers.values())))
    alike = answers[:, :, None] == answers[:, None, :]
    return dict(zip(belief.answers, (1 - alike @ chances @ chances).tolist(), strict=True))


def shortlist_length(ranking: Ranking, asked: str | None, turn: int) -> int:
    chances, belief = _chances(ranking), ranking.belief
    if not len(chances):
        return 0
    if belief is None:
        return shortlist.best_length(chances, np.arange(len(chances)) % _ASSUMED_SPLIT, turn)
    if chances @ _by_rank(ranking, belief, belief.counts_now) < 0.01:
        return LIST_LENGTH  # No hit can count before the change of mind, so a full list costs nothing.
    groups = _by_rank(ranking, belief, belief.answers[asked]) if asked in belief.answers else np.zeros(len(chances))
    return shortlist.best_length(chances, groups, turn)


def _chances(ranking: Ranking) -> np.ndarray:
    weights = np.exp(ranking.scores - ranking.scores[:1])
    return (weights / weights.sum())[: shortlist.HORIZON]


def _by_rank(ranking: Ranking, belief: Belief, values: np.ndarray) -> np.ndarray:
    """A value of the belief's for each of the leading rows; 0 where it has none."""
    rows, order = ranking.rows[: shortlist.HORIZON], np.argsort(belief.rows)
    places = order[np.minimum(belief.rows.searchsorted(rows, sorter=order), len(order) - 1)]
    return np.where(belief.rows[places] == rows, values[..., places], 0)
