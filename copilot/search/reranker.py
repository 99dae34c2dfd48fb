"""Scores the fused pool. Any function of the same shape can replace `rerank`."""

from collections.abc import Callable

import numpy as np

from copilot.index.catalog_index import Index
from copilot.records.candidates import Candidates
from copilot.records.state import Item
from copilot.search import signals
from copilot.search.pricing import price_fit
from copilot.settings import Settings

KEYWORDS = 0.7
FUSION = 0.5
# A short request should be met in full, so this outweighs the prior. It fades, since no listing spells out a long one.
MATCHES_EVERYTHING, RIGHT_KIND = 5.0, 4.0
_SHORT_REQUEST = 3
SEMANTIC = 10.0
POPULARITY, FULL_LISTING = 0.15, 3.0
# Ratings beyond this many add nothing, which bounds the prior.
_MOST_RATINGS = 20_000


# Returns each named part of the score, for every candidate.
Reranker = Callable[[Index, Item, Settings, Candidates], dict[str, np.ndarray]]


def popularity_prior(index: Index) -> np.ndarray:
    """People buy what others have rated, and what its listing describes."""
    ratings = np.log1p(np.minimum(index.rating_counts, _MOST_RATINGS))
    described = np.minimum(index.arrays["text_lengths"] / 100, 1)
    return (POPULARITY * ratings + FULL_LISTING * described).astype(np.float32)


def rerank(index: Index, item: Item, settings: Settings, pool: Candidates) -> dict[str, np.ndarray]:
    rows = pool.rows
    facets = signals.constraint_evidence(index, list(item.wants), rows) + signals.leanings(index, item, rows)
    facets += pool.columns.get("withdrawn", 0)
    brevity = _SHORT_REQUEST / max(len(item.wants), _SHORT_REQUEST)
    facets += RIGHT_KIND * brevity * signals.right_kind(index, item, rows, doubt=brevity**2)
    facets += MATCHES_EVERYTHING * brevity**2 * pool.matching
    parts = {
        "keywords": KEYWORDS * pool.bm25,
        "fusion": FUSION * pool.fusion,
        "facets": facets,
        "price": price_fit(item, index.prices[rows]),
    }
    if settings.phrase_evidence:
        parts["phrases"] = signals.phrase_evidence(index, item.wants, rows)
    if pool.cosine is not None:
        parts["meaning"] = SEMANTIC * pool.cosine
    if item.like:
        parts["likeness"] = signals.likeness(index, item, rows)
    return parts
