"""The kinds of product that a catalog names for itself, where the word lists have none: mugs, bikes."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from copilot import lexicon
from copilot.base.text import plural, words
from copilot.index.arrays import Arrays, as_array
from copilot.index.corpus import Corpus, Field
from copilot.index.keywords import Keywords
from copilot.index.levels import Level
from copilot.records.product import Product

_TITLE_END = re.compile(r"[,(\[|:/]|\s[-–—]\s|\s(?:with|for|in|by|of|from)\s", re.IGNORECASE)
_NOT_A_KIND = {"set", "sets", "pack", "kit", "edition", "count", "all", "uncategorized", "default", "home", "misc"}
_LONGEST_NAME = 3
# One title that ends in a word may be an accident.
_FEWEST_TITLES = 2


def build_own_kinds(products: Iterable[Product], has_known_kind: np.ndarray) -> Arrays:
    """The deepest category names the kind, unless it is no plural ("Kitchen") or all share it; else the title."""
    named = {
        row: (_shelf(product), _head(product.title)) for row, product in enumerate(products) if not has_known_kind[row]
    }
    shelves, heads = Counter(shelf for shelf, _ in named.values()), Counter(head for _, head in named.values())
    numbers: dict[str, int] = {}
    by_row = np.full(len(has_known_kind), -1, np.int32)
    for row, (shelf, head) in named.items():
        telling = shelf.endswith("s") and (shelves[shelf] < 0.9 * len(by_row) or shelf == head)
        if name := shelf if telling else head if heads[head] >= _FEWEST_TITLES else "":
            by_row[row] = numbers.setdefault(name, len(numbers))
    return {"own_kinds": as_array(list(numbers)), "own_kind_numbers": by_row}


def _shelf(product: Product) -> str:
    name = words(product.categories[-1]) if product.categories else []
    return " ".join(name) if 0 < len(name) <= _LONGEST_NAME and _could_name(name[-1]) else ""


def _head(title: str) -> str:
    nouns = [word for word in words(_TITLE_END.split(title, maxsplit=1)[0]) if len(word) > 2 and _could_name(word)]
    return plural(nouns[-1]) if nouns else ""


def _could_name(word: str) -> bool:
    listed = (word,) in lexicon.shopper_phrases() or word in lexicon.word_list("filler")
    return word.isalpha() and not listed and word not in _NOT_A_KIND


class OwnKinds:
    def __init__(self, arrays: Arrays, corpus: Corpus, keywords: Keywords) -> None:
        self._corpus, self._keywords = corpus, keywords
        self.names: list[str] = json.loads(arrays["own_kinds"].tobytes())
        # For every row, its kind's place among the names, or -1.
        self.numbers = arrays["own_kind_numbers"]
        self._known = arrays["has_known_kind"]

    @cached_property
    def counts(self) -> dict[str, int]:
        """The commonest first."""
        counts = np.bincount(self.numbers[self.numbers >= 0], minlength=len(self.names))
        return {self.names[number]: int(counts[number]) for number in np.argsort(-counts, kind="stable")}

    def named(self, text: str) -> str | None:
        """The kind that a shopper means by "mug" or "road bikes"."""
        return self._by_stems.get(self._stems(text))

    def sells(self, text: str) -> bool:
        """Some product is this thing. A laptop backpack does not make a laptop shop."""
        places = self._places(text)
        titled = places[self._corpus.fields[places] <= Field.SHELF.value]
        rows = self._corpus.rows(titled)
        if any(map(lexicon.kinds_named, words(text)[:-1])):
            # A "hat rack" is taken for a hat, and a "coat with coat hanger" is one.
            return any(not self._is_an_extra(place, row) for place, row in zip(titled[:50], rows, strict=False))
        return bool(self.named(text)) or bool(np.count_nonzero(~self._known[rows]) > len(rows) / 2)

    def standing(self, name: str) -> np.ndarray:
        """A product is of a kind that its title or shelf names. Prose that names one leaves it a near miss."""
        corpus, places = self._corpus, self._places(name)
        levels = np.full(corpus.size, Level.SILENT.value, np.uint8)
        fields, rows = corpus.fields[places], corpus.rows(places)
        levels[rows[fields <= Field.BRAND.value]] = Level.NEAR
        levels[rows[fields <= Field.SHELF.value]] = Level.MENTIONED
        if own := self.named(name):
            levels[self.numbers == self.names.index(own)] = Level.TITLED
        return levels

    @cached_property
    def _by_stems(self) -> dict[tuple[int, ...], str]:
        return {stems: name for name in reversed(self.counts) if -1 not in (stems := self._stems(name))}

    def _stems(self, text: str) -> tuple[int, ...]:
        # A head's plural may be in no listing, and stemming an unseen word is slow.
        known = self._corpus.numbers
        spelled = (
            next((form for form in (word, word[:-1], word[:-2], f"{word[:-3]}y") if form in known), word)
            if word.endswith("s")
            else word
            for word in words(text)
        )
        return tuple(map(self._keywords.term, spelled))

    def _places(self, text: str) -> np.ndarray:
        """In the singular or the plural."""
        *first, last = words(text) or [""]
        return np.concatenate([self._corpus.places([*first, form]) for form in self._keywords.forms(last) or [last]])

    def _is_an_extra(self, place: int, row: int) -> bool:
        before = self._corpus.tokens[self._corpus.row_starts[row] : place]
        return self._corpus.fields[place] == Field.TITLE and self._corpus.numbers.get("with", -1) in before
