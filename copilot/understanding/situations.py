"""Which situation a message tells of: by its meaning where there is an encoder, and always by its words."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from copilot import lexicon
from copilot.base.text import words
from copilot.lexicon.styling import FOLDER, Situation, listed, pairing, situations
from copilot.models.encoder import Encoder
from copilot.understanding.parse import Parse
from copilot.understanding.tagger import AVOIDED, WANTED
from copilot.understanding.word_vectors import word_vectors

FILE = FOLDER / "situations.npz"
# Words less alike than this have nothing to do with each other.
_UNRELATED = 0.35
_MOST_WORDS, _BARE_WORDS = 60, 1
_EARLIER, _WORDS_BESIDE_MEANING = 0.4, 0.22
_ENDING = re.compile(r"(?<=...)(?:ing|ed|s)$")
_FOR_ANOTHER, _GIFT, _COMMON, _NAMED = 0.25, 0.07, 0.04, 0.09


@dataclass(frozen=True)
class Match:
    situation: Situation
    # From 0 to about 1, on the same scale with the encoder and without.
    strength: float


def texts_of(situation: Situation) -> tuple[str, ...]:
    return (situation.about, *situation.said, *situation.words)


def fingerprint() -> str:
    """Of the texts that the shipped vectors stand for."""
    return hashlib.sha256(repr([texts_of(each) for each in situations().values()]).encode()).hexdigest()


def match_of(
    parse: Parse, encoder: Encoder | None, wearers: Sequence[str], *, to_wear: bool = False, story: str = ""
) -> Match:
    """`story` is what was told before. It tips the choice, but the strength is this message's own."""
    said, meaning = _telling(parse, encoder)
    uses = [one.term.value for one in parse.having("use", *WANTED)]
    is_a_gift = not listed("gift").isdisjoint([*said, *words(story)])
    own = _scores(said, meaning, wearers, uses, to_wear=to_wear, is_a_gift=is_a_gift)
    if not story:
        return _best(own, own)
    told = _unit(encoder.read(story).vectors.sum(axis=0)) if encoder and meaning is not None else None
    earlier = _scores(words(story), told, wearers, (), to_wear=to_wear, is_a_gift=is_a_gift)
    return _best(own + _EARLIER * earlier, own)


def best_match(said: Sequence[str], meaning: np.ndarray | None, wearers: Sequence[str] = ()) -> Match:
    scores = _scores(said, meaning, wearers, (), to_wear=False, is_a_gift=not listed("gift").isdisjoint(said))
    return _best(scores, scores)


def _best(scores: np.ndarray, strengths: np.ndarray) -> Match:
    place = int(scores.argmax())
    return Match(_matcher().situations[place], float(strengths[place]))


def _telling(parse: Parse, encoder: Encoder | None) -> tuple[list[str], np.ndarray | None]:
    """Prices, the products and colours that are asked for, and the styles that are not, tell of no situation."""
    aside = [
        one.term
        for one in parse.terms
        if one.term.attribute in ("price", "size")
        or (one.term.attribute in ("kind", "color") and one.role in WANTED)
        or (one.term.attribute == "style" and one.role in AVOIDED)
    ]
    places = {place for term in aside for place in range(term.first, term.last)}
    said, meaning = [token.word for place, token in enumerate(parse.tokens) if place not in places], None
    if encoder and not any(token.translated for token in parse.tokens):
        pieces = encoder.read(parse.message)
        kept = np.ones(len(pieces.places), bool)
        for start, end in map(parse.extent, aside):
            kept &= (pieces.places[:, 1] <= start) | (pieces.places[:, 0] >= end)
        meaning = _unit(pieces.vectors[kept].sum(axis=0))
    return said, meaning


def _scores(
    said: Sequence[str],
    meaning: np.ndarray | None,
    wearers: Sequence[str],
    uses: Sequence[str],
    *,
    to_wear: bool,
    is_a_gift: bool,
) -> np.ndarray:
    """`uses` are the occasions that were named. What is `to_wear` is no gift idea, and no single product."""
    usual = {pairing()["occasions"].get(use) for use in uses}
    matcher, content = _matcher(), _content(said)[:_MOST_WORDS]
    if meaning is not None:
        scores = matcher.by_meaning.scores(meaning) + _WORDS_BESIDE_MEANING * matcher.by_words(content)
    else:
        scores = 0.35 * matcher.by_mean_word.scores(_mean_word(content)) + 0.8 * matcher.by_words(content)
    # "Something for a wedding" says nothing of a beach or of winter.
    usual_worth = _NAMED * (3 if len(content) <= _BARE_WORDS and len(usual) == 1 else 1)
    for place, each in enumerate(matcher.situations):
        if each.wearer and wearers and not any(lexicon.related(each.wearer, name) for name in wearers):
            scores[place] -= _FOR_ANOTHER
        is_spelled_out = len(matcher.names[place]) > 1 and matcher.names[place].issubset(content)
        scores[place] += _COMMON * (each.name in listed("common")) + usual_worth * (each.name in usual)
        scores[place] += _NAMED * is_spelled_out
        if each.field == "gifts":
            scores[place] += -1 if to_wear else _GIFT if is_a_gift else -_GIFT
        scores[place] -= to_wear and each.field == "purposes"
    return scores


class _Vectors:
    """One for each text, with a situation's texts side by side."""

    def __init__(self, vectors: np.ndarray, starts: np.ndarray) -> None:
        self._vectors, self._starts = _unit(vectors.astype(np.float32)), starts
        # What all the texts have in common tells none apart.
        self._common = self._vectors.mean(axis=0)
        self._centres = _unit(np.add.reduceat(self._vectors - self._common, starts))

    def scores(self, vector: np.ndarray) -> np.ndarray:
        nearest = np.maximum.reduceat(self._vectors @ vector, self._starts)
        return 0.7 * self._centres @ _unit(vector - self._common) + 0.3 * nearest


class _Matcher:
    def __init__(self) -> None:
        self.situations = list(situations().values())
        self._texts = [[_content(words(text)) for text in texts_of(each)] for each in self.situations]
        self.names = [set(texts[0]) for texts in self._texts]
        self._starts = np.cumsum([0, *map(len, self._texts[:-1])])
        known = sorted({word for texts in self._texts for text in texts for word in text})
        numbers = {word: number for number, word in enumerate(known)}
        self._stems, self._words = np.array(list(map(_stem, known))), _word_rows(known)
        # How much each word is a situation's own.
        self._owned = np.zeros((len(known), len(self.situations)), np.float32)
        for place, (each, texts) in enumerate(zip(self.situations, self._texts, strict=True)):
            for word, count in Counter(word for text in texts for word in set(text)).items():
                self._owned[numbers[word], place] = min(1, 0.4 + 0.2 * count + 0.2 * (word in each.words))

    @cached_property
    def by_meaning(self) -> _Vectors:
        with np.load(FILE) as stored:
            return _Vectors(stored["vectors"], self._starts)

    @cached_property
    def by_mean_word(self) -> _Vectors:
        return _Vectors(np.array([_mean_word(text) for texts in self._texts for text in texts]), self._starts)

    def by_words(self, content: list[str]) -> np.ndarray:
        """Each word votes for the situations that have it or one like it, and counts less the more do."""
        scores = np.zeros(len(self.situations), np.float32)
        for word in content:
            alike = np.maximum(self._words @ _unit(word_vectors().vector(word)), 0.9 * (self._stems == _stem(word)))
            near = np.flatnonzero(alike > _UNRELATED)
            votes = (self._owned[near] * (alike[near, None] - _UNRELATED) / (1 - _UNRELATED)).max(axis=0, initial=0)
            scores += votes * (1 - np.log1p(votes.sum()) / np.log(len(votes))) ** 2
        return scores / max(len(content), 1) ** 0.25


@cache
def _matcher() -> _Matcher:
    return _Matcher()


def _content(said: Iterable[str]) -> list[str]:
    filler = lexicon.word_list("filler") | listed("outfit")
    return list(dict.fromkeys(word for word in said if word.isalnum() and word not in filler))


def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def _word_rows(said: Sequence[str]) -> np.ndarray:
    return _unit(np.array([word_vectors().vector(word) for word in said]))


def _mean_word(content: Sequence[str]) -> np.ndarray:
    vector = word_vectors().vector
    return _unit(sum(map(vector, content), np.zeros_like(vector("a"))))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
