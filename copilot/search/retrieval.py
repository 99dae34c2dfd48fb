"""From the survivors of the filters to a pool with all its features. No signal is computed twice."""

from dataclasses import replace

import numpy as np

from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.memory.labels import search_text
from copilot.models.embeddings import SemanticIndex
from copilot.records.candidates import BEST_SUITED, NOT_SHOWN_BEFORE, Candidates
from copilot.records.state import Item
from copilot.search import leanings, routes, word_signals
from copilot.search.filters import Filtered
from copilot.search.guidance import Guidance
from copilot.search.pricing import price_signals
from copilot.search.query import Query, query_for
from copilot.search.routes import ROUTE_DEPTH
from copilot.search.want_signals import SHORT_REQUEST, Standings, rarity_signals, unasked_signals, want_signals
from copilot.search.weights import weighted
from copilot.settings import Settings

POOR_RATING = 3.5
_SEMANTIC_ROUTE_WEIGHT = 0.3
_LEADERS = 8
# Ratings beyond this many add nothing, which bounds the prior.
_MOST_RATINGS = 20_000


class Retriever:
    def __init__(self, index: Index) -> None:
        self._index, self._pairs = index, word_signals.WordPairs(index.corpus)
        self._rating_counts = np.log1p(np.minimum(index.rating_counts, _MOST_RATINGS), dtype=np.float32)
        sureness = ((index.rating_counts + 2) / (index.rating_counts + 5)).astype(np.float32)
        self._poor_ratings = np.fmax(POOR_RATING - index.ratings, 0) * sureness

    def pool(
        self, item: Item, settings: Settings, filtered: Filtered, guidance: Guidance, semantic: SemanticIndex | None
    ) -> Candidates:
        index, suited = self._index, True if guidance.suited is None else guidance.suited
        available = guidance.available & suited
        messages = guidance.messages or ((search_text(item),) if item.wants else ())
        query = query_for(index, item, messages)
        allowed, found = filtered.survivors & available, []
        if evidence := guidance.evidence:
            # Its candidates answer only to the limits and exclusions: a quoted fact may have been misread.
            kept = (filtered.firm & available)[evidence.rows]
            prior = 0 if guidance.prior is None else guidance.prior[evidence.rows[kept]]
            scores = evidence.log_odds[kept] + settings.popularity * prior
            quoted = evidence.rows[kept][best(scores, ROUTE_DEPTH)]
            found.append(routes.found_by(evidence.name, evidence.about, 1.0, quoted))
            allowed[quoted] = True
        rows = np.flatnonzero(allowed)
        standings = Standings.of(index, item, rows)
        survivors = self._with_route_signals(
            Candidates(rows, rarity_signals(standings)), item, settings, filtered, query
        )
        found[:0] = routes.keyword_routes(index, item, settings, filtered, query, survivors)
        if semantic and messages:
            cosine = semantic.similarities(semantic.meaning(messages), rows)
            survivors = survivors.with_columns(cosine=cosine)
            nearest = rows[best(cosine, ROUTE_DEPTH)]
            found.append(routes.found_by("semantic", " ".join(messages), _SEMANTIC_ROUTE_WEIGHT, nearest))

        fused = routes.fuse(found)
        places = rows.searchsorted(fused.rows)
        pool = fused.with_columns(**survivors.take(places).columns, **want_signals(item, standings.take(places)))
        pool = self._with_pool_signals(pool, settings, query).with_columns(**unasked_signals(index, item, pool.rows))
        if semantic and pool.cosine is not None and len(pool):
            pool = pool.with_columns(cosine_to_leaders=_like_the_leaders(pool, query, semantic))
        if guidance.heeds_withdrawn:
            pool = pool.with_columns(**leanings.withdrawn(index, item, pool.rows))
        rules = {NOT_SHOWN_BEFORE: guidance.available, BEST_SUITED: np.asarray(suited)}
        return replace(pool, passes=filtered.passes | {name: kept for name, kept in rules.items() if not kept.all()})

    def _with_route_signals(
        self, survivors: Candidates, item: Item, settings: Settings, filtered: Filtered, query: Query
    ) -> Candidates:
        """Those that the routes need, for every survivor."""
        index, rows = self._index, survivors.rows
        return survivors.with_columns(
            matching=filtered.matching.take(rows),
            **word_signals.keyword_signals(index, query, rows, settings.keyword_engine),
            **(word_signals.quote_signals(index, item, rows) if settings.phrase_evidence else {}),
            **price_signals(item, filtered.prices.take(rows)),
            **leanings.leanings(index, item, rows),
            **leanings.likeness(index, item, rows),
            **({"rating_count": self._rating_counts.take(rows)} if settings.popularity else {}),
        )

    def _with_pool_signals(self, pool: Candidates, settings: Settings, query: Query) -> Candidates:
        """The dearer ones, for the few that the routes found."""
        index, rows = self._index, pool.rows
        return pool.with_columns(
            **word_signals.share_signals(index, query, rows, pool.bm25),
            **(self._pairs.signals(query, rows) if settings.phrase_evidence else {}),
            **({"poor_rating": self._poor_ratings.take(rows)} if settings.popularity else {}),
        )


def _like_the_leaders(pool: Candidates, query: Query, semantic: SemanticIndex) -> np.ndarray:
    """The best few say more of what a short request means than its own words do."""
    leaders = pool.rows[best(weighted("leaders", pool.columns, len(pool)), _LEADERS)]
    return (
        SHORT_REQUEST
        / max(len(query.words), SHORT_REQUEST)
        * semantic.similarities(semantic.centre(leaders), pool.rows)
    )
