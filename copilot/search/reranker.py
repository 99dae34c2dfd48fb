"""Scores the fused pool. Any function of the same shape can replace `rerank`."""

from collections.abc import Callable

import numpy as np

from copilot.index.catalog_index import Index
from copilot.records.candidates import Candidates
from copilot.records.state import Item
from copilot.search.weights import shipped
from copilot.settings import Settings

# Returns each named part of the score, for every candidate.
Reranker = Callable[[Index, Item, Settings, Candidates], dict[str, np.ndarray]]


def rerank(index: Index, item: Item, settings: Settings, pool: Candidates) -> dict[str, np.ndarray]:
    """The pool's features times their fitted weights. The search adds popularity to any reranker's parts."""
    parts = shipped(encoder=pool.cosine is not None).parts(pool)
    parts.pop("popularity", None)
    return parts
