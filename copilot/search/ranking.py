"""One search: routes over the survivors of the filters, fusion, then reranking."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from copilot.base.text import words
from copilot.challenge.script_evidence import Belief, ScriptEvidence
from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.memory.labels import search_text
from copilot.models.embeddings import SemanticIndex
from copilot.records.state import State
from copilot.search import profile, routes
from copilot.search.filters import Filtered
from copilot.search.query import query_for
from copilot.search.reranker import KEYWORDS, Pool, Reranker, popularity_prior
from copilot.search.routes import ROUTE_DEPTH, Found
from copilot.settings import Settings

_SEMANTIC_ROUTE_WEIGHT = 0.3
# Where the script accounts for all that was asked, the other signals would only count the same words twice.
_LEFT_TO_OTHER_SIGNALS = 0.02


@dataclass(frozen=True)
class Ranking:
    """A search and its pool, best first."""

    state: State
    filtered: Filtered
    available: np.ndarray
    belief: Belief | None
    # The script accounts for the whole conversation.
    scripted: bool
    routes: list[Found]
    rows: np.ndarray
    scores: np.ndarray
    parts: dict[str, np.ndarray]
    moved_by_profile: np.ndarray = field(default_factory=lambda: np.empty(0, int))

    def reordered(self, leading: Sequence[int], *, by: str) -> "Ranking":
        """The leading products trade scores, so the change shows in the trace as one more part."""
        order = np.concatenate([leading, np.arange(len(leading), len(self.rows))]).astype(int)
        moved = self.in_order(order)
        return replace(moved, scores=self.scores, parts=moved.parts | {by: self.scores - moved.scores})

    def in_order(self, order: np.ndarray) -> "Ranking":
        parts = {name: part[order] for name, part in self.parts.items()}
        return replace(self, rows=self.rows[order], scores=self.scores[order], parts=parts)


class Ranker:
    def __init__(self, index: Index, reranker: Reranker) -> None:
        self._index, self._reranker = index, reranker
        self._prior = popularity_prior(index)
        self.script = ScriptEvidence(index)
        self.semantic: SemanticIndex | None = None

    def rank(
        self,
        state: State,
        settings: Settings,
        filtered: Filtered,
        available: np.ndarray,
        belief: Belief | None,
        tags: tuple[str, ...],
    ) -> Ranking:
        """`available` is False for rows that may not be shown again."""
        index, rows = self._index, np.flatnonzero(filtered.survivors & available)
        bm25 = index.keywords.scores(query_for(index, state, state.wants), settings.keyword_engine)
        base = settings.popularity * self._prior.take(rows) + KEYWORDS * bm25.take(rows)
        found = routes.keyword_routes(index, state, settings, filtered, rows, base)
        text = search_text(state)
        semantic = self.semantic if settings.semantic and text else None
        if semantic:
            nearest = rows[best(semantic.similarities(text, rows), ROUTE_DEPTH)]
            found.append(Found("semantic", text, _SEMANTIC_ROUTE_WEIGHT, nearest))
        if belief:
            found.append(self._script_route(belief, filtered.firm & available, settings))
        pool, fusion = routes.fuse(found)
        cosine = semantic.similarities(text, pool) if semantic else None
        parts = self._reranker(index, state, settings, Pool(pool, fusion, bm25[pool], filtered.matching[pool], cosine))
        scripted = belief is not None and _is_explained(state, belief)
        scale = _LEFT_TO_OTHER_SIGNALS if scripted else 1.0
        parts = {name: scale * part for name, part in parts.items()} | self._priors(pool, belief, settings)
        scores = sum(parts.values(), np.zeros(len(pool)))
        ranking = Ranking(state, filtered, available, belief, scripted, found, pool, scores, parts)
        ranking = ranking.in_order(np.argsort(-scores, kind="stable"))
        return self._with_profile(ranking, tags, scale) if tags and settings.profile else ranking

    def _script_route(self, belief: Belief, allowed: np.ndarray, settings: Settings) -> Found:
        """Its candidates answer only to the budget and exclusions: the rules may have misread a quoted fact."""
        kept = allowed[belief.rows]
        rows = belief.rows[kept]
        scores = belief.evidence[kept] + settings.popularity * self.script.prior[rows]
        return Found("script", "the facts quoted so far", 1.0, rows[best(scores, ROUTE_DEPTH)])

    def _priors(self, pool: np.ndarray, belief: Belief | None, settings: Settings) -> dict[str, np.ndarray]:
        parts = {"popularity": (self.script.prior if belief else self._prior)[pool]} if settings.popularity else {}
        if belief:
            evidence = np.zeros(len(self._index), np.float32)
            evidence[belief.rows] = belief.evidence
            parts["script"] = evidence[pool]
        return parts

    def _with_profile(self, ranking: Ranking, tags: tuple[str, ...], scale: float) -> Ranking:
        fit, reach = np.zeros(len(ranking.rows)), slice(profile.REACH)
        fit[reach] = scale * profile.profile_fit(self._index, tags, ranking.rows[reach])
        ranking = replace(ranking, scores=ranking.scores + fit, parts=ranking.parts | {"profile": fit})
        order = np.argsort(-ranking.scores, kind="stable")
        raised = order[order > np.arange(len(order))]
        return replace(ranking.in_order(order), moved_by_profile=ranking.rows[raised])


def _is_explained(state: State, belief: Belief) -> bool:
    definite = (want for want in state.wants if want.attribute not in ("word", "budget", "size"))
    return all(belief.explained.issuperset(words(want.said)) for want in definite)
