"""The ways of finding candidates, and reciprocal rank fusion."""

import numpy as np

from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.records.candidates import Candidates
from copilot.records.state import Item
from copilot.records.trace import Route
from copilot.search.filters import Filtered
from copilot.search.ordering import sort_key
from copilot.search.query import Query
from copilot.search.weights import weighted
from copilot.settings import Settings

ROUTE_DEPTH = 200
RRF_OFFSET = 60
_MOST_OF_ONE_KIND = 15
_BROAD_KINDS = ("clothing", "accessories", "jewelry")


def found_by(name: str, query: str, weight: float, rows: np.ndarray) -> Candidates:
    return Candidates(rows, routes=(Route(name, query, weight, len(rows)),))


def keyword_routes(
    index: Index, item: Item, settings: Settings, filtered: Filtered, query: Query, survivors: Candidates
) -> list[Candidates]:
    """Both read the same columns: precision looks for the matches, and diversity for all that was hoped or implied."""
    found, weight, rows = [], precision_weight(item, len(filtered.held)), survivors.rows
    text = " ".join(query.words)
    if settings.precision_route:
        scores = weighted("precision_route", survivors.columns, len(rows))
        found.append(found_by("precision", text, weight, rows[best(scores, ROUTE_DEPTH)]))
    if settings.diversity_route:
        scores = weighted("diversity_route", survivors.columns, len(rows))
        if spans_kinds(item) or not settings.precision_route:
            # Matches are shown first, so only they can bring variety.
            scores += np.ptp(scores) * survivors.matching if len(rows) else 0
        chosen = _spread_over_kinds(index, rows, scores) if spans_kinds(item) else rows[best(scores, ROUTE_DEPTH)]
        found.append(found_by("diversity", text, 1 - weight, chosen))
    if item.sort != "relevance":
        matching = rows[survivors.matching]
        leading = matching[best(sort_key(index, item.sort, matching, filtered.prices), ROUTE_DEPTH)]
        found.append(found_by("requested order", "", 0.01, leading))
    return found


def spans_kinds(item: Item) -> bool:
    """Browsing with no one kind of product in view, nor a word that may name one."""
    kinds = item.values("kind")
    named = kinds[0] not in _BROAD_KINDS if len(kinds) == 1 else not kinds and bool(item.values("word", firm=True))
    is_hinted = bool(kinds) and not item.values("kind", firm=True)
    return item.intent == "browsing" and not item.like and not named and not is_hinted


def precision_weight(item: Item, constraints: int) -> float:
    """Starts low when browsing and moves to precision as constraints pile up."""
    return min(0.85, (0.45 if item.intent == "buying" else 0.25) + 0.1 * constraints)


def _spread_over_kinds(index: Index, rows: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The best rows, with no more than a few of any one kind."""
    leading = rows[best(scores, 15 * ROUTE_DEPTH)]
    kinds = index.kind_numbers[leading]
    order = np.argsort(kinds, kind="stable")
    place_in_kind = np.empty(len(leading), int)
    place_in_kind[order] = np.arange(len(leading)) - kinds[order].searchsorted(kinds[order])
    return leading[np.argsort(place_in_kind >= _MOST_OF_ONE_KIND, kind="stable")[:ROUTE_DEPTH]]


def fuse(found: list[Candidates]) -> Candidates:
    """Every row found, and the sum of weight / (60 + rank) over the routes, scaled so that first in all is 1."""
    routes = tuple(route for one in found for route in one.routes)
    rows = np.concatenate([np.empty(0, int), *(one.rows for one in found)])
    shares = [route.weight * (RRF_OFFSET + 1) / (RRF_OFFSET + 1 + np.arange(route.found)) for route in routes]
    pool, places = np.unique(rows, return_inverse=True)
    total = sum(route.weight for route in routes) or 1.0
    fusion = np.bincount(places, np.concatenate([np.empty(0), *shares]), len(pool)) / total
    return Candidates(pool, {"fusion": fusion}, routes=routes)
