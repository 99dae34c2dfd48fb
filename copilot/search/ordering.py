"""From scores to the list on show: variety when browsing, and a requested order."""

from collections.abc import Mapping

import numpy as np

from copilot.index.catalog_index import Index
from copilot.records.patch import Sort

# A rating counts as if it had this many middling ones beside it, so that one five-star vote does not lead.
_PRIOR_VOTES, _PRIOR_RATING = 10, 3.8


def varied(index: Index, rows: np.ndarray, scores: np.ndarray, count: int, variety: Mapping[str, float]) -> np.ndarray:
    """Picks one at a time, marking down whatever shares a title, brand or kind with an earlier pick."""
    columns = {
        "title": index.arrays["title_hashes"],
        "brand": index.arrays["brand_numbers"],
        "kind": index.kind_numbers,
    }
    shared = [(penalty, columns[name].take(rows)) for name, penalty in variety.items()]
    scores, picks = scores.astype(float), []
    for _ in range(min(count, len(rows))):
        pick = int(scores.argmax())
        picks.append(pick)
        for penalty, values in shared:
            if values[pick] >= 0:
                scores[values == values[pick]] -= penalty
        scores[pick] = -np.inf
    return rows[picks]


def weighed_ratings(index: Index, rows: np.ndarray) -> np.ndarray:
    """Not a number where there is no rating."""
    votes = index.rating_counts[rows]
    return (index.ratings[rows] * votes + _PRIOR_RATING * _PRIOR_VOTES) / (votes + _PRIOR_VOTES)


def sort_key(index: Index, sort: Sort, rows: np.ndarray, prices: np.ndarray | None = None) -> np.ndarray:
    """Higher comes first; a product without the figure comes last. `prices` stand in for the index's."""
    if sort == "rating":
        key = weighed_ratings(index, rows) + 0.01 * index.ratings[rows]
    elif sort == "popularity":
        key = index.rating_counts[rows]
    else:
        key = (index.prices if prices is None else prices)[rows] * (1 if sort == "price_high" else -1)
    return np.nan_to_num(key, nan=-np.inf)
