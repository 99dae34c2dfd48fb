"""The ways of finding candidates, and reciprocal rank fusion."""

import numpy as np

from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.records.candidates import Candidates
from copilot.records.state import Item
from copilot.records.trace import Route
from copilot.search import signals
from copilot.search.filters import Filtered
from copilot.search.ordering import sort_key
from copilot.search.pricing import price_fit
from copilot.search.query import query_for
from copilot.settings import Settings

ROUTE_DEPTH = 300
RRF_OFFSET = 60
_MOST_OF_ONE_KIND = 25
_BROAD_KINDS = ("clothing", "accessories", "jewelry")


def found_by(name: str, query: str, weight: float, rows: np.ndarray) -> Candidates:
    return Candidates(rows, routes=(Route(name, query, weight, len(rows)),))


def keyword_routes(
    index: Index, item: Item, settings: Settings, filtered: Filtered, rows: np.ndarray, base: np.ndarray
) -> list[Candidates]:
    """`base` scores the rows on BM25 and popularity, which both routes share."""
    found, weight = [], precision_weight(item, len(filtered.held))
    confirmed = [want for want in item.wants if not want.soft]
    base = base + signals.likeness(index, item, rows)
    evidence = signals.constraint_evidence(index, confirmed, rows)
    if settings.precision_route:
        scores = base + evidence + price_fit(item, index.prices.take(rows))
        if settings.phrase_evidence:
            scores += signals.phrase_evidence(index, confirmed, rows)
        text = " ".join(query_for(index, item, confirmed))
        found.append(found_by("precision", text, weight, rows[best(scores, ROUTE_DEPTH)]))
    if settings.diversity_route:
        hopes = signals.constraint_evidence(index, [want for want in item.wants if want.soft], rows)
        scores = base + 0.5 * evidence + hopes + signals.leanings(index, item, rows)
        chosen = _spread_over_kinds(index, rows, scores) if spans_kinds(item) else rows[best(scores, ROUTE_DEPTH)]
        found.append(found_by("diversity", " ".join(query_for(index, item, item.wants)), 1 - weight, chosen))
    if item.sort != "relevance":
        matching = rows[filtered.matching[rows]]
        leading = matching[best(sort_key(index, item.sort, matching), ROUTE_DEPTH)]
        found.append(found_by("requested order", "", 0.01, leading))
    return found


def spans_kinds(item: Item) -> bool:
    """Browsing with no one kind of product in view."""
    kinds = item.values("kind")
    return item.intent == "browsing" and not item.like and (len(kinds) != 1 or kinds[0] in _BROAD_KINDS)


def precision_weight(item: Item, constraints: int) -> float:
    """Starts low when browsing and moves to precision as constraints pile up."""
    return min(0.85, (0.45 if item.intent == "buying" else 0.25) + 0.1 * constraints)


def _spread_over_kinds(index: Index, rows: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The best rows, with no more than a few of any one kind."""
    leading = rows[best(scores, 10 * ROUTE_DEPTH)]
    kinds = index.facets.main_values("kind")[leading]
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
