"""Corrects typos from the catalog's vocabulary. A number or a real word is never changed."""

import re
from functools import cache, cached_property, lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from copilot.index.catalog_index import Index
from copilot.lexicon import shopper_phrases, word_list
from copilot.understanding import vocabulary
from copilot.understanding.tokens import Token

_SHORTEST, _LONGEST = 4, 30
_LONG_ENOUGH_TO_GUESS, _LONG_ENOUGH_FOR_TWO_SLIPS = 6, 7
# Listings have typos of their own, so one sighting does not make a word.
_SIGHTINGS = 4
# "Y'all" and "o'clock", but not "wommen's".
_INNER_APOSTROPHE = re.compile(r"['’]\w\w")


@cache
def known_words() -> frozenset[str]:
    lists = (word_list(name) for name in ("filler", "brands", "other_goods", "often_mistyped"))
    listed = {word for entries in lists for entry in entries for word in entry.split()}
    return frozenset(listed.union(*vocabulary.phrases(), *shopper_phrases()))


class Speller:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._corrected = lru_cache(10_000)(self._correct)

    def mended(self, tokens: list[Token]) -> tuple[list[Token], dict[str, str]]:
        """With the corrections made. A capitalised stranger is a name, unless it is a slip for a known word."""
        read, fixes = [], {}
        for place, token in enumerate(tokens):
            fix = self._corrected(token.word) if len(token.word) <= _LONGEST else token.word
            is_a_name = place and token.text.istitle() and tokens[place - 1].word not in ".!?"
            is_a_contraction = _INNER_APOSTROPHE.search(token.text)
            if fix != token.word and not is_a_contraction and (not is_a_name or fix in known_words()):
                fixes[token.word] = fix
                read += token.read_as(fix)
            else:
                read.append(token)
        return read, fixes

    def without_strangers(self, tokens: list[Token]) -> list[Token]:
        """In another language, a word that was not translated is neither a typo nor worth searching for."""
        known, brands = known_words(), self._index.facets.brands
        return [
            token
            for token in tokens
            if token.translated
            or not token.word.isalpha()
            or token.word in brands
            or (token.word in known and len(token.word) > 2)
        ]

    def is_known(self, word: str) -> bool:
        return word in known_words() or self._index.corpus.count(word) > 0 or self._index.english.is_word(word)

    def _correct(self, word: str) -> str:
        index, sightings = self._index, self._index.corpus.count(word)
        if len(word) < _SHORTEST or not (word.isascii() and word.isalpha()) or sightings >= _SIGHTINGS:
            return word
        american = re.sub("is(?=e|ing|ation)", "iz", word).replace("our", "or")
        if word in known_words() or word in index.facets.brands or any(map(index.english.is_word, (word, american))):
            return word
        if word.endswith(("s", "ish")) and self.is_known(word.removesuffix("s").removesuffix("ish")):
            return word
        slips = 2 if len(word) >= _LONG_ENOUGH_FOR_TWO_SLIPS else 1
        found = process.extract(
            word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        ranked = sorted(
            (distance, other not in known_words(), -index.corpus.count(other), other)
            for other, distance, _ in found
            if other in known_words() or (not sightings and len(word) >= _LONG_ENOUGH_TO_GUESS)
        )
        if ranked and ranked[0][0] == 1:
            return ranked[0][-1]
        return self._split(word) or (ranked[0][-1] if ranked and not sightings else word)

    @staticmethod
    def _split(word: str) -> str | None:
        phrases = shopper_phrases()
        halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
        return next((f"{first} {last}" for first, last in halves if (first,) in phrases and (last,) in phrases), None)

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        corpus = self._index.corpus
        common = {corpus.vocabulary[number] for number in np.flatnonzero(corpus.counts() >= _SIGHTINGS)}
        groups: dict[str, list[str]] = {}
        for word in common | known_words():
            if word.isalpha():
                groups.setdefault(word[0], []).append(word)
        return groups
