"""Finds listing text in a message, so that its "no fade" or "gift for men" is not read as the shopper's own words."""

import re
from collections.abc import Iterator

from copilot.base.text import located_words, words
from copilot.index.catalog_index import Index
from copilot.index.corpus import LINE_OPENING_WORDS
from copilot.index.sequences import find_spans
from copilot.lexicon import shopper_phrases, word_list
from copilot.records.span import Span
from copilot.understanding.tokens import Token

# Shorter lines are also things that people say, so they count only when set off as a quotation.
_UNMISTAKABLE_WORDS = 6
_IN_QUOTATION_MARKS = re.compile(r'(?<!\d)["“]([^"“”]{2,200})["”]')
_ATTRIBUTE_NAMES = {"color", "colour", "size", "brand", "material", "fabric", "department", "style", "budget", "price"}
_NEGATIONS = (["no"], ["not"], ["without"], ["except"])


def find_quotes(message: str, typed: list[Token], index: Index) -> list[Span]:
    """Of two that overlap, the longer."""
    quotes: list[Span] = []
    for quote in sorted(
        [*_lines(message, typed, index), *_marked(message, index)], key=lambda one: one.start - one.end
    ):
        if all(quote.end <= other.start or other.end <= quote.start for other in quotes):
            quotes.append(quote)
    return quotes


def _lines(message: str, typed: list[Token], index: Index) -> Iterator[Span]:
    located = [(word[0], token) for token in typed for word in located_words(token.word)]
    said = [word for word, _ in located]
    for first, last, _ in find_spans(said, index.corpus.line_openings, LINE_OPENING_WORDS):
        if last - first == LINE_OPENING_WORDS:
            last = first + index.corpus.shared_length(said[first:])
        start, end = located[first][1].start, located[last - 1][1].end
        before, after = message[:start].rstrip(' *-"“('), message[end:].lstrip(' )"”')
        capitalised = message[start].isupper() and before[-1:].islower()
        set_off = not after[:1].isalnum() and (before.endswith((":", ";")) or after.startswith(";") or capitalised)
        content = sum(word not in word_list("filler") for word in said[first:last])
        unmistakable = last - first >= _UNMISTAKABLE_WORDS and content >= 4
        if unmistakable or ((set_off or ":" in message[start:end]) and not _is_plain_attribute(said[first:last])):
            yield Span(start, end, "quote", " ".join(said[first:last]), "want")


def _marked(message: str, index: Index) -> Iterator[Span]:
    for match in _IN_QUOTATION_MARKS.finditer(message):
        phrase = words(match[1])
        is_listed = len(phrase) > 1 and not _is_plain_attribute(phrase) and len(index.corpus.places(phrase))
        if is_listed and words(message[: match.start()])[-1:] not in _NEGATIONS:
            yield Span(*match.span(1), "quote", " ".join(phrase), "want")


def _is_plain_attribute(phrase: list[str]) -> bool:
    """ "color: black" and "long sleeves" are better understood than quoted."""
    phrases = shopper_phrases()
    if phrase[0] in _ATTRIBUTE_NAMES and (phrase[0] in ("size", "brand") or tuple(phrase[1:]) in phrases):
        return True
    return tuple(phrase) in phrases or all((word,) in phrases for word in phrase)
