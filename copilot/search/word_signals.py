"""How the shopper's words stand in each listing."""

from itertools import pairwise

import numpy as np

from copilot.index.catalog_index import Index
from copilot.records.state import Item
from copilot.search.query import Query

Signals = dict[str, np.ndarray]
# What follows these in a title is what the product comes with or is for.
_TURNS = ("for", "with", "fits", "compatible")
_LEADERS = 8


def keyword_signals(index: Index, query: Query, rows: np.ndarray, engine: str) -> Signals:
    """BM25, whole and by the sort of word."""
    groups = {"bm25_of_words": query.plain, "bm25_of_terms": query.terms, "bm25_of_guesses": query.guessed}
    signals = {
        name: index.keywords.scores(dict.fromkeys(words, 1.0), engine).take(rows)
        for name, words in groups.items()
        if words
    }
    return signals | {"bm25": sum(signals.values(), np.zeros(len(rows), np.float32))}


def title_signals(index: Index, query: Query, rows: np.ndarray, bm25: np.ndarray) -> Signals:
    if not query.words or not len(rows):
        return {}
    keywords, tokens = index.keywords, index.corpus.titles(rows)
    titles, terms = keywords.terms(tokens), np.array([keywords.term(word) for word in query.words])
    rarities = keywords.rarities[terms]
    # Each title word's place in the query, from 1. The last entry serves the term -1.
    place_of = np.zeros(len(keywords.rarities), np.int16)
    place_of[terms] = np.arange(1, len(terms) + 1)
    places = place_of.take(titles)
    turning = np.zeros(len(keywords.rarities), bool)
    turning[[term for word in _TURNS if (term := keywords.term(word)) >= 0]] = True
    main = ~np.logical_or.accumulate(turning.take(titles), axis=1) & (tokens > 0)
    titled, in_main = _held(places, len(terms)) @ rarities, _held(places * main, len(terms)) @ rarities
    weights, asked = keywords.rarities.take(titles), places > 0
    anywhere = sum(
        rarity * _among(rows, keywords.rows_with(term)) for term, rarity in zip(terms, rarities, strict=True)
    )
    heads = np.maximum(main.sum(axis=1) - 1, 0)
    brevity = min(1.0, 3 / len(terms))
    return {
        "share_in_listing": anywhere / rarities.sum(),
        "share_in_title": titled / rarities.sum(),
        "rarity_in_title": titled,
        "share_after_for": (titled - in_main) / rarities.sum(),
        "title_explained": np.einsum("ij,ij->i", weights, asked) / (weights.sum(axis=1) + 1),
        "title_ends_as_asked": asked[np.arange(len(rows)), heads],
        "title_pairs": np.count_nonzero((places[:, 1:] == places[:, :-1] + 1) & asked[:, :-1], axis=1),
        "like_the_leaders": brevity * _like_the_leaders(titles, weights * ~asked, bm25 + 2 * titled, len(place_of)),
        "bm25_share": bm25 / (bm25.max() or 1),
    }


def phrase_signals(index: Index, query: Query, rows: np.ndarray) -> Signals:
    """Neighbouring words that a listing has side by side, such as "star wars"."""
    corpus = index.corpus
    pairs = [corpus.rows(corpus.places(pair)) for pair in pairwise(query.words)]
    return {"word_pairs": np.sum([_among(rows, found) for found in pairs], axis=0)} if pairs else {}


def quote_signals(index: Index, item: Item, rows: np.ndarray) -> Signals:
    quotes = [want for want in item.wants if want.attribute == "quote"]
    # A longer quote is less likely to be shared by chance.
    found = [min(1 + want.value.count(" ") / 6, 3) * index.facets.matches(want).take(rows) for want in quotes]
    return {"quotes": np.sum(found, axis=0)} if quotes else {}


def _held(places: np.ndarray, count: int) -> np.ndarray:
    """For each title, which of the query's words it has."""
    held = np.zeros((len(places), count + 1), np.float32)
    held[np.arange(len(places))[:, None], places] = 1
    return held[:, 1:]


def _among(rows: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    if not len(ordered):
        return np.zeros(len(rows), bool)
    return ordered.take(ordered.searchsorted(rows.astype(ordered.dtype)), mode="clip") == rows


def _like_the_leaders(titles: np.ndarray, weights: np.ndarray, scores: np.ndarray, terms: int) -> np.ndarray:
    """The title words, beyond those asked for, that a product shares with the best few: "Xbox" for "controller"."""
    leaders = np.argsort(-scores, kind="stable")[:_LEADERS]
    uses = np.zeros(terms, np.float32)
    np.add.at(uses, titles[leaders], 1)
    shared = uses.take(titles)
    shared[leaders] -= 1
    return np.einsum("ij,ij->i", weights, np.minimum(shared, _LEADERS)) / (_LEADERS * (weights.sum(axis=1) + 1))
