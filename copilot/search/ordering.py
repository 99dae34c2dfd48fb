"""From scores to the list on show: variety when browsing, a requested order, priced before unpriced."""

from typing import NamedTuple

import numpy as np

from copilot.index.catalog_index import Index
from copilot.records.patch import Sort

# A rating counts as if it had this many middling ones beside it, so that one five-star vote does not lead.
_PRIOR_VOTES, _PRIOR_RATING = 10, 3.8


class Variety(NamedTuple):
    """What a product loses for each earlier pick with the same title, brand or kind."""

    title: float
    brand: float = 0.0
    kind: float = 0.0


WHEN_BUYING, WITHIN_A_KIND, ACROSS_KINDS = Variety(1.0), Variety(3.0, 0.15), Variety(3.0, 0.15, 2.0)


def varied(index: Index, rows: np.ndarray, scores: np.ndarray, count: int, variety: Variety) -> np.ndarray:
    """Picks one at a time, marking down whatever repeats an earlier pick."""
    titles, brands = index.arrays["title_hashes"][rows], index.arrays["brand_numbers"][rows]
    kinds, scores = index.facets.main_values("kind")[rows], scores.astype(float)
    picks = []
    for _ in range(min(count, len(rows))):
        pick = int(scores.argmax())
        picks.append(pick)
        scores -= variety.title * (titles == titles[pick]) + variety.kind * (kinds == kinds[pick])
        scores -= variety.brand * ((brands == brands[pick]) & (brands >= 0))
        scores[pick] = -np.inf
    return rows[picks]


def sort_key(index: Index, sort: Sort, rows: np.ndarray) -> np.ndarray:
    """Higher comes first; a product without the figure comes last."""
    votes, prices = index.rating_counts[rows], index.prices[rows]
    if sort == "rating":
        key = (index.ratings[rows] * votes + _PRIOR_RATING * _PRIOR_VOTES) / (
            votes + _PRIOR_VOTES
        ) + 0.01 * index.ratings[rows]
    else:
        key = votes if sort == "popularity" else prices if sort == "price_high" else -prices
    return np.nan_to_num(key, nan=-np.inf)


def priced_first(index: Index, rows: np.ndarray) -> np.ndarray:
    return rows[np.argsort(np.isnan(index.prices[rows]), kind="stable")]
