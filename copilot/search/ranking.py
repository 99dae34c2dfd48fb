"""One search: a pool of candidates, their scores, and the chance that each is the one wanted."""

from collections.abc import Sequence

import numpy as np

from copilot.index.catalog_index import Index
from copilot.models.embeddings import SemanticIndex
from copilot.records.candidates import Candidates
from copilot.records.state import Item
from copilot.search import profile
from copilot.search.filters import Filtered
from copilot.search.guidance import Evidence, Guidance
from copilot.search.reranker import Reranker, rerank
from copilot.search.retrieval import Retriever
from copilot.search.weights import Calibration, Weights, shipped, table
from copilot.settings import Settings

Parts = dict[str, np.ndarray]


class Ranker:
    def __init__(self, index: Index, reranker: Reranker) -> None:
        self._index, self._reranker, self._retriever = index, reranker, Retriever(index)
        self.semantic: SemanticIndex | None = None
        # In place of the shipped ones, while they are being fitted.
        self.weights: Weights | None = None

    def rank(
        self, item: Item, settings: Settings, filtered: Filtered, guidance: Guidance, tags: tuple[str, ...]
    ) -> Candidates:
        """Best first. A custom reranker decides the order, but the chances always come from the fitted weights."""
        pool = self._retriever.pool(item, settings, filtered, guidance, self.semantic if settings.semantic else None)
        weights, evidence = self.weights or shipped(encoder=pool.cosine is not None), guidance.evidence
        # Where evidence accounts for all that was asked, the search's own signals would count the same words twice.
        scale = table("agent")["left_to_own_signals"] if guidance.decisive else 1.0
        parts = weights.parts(pool)
        priors = {"popularity": parts.pop("popularity")} if "popularity" in parts else {}
        if settings.popularity and guidance.prior is not None:
            priors["popularity"] = guidance.prior[pool.rows]
        priors |= self._from_evidence(pool.rows, evidence) if evidence else {}
        ranked = pool.with_parts(_scaled(parts, scale) | priors)
        # Evidence is in log odds already.
        calibration = Calibration() if evidence else weights.calibration
        chances = calibration.chances(ranked.scores)
        pool = pool.with_columns(chance=chances, clear_leader=chances >= calibration.clear)
        if self._reranker is not rerank:
            parts = self._reranker(self._index, item, settings, pool)
        ranked = pool.with_parts(_scaled(parts, scale) | priors).best_first()
        return self._with_profile(ranked, tags, scale) if tags and settings.profile else ranked

    def _from_evidence(self, rows: np.ndarray, evidence: Evidence) -> Parts:
        by_row = np.zeros(len(self._index), np.float32)
        by_row[evidence.rows] = evidence.log_odds
        return {evidence.name: by_row[rows]}

    def _with_profile(self, ranked: Candidates, tags: tuple[str, ...], scale: float) -> Candidates:
        fit, reach = np.zeros(len(ranked)), slice(profile.REACH)
        fit[reach] = profile.profile_fit(self._index, tags, ranked.rows[reach])
        ranked = ranked.with_columns(profile=fit).with_parts({"profile": scale * table("set")["profile"] * fit})
        order = np.argsort(-ranked.scores, kind="stable")
        return ranked.take(order).with_columns(raised_by_profile=order > np.arange(len(order)))


def _scaled(parts: Parts, scale: float) -> Parts:
    return parts if scale == 1 else {name: scale * part for name, part in parts.items()}


def reordered(ranked: Candidates, leading: Sequence[int], *, by: str) -> Candidates:
    """The leading products trade scores, so the change shows in the trace as one more part."""
    moved = ranked.take(np.concatenate([leading, np.arange(len(leading), len(ranked))]).astype(int))
    return moved.with_parts({by: ranked.scores - moved.scores})
