"""Splits a message into clauses, and each clause into the longest phrases that the lexicon or the catalog knows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import Literal

from copilot import lexicon
from copilot.base.text import located_words, words
from copilot.index.catalog_index import Index
from copilot.index.corpus import Field
from copilot.records.patch import Want
from copilot.understanding import cues

_LONGEST_PHRASE = 5
_SHADES = {"light", "lighter", "pale", "dark", "darker", "deep", "bright", "soft", "warm"}
_CLAUSE_END = re.compile(r"([,;:!?()\[\]]|\.(?!\d))")
# A brand whose name is said this often in speech ("Guess", "Coach") needs the sentence to show that it is a brand.
_EVERYDAY_SHARE = 2e-6
_OBSCURE_SHARE = 0.002
_INITIALS = re.compile("[b-z] and [b-z]")


@dataclass
class Token:
    text: str
    role: Literal["concept", "word", "filler", "marker"]
    wants: tuple[Want, ...] = ()
    # The marker that governs it, set by the scope rules.
    mood: str = cues.WANT
    # Part of the shopper's story rather than of the request.
    narrated: bool = False
    opens_sentence: bool = False
    # The kind of product that is being asked for.
    is_head: bool = False

    @property
    def is_content(self) -> bool:
        return self.role in ("concept", "word")

    @property
    def kind(self) -> Want | None:
        return next((want for want in self.wants if want.attribute == "kind"), None)


Clause = list[Token]


class Spotter:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._brands = {name: name.title() for name in lexicon.word_list("brands")} | index.facets.brands
        self._roots = {tuple(words(part)) for root in index.root_shelves for part in (root, *root.split(",")[1:])}
        self._is_distinctive = lru_cache(2_000)(self._mostly_a_brand)

    def clauses(self, text: str, proper_nouns: set[str], *, brand_expected: bool = False) -> list[Clause]:
        clauses = []
        pieces = _CLAUSE_END.split(cues.marked(text))
        for mark, part in zip([".", *pieces[1::2]], pieces[::2], strict=True):
            if said := [match[0] for match in located_words(part)]:
                clauses.append(_with_shades(list(self._items(said, proper_nouns, brand_expected))))
                clauses[-1][0].opens_sentence = mark in ".;!?"
        return clauses

    def _items(self, said: list[str], proper_nouns: set[str], brand_expected: bool) -> Iterator[Token]:
        phrases, start = lexicon.shopper_phrases(), 0
        while start < len(said):
            for end in range(min(len(said), start + _LONGEST_PHRASE), start, -1):
                phrase = tuple(said[start:end])
                text = " ".join(phrase)
                if phrase in self._roots:
                    yield Token(text, "filler")
                elif phrase in phrases:
                    wants = _wants(phrase)
                    yield Token(text, "concept" if wants else "filler", wants)
                elif text in self._brands and self._means_brand(said, start, end, proper_nouns, brand_expected):
                    doubtful = not (brand_expected or _is_announced(said, start, end)) and self._is_obscure(text)
                    yield Token(text, "concept", (Want("brand", self._brands[text], soft=doubtful),))
                else:
                    continue
                start = end
                break
            else:
                yield _single(said[start])
                start += 1

    def _means_brand(self, said: list[str], start: int, end: int, proper_nouns: set[str], expected: bool) -> bool:
        name = said[start:end]
        text = " ".join(name)
        announced = _is_announced(said, start, end)
        if _INITIALS.fullmatch(text):
            return True
        if all(word in lexicon.word_list("filler") or word.isdigit() or len(word) == 1 for word in name):
            return announced and name[0] in proper_nouns
        if announced or expected or text in lexicon.word_list("brands"):
            return True
        everyday = len(name) == 1 and self._index.english.speech_share(text) > _EVERYDAY_SHARE
        following = [concept for word in said[end : end + 1] for concept in lexicon.shopper_phrases().get((word,), ())]
        shown = name[0] in proper_nouns or any(concept.attribute in ("kind", "audience") for concept in following)
        return (shown or not everyday) and self._is_distinctive(text)

    def _is_obscure(self, name: str) -> bool:
        """A small seller called "Chemistry" may be what a "chemistry tee" means, but must not filter out the rest."""
        if name in lexicon.word_list("brands") or not all(map(self._index.english.is_word, name.split())):
            return False
        return self._index.facets.matches(Want("brand", self._brands[name])).mean() < _OBSCURE_SHARE

    def _mostly_a_brand(self, name: str) -> bool:
        """Some seller is called "Butterfly" or "Generic", but listings mostly use those as plain words."""
        corpus = self._index.corpus
        places = corpus.places(name.split())
        branded = set(corpus.rows(places[corpus.fields[places] == Field.BRAND.value]).tolist())
        share = 0.5 if all(map(self._index.english.is_word, name.split())) else 0.1
        return len(branded) >= share * len(set(corpus.rows(places).tolist()))


def apply_senses(clauses: list[Clause], kinds: list[str]) -> None:
    """Some words mean something only of one kind of product: a "long" dress is a maxi."""
    broader = {name for kind in kinds if kind in lexicon.concepts() for name in lexicon.ancestry(kind)}
    for sense in lexicon.data("words")["senses"]:
        if not broader.isdisjoint(lexicon.entries(sense["of"])):
            for clause in clauses:
                for item, following in zip_longest(clause, clause[1:]):
                    describes_a_part = following is not None and following.role == "word"
                    if item.role == "word" and item.text in lexicon.entries(sense["words"]) and not describes_a_part:
                        concept = lexicon.concepts().get(sense["means"])
                        item.role = "concept"
                        item.wants = (Want(concept.attribute if concept else "word", sense["means"]),)


def _is_announced(said: list[str], start: int, end: int) -> bool:
    return said[start - 1 : start] in (["by"], ["brand"]) or said[end : end + 1] == ["brand"]


def _with_shades(clause: Clause) -> Clause:
    """In "light grey", light is a shade and not a weight."""
    for first, second in pairwise(clause):
        if first.text in _SHADES and any(want.attribute == "color" for want in second.wants):
            first.role, first.wants = "filler", ()
            second.wants = tuple(replace(want, said=f"{first.text} {want.said}") for want in second.wants)
    return clause


def _wants(phrase: tuple[str, ...]) -> tuple[Want, ...]:
    phrases, text = lexicon.shopper_phrases(), " ".join(phrase)
    found = list(phrases[phrase])
    if any(concept.attribute == "kind" for concept in found):
        # "Yoga pants" are still for yoga.
        inner = [concept for word in phrase[:-1] for concept in phrases.get((word,), ())]
        found += [concept for concept in inner if concept.axis == "activity"]
    return tuple(Want(concept.attribute, concept.name, said=text) for concept in found)


def _single(word: str) -> Token:
    if word in cues.MARKERS:
        return Token(word, "marker")
    if word in cues.NEGATING_WORDS:
        return Token(cues.NOT, "marker")
    is_filler = word in lexicon.word_list("filler") or (len(word) == 1 and word.isascii())
    return Token(word, "filler" if is_filler else "word")
