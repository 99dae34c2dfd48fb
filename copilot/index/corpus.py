"""Every listing as one long run of word numbers, with the places of each word: exact phrase search."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np

from copilot.base.text import words
from copilot.index.arrays import Arrays, as_array, starts_of
from copilot.index.clauses import clauses
from copilot.index.sequences import span_hash
from copilot.records.product import Product

LINE_END = 0
# A listing's line is recognised in a message by this many opening words, so a quote may be cut short.
LINE_OPENING_WORDS = 8
_SHORT_BULLET_WORDS = 6
_TITLE_WORDS = 20
_GLUED = re.compile(r"(?<=[a-z]{3})[A-Z][a-z]{2,}")
_YES = {"yes", "true"}
_NO = {"no", "non", "none", "not", "false", "0"}


class Field(IntEnum):
    """Where a word stands in its listing."""

    TITLE = 0
    SHELF = 1
    ATTRIBUTE = 2
    PROSE = 3
    BRAND = 4
    # The name of a detail says nothing ("Sleeve Length"), unless its value affirms or denies it ("Reversible: No").
    DETAIL_NAME = 5
    DENIED = 6
    # About something else: "looks great with leather boots".
    ASIDE = 7


Line = list[tuple[Field, list[str]]]


def build_corpus(products: Iterable[Product]) -> Arrays:
    numbers = {"": LINE_END}
    tokens, fields, row_starts = array("i", [LINE_END]), bytearray([Field.PROSE]), [0]
    openings = array("Q")
    for product in products:
        for line in _lines(product):
            for field, part in line:
                tokens.extend([numbers.setdefault(word, len(numbers)) for word in part])
                fields += bytes([field]) * len(part)
            tokens.append(LINE_END)
            fields.append(Field.PROSE)
            whole = [word for _, part in line for word in part]
            if len(whole) > 1 and line[-1][0] not in (Field.SHELF, Field.BRAND):
                openings.append(_opening_hash(tuple(whole[:LINE_OPENING_WORDS])))
        row_starts.append(len(tokens))
    stream = np.frombuffer(tokens, np.int32)
    return {
        "vocabulary": as_array(list(numbers)),
        "tokens": stream,
        "fields": np.frombuffer(fields, np.uint8),
        "row_starts": np.array(row_starts, np.int32),
        "places": np.argsort(stream, kind="stable").astype(np.int32),
        "place_starts": starts_of(stream, len(numbers)),
        "line_openings": np.unique(np.frombuffer(openings, np.uint64)),
    }


# Bullets and details repeat across a catalog, so most of the work of reading them can be reused.
_words = lru_cache(maxsize=20_000)(words)
_opening_hash = lru_cache(maxsize=20_000)(span_hash)


def _lines(product: Product) -> Iterator[Line]:
    title, brand = words(product.title), _words(product.brand or "")
    # "Red Tape Men Black Boots" are not red.
    skipped = len(brand) if title[: len(brand)] == brand else 0
    yield [(Field.BRAND, title[:skipped]), (Field.TITLE, title[skipped:])]
    for shelf in product.categories:
        yield [(Field.SHELF, _words(shelf))]
    yield from map(_bullet, product.features)
    for key, text in product.details.items():
        if value := _words(text):
            name, short = _words(key), len(value) <= 2 * _SHORT_BULLET_WORDS
            named = Field.BRAND if name[:1] in (["brand"], ["manufacturer"]) else None
            yield [(_name_field(value[0]), name), *_parts(text, named or (Field.ATTRIBUTE if short else Field.PROSE))]
    for paragraph in product.description:
        yield _parts(paragraph, Field.PROSE)
    for text in (*product.features, *product.description):
        yield from ([(Field.PROSE, _words(part))] for part in _glued_words(text) if part not in (product.brand or ""))
    yield [(Field.BRAND, brand)]


@lru_cache(maxsize=20_000)
def _bullet(text: str) -> Line:
    return _parts(text, Field.ATTRIBUTE if len(_words(text)) <= _SHORT_BULLET_WORDS else Field.PROSE)


@lru_cache(maxsize=5_000)
def _parts(text: str, field: Field) -> Line:
    fields = {"own": field, "aside": Field.ASIDE, "denied": Field.DENIED}
    return [(fields[sense], _words(piece)) for sense, piece in clauses(text)]


@lru_cache(maxsize=20_000)
def _glued_words(text: str) -> list[str]:
    """Stripped markup leaves "side pocketsPolyester", which must still count as polyester."""
    return _GLUED.findall(text)


def _name_field(first_word_of_value: str) -> Field:
    if first_word_of_value in _NO:
        return Field.DENIED
    return Field.PROSE if first_word_of_value in _YES or first_word_of_value.isdigit() else Field.DETAIL_NAME


class Corpus:
    def __init__(self, arrays: Arrays) -> None:
        self.vocabulary: list[str] = json.loads(arrays["vocabulary"].tobytes())
        self.numbers = {word: number for number, word in enumerate(self.vocabulary)}
        self.tokens, self.fields, self.row_starts = arrays["tokens"], arrays["fields"], arrays["row_starts"]
        self.line_openings = arrays["line_openings"]
        self._places, self._place_starts = arrays["places"], arrays["place_starts"]
        self.size = len(self.row_starts) - 1
        self._denying = self._flags("no", "non", "not", "without", "faux", "fake", "imitation")
        self._free = self._flags("free")
        self._free_of_charge = self._flags("size", "shipping", "delivery", "gift", "returns")

    def count(self, word: str) -> int:
        number = self.numbers.get(word)
        return 0 if number is None else int(self._place_starts[number + 1] - self._place_starts[number])

    def counts(self) -> np.ndarray:
        return np.diff(self._place_starts)

    def places(self, phrase: Sequence[str]) -> np.ndarray:
        """Where the phrase begins, in order. It never runs from one line into the next."""
        if not phrase or any(word not in self.numbers for word in phrase):
            return np.empty(0, np.int32)
        rarest, *others = sorted(range(len(phrase)), key=lambda offset: self.count(phrase[offset]))
        number = self.numbers[phrase[rarest]]
        found = self._places[self._place_starts[number] : self._place_starts[number + 1]] - rarest
        for offset in others:
            found = found[self.tokens.take(found + offset, mode="clip") == self.numbers[phrase[offset]]]
        return found

    def rows(self, places: np.ndarray) -> np.ndarray:
        return self.row_starts.searchsorted(places, "right") - 1

    def titles(self, rows: np.ndarray) -> np.ndarray:
        """A table of the rows' opening title words, filled out with LINE_END."""
        # The stream opens with a line's end, which the first row holds.
        starts = np.maximum(self.row_starts.take(rows), 1)
        table = self.tokens.take(starts[:, None] + np.arange(_TITLE_WORDS, dtype=np.int32), mode="clip")
        return table * np.logical_and.accumulate(table != LINE_END, axis=1)

    def denied(self, places: np.ndarray, length: int) -> np.ndarray:
        """Which mentions say that the product lacks the thing: "non-leather", "nickel free", "Reversible: No"."""
        after = self.tokens.take(places + length, mode="clip")
        after_that = self.tokens.take(places + length + 1, mode="clip")
        free_of_it = self._free[after] & ~self._free_of_charge[after_that]
        return self._denying[self.tokens[places - 1]] | free_of_it | (self.fields[places] == Field.DENIED)

    def shared_length(self, message: Sequence[str]) -> int:
        """How many words from the start of `message` some listing repeats, given that one has its opening."""
        places, length = self.places(message[:LINE_OPENING_WORDS]), min(LINE_OPENING_WORDS, len(message))
        for word in message[length:]:
            places = places[self.tokens.take(places + length, mode="clip") == self.numbers.get(word, -1)]
            if not len(places):
                break
            length += 1
        return length

    def _flags(self, *chosen: str) -> np.ndarray:
        flags = np.zeros(len(self.vocabulary), bool)
        flags[[self.numbers[word] for word in chosen if word in self.numbers]] = True
        return flags
