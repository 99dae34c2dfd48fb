"""How the shopper's words stand in each listing."""

from functools import lru_cache

import numpy as np

from copilot.index.catalog_index import Index
from copilot.index.corpus import Corpus
from copilot.records.state import Item
from copilot.search.query import Query

Signals = dict[str, np.ndarray]
_CACHED_PAIRS = 2048
# The rarity of a word that one listing in a hundred has.
_COMMON = 2.0


def keyword_signals(index: Index, query: Query, rows: np.ndarray, engine: str) -> Signals:
    """BM25, whole and by the sort of word."""
    groups = {"bm25_of_words": query.plain, "bm25_of_terms": query.terms, "bm25_of_guesses": query.guessed}
    signals = {
        name: index.keywords.scores(dict.fromkeys(words, 1.0), engine).take(rows)
        for name, words in groups.items()
        if words
    }
    return signals | {"bm25": sum(signals.values(), np.zeros(len(rows), np.float32))}


def share_signals(index: Index, query: Query, rows: np.ndarray, bm25: np.ndarray) -> Signals:
    """How much of the request each listing has, on a scale that does not grow with the request."""
    if not query.words or not len(rows):
        return {}
    keywords, tokens = index.keywords, index.corpus.titles(rows)
    terms = np.array([keywords.term(word) for word in query.words])
    shares = keywords.rarities[terms] / keywords.rarities[terms].sum()
    # Each term's place in the query, from 1. The last entry serves the term -1.
    place_of = np.zeros(len(keywords.rarities), np.int16)
    place_of[terms] = np.arange(1, len(terms) + 1)
    titled = np.zeros((len(rows), len(terms) + 1), np.float32)
    title_terms = keywords.terms(tokens)
    places = place_of.take(title_terms)
    titled[np.arange(len(rows))[:, None], places] = 1
    listed = np.array([_among(rows, keywords.rows_with(term)) for term in terms], np.float32)
    rare = np.maximum(keywords.rarities[terms] - _COMMON, 0)
    title_rarities = keywords.rarities.take(title_terms)
    return {
        "bm25_share": bm25 / (bm25.max() or 1),
        "share_in_listing": shares @ listed,
        "share_in_title": titled[:, 1:] @ shares,
        "rare_in_listing": rare @ listed,
        "title_explained": (title_rarities * (places > 0)).sum(axis=1) / np.maximum(title_rarities.sum(axis=1), 1),
        "title_length": np.log1p(np.count_nonzero(tokens, axis=1)),
    }


class WordPairs:
    """Neighbouring words that a listing has side by side, such as "star wars". Each later turn asks for them again."""

    def __init__(self, corpus: Corpus) -> None:
        self._rows_with = lru_cache(_CACHED_PAIRS)(lambda pair: corpus.rows(corpus.places(pair)).astype(np.int32))

    def signals(self, query: Query, rows: np.ndarray) -> Signals:
        found = [_among(rows, listed) for listed in map(self._rows_with, query.pairs) if len(listed)]
        return {"word_pairs": np.array(found, np.float32).sum(axis=0)} if found else {}


def quote_signals(index: Index, item: Item, rows: np.ndarray) -> Signals:
    quotes = [want for want in item.wants if want.attribute == "quote"]
    # A longer quote is less likely to be shared by chance.
    found = [min(1 + want.value.count(" ") / 6, 3) * index.facets.matches(want).take(rows) for want in quotes]
    return {"quotes": np.sum(found, axis=0)} if quotes else {}


def _among(rows: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    if not len(ordered):
        return np.zeros(len(rows), bool)
    return ordered.take(ordered.searchsorted(rows.astype(ordered.dtype)), mode="clip") == rows
