"""The ways of finding candidates, and reciprocal rank fusion."""

from dataclasses import dataclass

import numpy as np

from copilot import lexicon
from copilot.dialogue.patch import Want
from copilot.dialogue.state import State
from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.text import words

ROUTE_DEPTH = 300
RRF_OFFSET = 60
# A concept is already scored as a facet, so its words count for less than words that only BM25 sees.
CONCEPT_WORD, LOOSE_WORD = 0.4, 1.0
_MOST_OF_ONE_KIND = 25
_QUOTE_WORDS = 12


@dataclass(frozen=True)
class Found:
    name: str
    query: str
    weight: float
    rows: np.ndarray


def query_for(index: Index, state: State, wants: list[Want]) -> dict[str, float]:
    """Search words and their weights. Excluded words never enter it."""
    query: dict[str, float] = {}
    for want in wants:
        if want.attribute in ("size", "budget", "audience"):
            continue
        concept = lexicon.concept_of(*want.key)
        # A shopper's word that listings do not use ("kicks") would only find accidents.
        text = (
            want.value
            if not want.said or (concept and want.said.removesuffix("s") in concept.said + concept.against)
            else want.said
        )
        for word in words(text)[:_QUOTE_WORDS]:
            query[word] = max(query.get(word, 0), LOOSE_WORD if want.attribute == "word" else CONCEPT_WORD)
    banned = {index.keywords.term(word) for want in state.exclusions for word in _excluded_words(want)}
    filler = lexicon.word_list("filler")
    return {
        word: weight for word, weight in query.items() if word not in filler and index.keywords.term(word) not in banned
    }


def liked_words(index: Index, state: State) -> list[Want]:
    row = index.row_of(state.like) if state.like else None
    return (
        []
        if row is None
        else [Want("word", word, soft=True) for word in words(index.product(row).title)[:_QUOTE_WORDS]]
    )


def precision_weight(state: State, constraints: int) -> float:
    """Starts low when browsing and moves to precision as constraints pile up."""
    return min(0.85, (0.45 if state.intent == "buying" else 0.25) + 0.1 * constraints)


def spread_over_kinds(index: Index, rows: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The best rows, with no more than a few of any one kind."""
    leading = rows[best(scores, 10 * ROUTE_DEPTH)]
    kinds = index.facets.main_values("kind")[leading]
    order = np.argsort(kinds, kind="stable")
    place_in_kind = np.empty(len(leading), int)
    place_in_kind[order] = np.arange(len(leading)) - kinds[order].searchsorted(kinds[order])
    return leading[np.argsort(place_in_kind >= _MOST_OF_ONE_KIND, kind="stable")[:ROUTE_DEPTH]]


def fuse(routes: list[Found]) -> tuple[np.ndarray, np.ndarray]:
    """Every row found, and the sum of weight / (60 + rank) over the routes, scaled so that first in all is 1."""
    rows = np.concatenate([np.empty(0, int), *(route.rows for route in routes)])
    shares = [route.weight * (RRF_OFFSET + 1) / (RRF_OFFSET + 1 + np.arange(len(route.rows))) for route in routes]
    pool, places = np.unique(rows, return_inverse=True)
    total = sum(route.weight for route in routes) or 1.0
    return pool, np.bincount(places, np.concatenate([np.empty(0), *shares]), len(pool)) / total


def _excluded_words(want: Want) -> list[str]:
    """Of "long sleeve", only "long": the rest may be part of what is wanted."""
    return [words(text)[0] for text in (want.value, want.said) if words(text)]
