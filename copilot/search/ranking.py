"""One search: routes over the survivors of the filters, fusion, then reranking."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.memory.labels import search_text
from copilot.models.embeddings import SemanticIndex
from copilot.records.candidates import NOT_SHOWN_BEFORE, Candidates
from copilot.records.state import Item
from copilot.search import profile, routes, signals
from copilot.search.filters import Filtered
from copilot.search.query import query_for
from copilot.search.reranker import KEYWORDS, Reranker, popularity_prior
from copilot.search.routes import ROUTE_DEPTH
from copilot.settings import Settings

_SEMANTIC_ROUTE_WEIGHT = 0.3
# Where other evidence accounts for all that was asked, the search's own signals would only count the same words twice.
_LEFT_TO_OWN_SIGNALS = 0.02


@dataclass(frozen=True)
class Evidence:
    """What a policy knows of the products that the search does not."""

    name: str
    about: str
    rows: np.ndarray
    log_odds: np.ndarray
    # For every row of the catalog, in place of the search's own.
    prior: np.ndarray
    # It accounts for the whole conversation.
    decisive: bool


@dataclass(frozen=True)
class Guidance:
    """A policy's part in one search."""

    # False for rows that may not be shown again.
    available: np.ndarray
    evidence: Evidence | None = None
    # What the shopper took back may still break ties.
    heeds_withdrawn: bool = False

    @property
    def decisive(self) -> bool:
        return self.evidence is not None and self.evidence.decisive


class Ranker:
    def __init__(self, index: Index, reranker: Reranker) -> None:
        self._index, self._reranker = index, reranker
        self._prior = popularity_prior(index)
        self.semantic: SemanticIndex | None = None

    def rank(
        self, item: Item, settings: Settings, filtered: Filtered, guidance: Guidance, tags: tuple[str, ...]
    ) -> Candidates:
        """Best first."""
        pool = self._retrieve(item, settings, filtered, guidance)
        scale = _LEFT_TO_OWN_SIGNALS if guidance.decisive else 1.0
        parts = {name: scale * part for name, part in self._reranker(self._index, item, settings, pool).items()}
        ranked = pool.with_parts(parts | self._priors(pool.rows, guidance.evidence, settings)).best_first()
        return self._with_profile(ranked, tags, scale) if tags and settings.profile else ranked

    def _retrieve(self, item: Item, settings: Settings, filtered: Filtered, guidance: Guidance) -> Candidates:
        index, available = self._index, guidance.available
        rows = np.flatnonzero(filtered.survivors & available)
        bm25 = index.keywords.scores(query_for(index, item, item.wants), settings.keyword_engine)
        base = settings.popularity * self._prior.take(rows) + KEYWORDS * bm25.take(rows)
        found = routes.keyword_routes(index, item, settings, filtered, rows, base)
        text = search_text(item)
        semantic = self.semantic if settings.semantic and text else None
        if semantic:
            nearest = rows[best(semantic.similarities(text, rows), ROUTE_DEPTH)]
            found.append(routes.found_by("semantic", text, _SEMANTIC_ROUTE_WEIGHT, nearest))
        if guidance.evidence:
            found.append(_evidence_route(guidance.evidence, filtered.firm & available, settings))
        pool = routes.fuse(found)
        pool = pool.with_columns(bm25=bm25[pool.rows], matching=filtered.matching[pool.rows])
        if semantic:
            pool = pool.with_columns(cosine=semantic.similarities(text, pool.rows))
        if guidance.heeds_withdrawn:
            pool = pool.with_columns(withdrawn=signals.withdrawn_evidence(index, item, pool.rows))
        return replace(pool, passes=filtered.passes | ({} if available.all() else {NOT_SHOWN_BEFORE: available}))

    def _priors(self, rows: np.ndarray, evidence: Evidence | None, settings: Settings) -> dict[str, np.ndarray]:
        parts = {"popularity": (evidence.prior if evidence else self._prior)[rows]} if settings.popularity else {}
        if evidence:
            by_row = np.zeros(len(self._index), np.float32)
            by_row[evidence.rows] = evidence.log_odds
            parts[evidence.name] = by_row[rows]
        return parts

    def _with_profile(self, ranked: Candidates, tags: tuple[str, ...], scale: float) -> Candidates:
        fit, reach = np.zeros(len(ranked)), slice(profile.REACH)
        fit[reach] = scale * profile.profile_fit(self._index, tags, ranked.rows[reach])
        ranked = ranked.with_parts({"profile": fit})
        order = np.argsort(-ranked.scores, kind="stable")
        return ranked.take(order).with_columns(raised_by_profile=order > np.arange(len(order)))


def reordered(ranked: Candidates, leading: Sequence[int], *, by: str) -> Candidates:
    """The leading products trade scores, so the change shows in the trace as one more part."""
    moved = ranked.take(np.concatenate([leading, np.arange(len(leading), len(ranked))]).astype(int))
    return moved.with_parts({by: ranked.scores - moved.scores})


def _evidence_route(evidence: Evidence, allowed: np.ndarray, settings: Settings) -> Candidates:
    """Its candidates answer only to the budget and exclusions: a quoted fact may have been misread."""
    kept = allowed[evidence.rows]
    rows = evidence.rows[kept]
    scores = evidence.log_odds[kept] + settings.popularity * evidence.prior[rows]
    return routes.found_by(evidence.name, evidence.about, 1.0, rows[best(scores, ROUTE_DEPTH)])
