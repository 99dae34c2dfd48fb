"""How likely the challenge's scripted shopper, after each product, was to say what has been said.

This is the only part of the search that knows how the script chooses its facts, and `Settings.script_evidence`
switches it off. It knows nothing of the script's sentences: it looks for facts anywhere in a message, and it
weighs every scenario instead of recognising one by its wording.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from copilot.base.text import words
from copilot.challenge.script_facts import FACT_CLASSES
from copilot.index.arrays import Records, best
from copilot.index.catalog_index import Index
from copilot.index.sequences import find_spans

# Log odds for a fact that was said: a base, more for each word, and more again for the same case and punctuation.
_SAID, _PER_WORD, _VERBATIM = 4.0, 4.0, 3.0
_UNSAID = -10.0
_ALREADY_SHOWN = -60.0
# Below this much evidence, the words are taken for a person's.
_CONVINCING = 9.0
# Candidates this far behind the best are forgotten.
RANGE = 24.0
_CANDIDATES = 1500
_LONGEST_FACT_WORDS = 90

# The scenarios: buying, browsing, boundary, and a change of mind on turn 3 or on turn 4.
_LOG_PRIORS = np.log([0.4, 0.4, 0.05, 0.075, 0.075])[:, None]
_BUYING, _BOUNDARY, _OVERRIDES = 0, 2, slice(3, 5)
_COUNTS_FROM = np.array([1, 1, 1, 3, 4])

# A set of a card's four facts is four bits.
_BITS = np.array([1, 2, 4, 8])
_MEMBERS = (np.arange(16)[:, None] & _BITS > 0).astype(np.float32)
_FIRST_TWO = np.array([int(_BITS[members > 0][:2].sum()) for members in _MEMBERS])


@dataclass(frozen=True)
class Exchange:
    """One message, the attribute that it answers, and the rows shown in reply (none yet for the latest)."""

    said: str
    asked: str | None
    shown: tuple[int, ...] = ()


@dataclass(frozen=True)
class Belief:
    rows: np.ndarray
    # From 0 to RANGE.
    evidence: np.ndarray
    # The words that the best candidate accounts for.
    explained: frozenset[str]
    # For each attribute, a number for each candidate's answer: equal where the answers would be equal.
    answers: dict[str, np.ndarray]
    # For each candidate, the chance that showing it now would count.
    counts_now: np.ndarray


class ScriptEvidence:
    def __init__(self, index: Index) -> None:
        self._cards, self._classes = index.arrays["cards"], index.arrays["fact_classes"]
        self._hashes, self._by_hash = index.arrays["fact_hashes"], index.arrays["facts_by_hash"]
        self._texts = Records(index.arrays, "facts")
        self._facts_in = lru_cache(256)(self._find_facts)
        # Among products that fit equally, purchases lean heavily to those with many ratings and full listings.
        ratings = np.log1p(np.minimum(index.rating_counts, 100_000))
        self.prior = (0.55 * ratings + 2.0 * (index.arrays["bullet_counts"] >= 3)).astype(np.float32)

    def believe(self, exchanges: Sequence[Exchange]) -> Belief | None:
        gains = [self._facts_in(exchange.said) for exchange in exchanges]
        rows = self._candidates(gains)
        if not len(rows):
            return None
        play = _Play(self._cards[:4, rows].T, self._classes)
        likelihood = _LOG_PRIORS + _lookup(gains[0], self._cards[4, rows], 0.0)
        for number, (exchange, gain) in enumerate(zip(exchanges, gains, strict=True), 1):
            expected = play.expected(number, exchange.asked)
            by_subset = (_lookup(gain, play.cards, _UNSAID) * play.distinct) @ _MEMBERS.T
            likelihood = likelihood + by_subset[np.arange(len(rows)), play.as_distinct(expected)]
            play.tell(number, exchange.asked, expected)
            if exchange.shown:
                likelihood += _ALREADY_SHOWN * (number >= _COUNTS_FROM)[:, None] * np.isin(rows, exchange.shown)
        total = np.logaddexp.reduce(likelihood, axis=0)
        if total.max() < _CONVINCING:
            return None
        kept = np.flatnonzero(total > total.max() - RANGE)
        scenario = likelihood.argmax(axis=0)
        leader = self._cards[:, rows[total.argmax()]]
        return Belief(
            rows=rows[kept],
            evidence=total[kept] - total.max() + RANGE,
            explained=frozenset(word for fact in leader for word in words(self._text(fact))),
            answers=play.answers(kept, scenario[kept]),
            counts_now=np.exp(likelihood - total)[len(exchanges) >= _COUNTS_FROM].sum(axis=0)[kept],
        )

    def _candidates(self, gains: list[dict[int, float]]) -> np.ndarray:
        by_fact = np.zeros(len(self._classes), np.float32)
        for gain in gains:
            facts = list(gain)
            by_fact[facts] = np.maximum(by_fact[facts], list(gain.values()))
        if not by_fact.any():
            return np.empty(0, int)
        # The category word counts double here, so that a common fact cannot crowd its products out.
        total = by_fact.take(self._cards[:4]).sum(axis=0) + 2 * by_fact.take(self._cards[4])
        rows = np.flatnonzero(total > 0)
        return rows[best(total[rows] + self.prior[rows], _CANDIDATES)]

    def _find_facts(self, message: str) -> dict[int, float]:
        spans = list(find_spans(words(message), self._hashes, _LONGEST_FACT_WORDS))
        extents = {(start, end) for start, end, _ in spans}
        gains: dict[int, float] = {}
        for start, end, place in spans:
            fact = int(self._by_hash[place])
            # "cotton" inside "100% cotton" was probably not said by itself.
            nested = any(first <= start and end <= last for first, last in extents - {(start, end)})
            gain = _SAID + _PER_WORD * (end - start) + _VERBATIM * (self._text(fact) in message)
            gains[fact] = max(gains.get(fact, 0.0), gain * (0.4 if nested else 1.0))
        return gains

    def _text(self, fact: int) -> str:
        return str(json.loads(self._texts.read(fact)))


class _Play:
    """Plays the script for every candidate and scenario at once. Arrays are scenario x candidate."""

    def __init__(self, cards: np.ndarray, classes: np.ndarray) -> None:
        self.cards, self._classes = cards, classes[cards]
        self._held = (cards > 0) @ _BITS
        # With no soft facts, the first hard one is the soft one too.
        self._twin = cards[:, 2] == cards[:, 0]
        self.distinct = cards > 0
        self._told = np.zeros((len(_COUNTS_FROM), len(cards)), int)
        self._shrugged = False

    def expected(self, turn: int, asked: str | None) -> np.ndarray:
        if turn == 1:
            facts = np.zeros_like(self._told)
            facts[_BUYING], facts[_OVERRIDES] = 1, np.where(self.cards[:, 3] > 0, 8, 4)
            return facts
        facts = self._answer(asked)
        facts[turn == _COUNTS_FROM] = 1
        return facts

    def as_distinct(self, facts: np.ndarray) -> np.ndarray:
        return np.where(self._twin & (facts & 4 > 0), facts & ~4 | 1, facts)

    def tell(self, turn: int, asked: str | None, facts: np.ndarray) -> None:
        told = np.where(self._twin & (facts & 5 > 0), facts | 5, facts)
        if turn == 1:
            told[_OVERRIDES] = 0
        self._told |= told
        self._shrugged |= asked is not None

    def answers(self, places: np.ndarray, scenario: np.ndarray) -> dict[str, np.ndarray]:
        """What these candidates' shoppers would say next to each question, each in their likeliest scenario."""
        untold = self._held[places] & ~self._told[scenario, places]
        if not self._shrugged:
            untold[scenario == _BOUNDARY] = 0
        fitting = (self._classes[places] == np.arange(len(FACT_CLASSES))[:, None, None]) @ _BITS
        facts = _FIRST_TWO[np.vstack([untold, untold & fitting])]
        numbers = (self.cards[places].astype(np.int64) ** 2 @ _MEMBERS.T.astype(np.int64))[
            np.arange(len(places)), facts
        ]
        return dict(zip(("other", *FACT_CLASSES), numbers, strict=True))

    def _answer(self, asked: str | None) -> np.ndarray:
        if asked is None:
            return np.zeros_like(self._told)
        fitting = 15 if asked == "other" else (self._classes == (*FACT_CLASSES, asked).index(asked)) @ _BITS
        facts = _FIRST_TWO[self._held & fitting & ~self._told]
        if not self._shrugged:
            facts[_BOUNDARY] = 0
        return facts


def _lookup(gains: dict[int, float], facts: np.ndarray, missing: float) -> np.ndarray:
    known = np.array([*sorted(gains), np.iinfo(np.int32).max])
    values = np.array([*(gains[fact] for fact in sorted(gains)), missing], np.float32)
    places = known.searchsorted(facts)
    return np.where(known[places] == facts, values[places], np.float32(missing))
