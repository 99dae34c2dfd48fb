"""Which words are English, and which of them belong to shopping rather than to everyday talk."""

from functools import cache

import numpy as np

from copilot.index.arrays import Arrays
from copilot.index.corpus import Corpus
from copilot.index.sequences import span_hash

# Added to every word's share of speech, so that a word missing from the dictionary is not infinitely telling.
_SPEECH_FLOOR = 2e-7


def build_english(corpus: Corpus) -> Arrays:
    spoken = _speech_shares()
    listed = corpus.counts() / len(corpus.tokens)
    speech = np.array([spoken.get(word, 0.0) for word in corpus.vocabulary])
    return {
        # As hashes, because loading the dictionary itself would double the time to start.
        "english": np.sort(np.array([span_hash([word]) for word in spoken], np.uint64)),
        "speech_shares": speech.astype(np.float32),
        "keyness": np.log(listed / (speech + _SPEECH_FLOOR)).astype(np.float32),
    }


@cache
def _speech_shares() -> dict[str, float]:
    from spellchecker import SpellChecker

    counts = SpellChecker().word_frequency
    return {
        word.replace("'", ""): count / counts.total_words
        for word, count in sorted(counts.items(), key=lambda item: item[1])
    }


class English:
    def __init__(self, arrays: Arrays, corpus: Corpus) -> None:
        self._numbers = corpus.numbers
        self._hashes, self._shares, self._keyness = arrays["english"], arrays["speech_shares"], arrays["keyness"]

    def is_word(self, word: str) -> bool:
        wanted = np.uint64(span_hash([word]))
        return bool(self._hashes.take(self._hashes.searchsorted(wanted), mode="clip") == wanted)

    def speech_share(self, word: str) -> float:
        return float(self._shares[self._numbers[word]]) if word in self._numbers else 0.0

    def keyness(self, word: str) -> float:
        """The log of how much commoner a word is in listings than in speech: high for "strap", low for "nephew"."""
        return float(self._keyness[self._numbers[word]]) if word in self._numbers else 0.0
