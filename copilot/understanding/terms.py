"""Finds the terms of a message: the longest phrases that the word lists or the catalog know, and the words between."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from copilot import lexicon
from copilot.records.patch import Want
from copilot.understanding import vocabulary
from copilot.understanding.tokens import Token

_LONGEST_PHRASE = 5
_SHADES = {"light", "lighter", "pale", "dark", "darker", "deep", "bright", "soft", "warm"}


@dataclass(frozen=True, slots=True)
class Term:
    # Places among the tokens, as in a slice.
    first: int
    last: int
    # That of its first meaning; or "person", "topic", "number", "word", "filler" or "mark".
    attribute: str
    value: str
    text: str
    meanings: tuple[Want, ...] = ()

    @property
    def kind(self) -> Want | None:
        return next((want for want in self.meanings if want.attribute == "kind"), None)

    @property
    def is_content(self) -> bool:
        return self.attribute not in ("filler", "mark")


# What a catalog knows the tokens between two places as, if anything. It is also given their text.
CatalogNames = Callable[[list[Token], int, int, str], Term | None]


def known_brand(tokens: list[Token], first: int, last: int, text: str) -> Term | None:
    """For reading with no catalog."""
    return brand_term(first, last, text, text.title()) if text in lexicon.word_list("brands") else None


def brand_term(first: int, last: int, text: str, name: str, *, soft: bool = False) -> Term:
    return Term(first, last, "brand", name, text, (Want("brand", name, soft=soft, said=text),))


def find_terms(tokens: list[Token], named: CatalogNames = known_brand) -> list[Term]:
    """Every token is in exactly one."""
    terms: list[Term] = []
    for term in _longest_phrases(tokens, named):
        if terms and terms[-1].text in _SHADES and term.attribute == "color":
            # In "light grey", light is a shade and not a weight.
            shade = terms.pop()
            text = f"{shade.text} {term.text}"
            meanings = tuple(replace(want, said=text) for want in term.meanings)
            term = replace(term, first=shade.first, text=text, meanings=meanings)
        terms.append(term)
    return terms


def _longest_phrases(tokens: list[Token], named: CatalogNames) -> Iterator[Term]:
    said, first = tuple(token.word for token in tokens), 0
    while first < len(tokens):
        for last in range(min(len(tokens), first + _LONGEST_PHRASE), first, -1):
            text = " ".join(phrase := said[first:last])
            if term := _listed(phrase, first, last, text) or named(tokens, first, last, text):
                break
        term = term or _single(tokens[first], first)
        yield term
        first = term.last


def _listed(phrase: lexicon.Phrase, first: int, last: int, text: str) -> Term | None:
    phrases = lexicon.shopper_phrases()
    if phrase not in phrases:
        if not (found := vocabulary.phrases().get(phrase)):
            return None
        levels = (Want("budget", found[1], soft=True),) if found[0] == "budget" else ()
        return Term(first, last, *found, text, levels)
    concepts = sorted(phrases[phrase], key=lambda concept: concept.attribute != "kind")
    if not concepts:
        # It only hides the shorter phrases inside it.
        return Term(first, last, "word", text, text)
    if concepts[0].attribute == "kind":
        # "Yoga pants" are still for yoga.
        concepts += [inner for word in phrase[:-1] for inner in phrases.get((word,), ()) if inner.axis == "activity"]
    meanings = tuple(Want(concept.attribute, concept.name, said=text) for concept in concepts)
    return Term(first, last, *meanings[0].key, text, meanings)


def _single(token: Token, place: int) -> Term:
    word = token.word
    is_filler = (
        word in lexicon.word_list("filler")
        or token.text.endswith(("'ll", "’ll"))
        or (len(word) == 1 and word.isascii())
    )
    attribute = "mark" if not token.is_word else "number" if token.is_number else "filler" if is_filler else "word"
    return Term(place, place + 1, attribute, word, word)
