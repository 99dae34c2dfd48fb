"""Finds listing text in a message, so that its "no fade" or "gift for men" is not read as the shopper's own words."""

import re

from copilot.base.text import fold, located_words, words
from copilot.index.catalog_index import Index
from copilot.index.corpus import LINE_OPENING_WORDS
from copilot.index.sequences import find_spans
from copilot.lexicon import shopper_phrases, word_list
from copilot.records.patch import Want

# Shorter lines are also things that people say, so they count only when set off as a quotation.
_UNMISTAKABLE_WORDS = 6
_IN_QUOTATION_MARKS = re.compile(r'["“]([^"“”]{2,200})["”]')
_ATTRIBUTE_NAMES = {"color", "colour", "size", "brand", "material", "fabric", "department", "style", "budget", "price"}


def take_quotes(message: str, index: Index) -> tuple[list[Want], str]:
    """The quotes, and the folded message without them."""
    text = fold(message)
    located = located_words(text)
    said = [word[0] for word in located]
    capitalised = {fold(word) for word in re.findall(r"(?<=[a-z] )[A-Z][\w']*", message)}
    spans = []
    for start, end, _ in find_spans(said, index.corpus.line_openings, LINE_OPENING_WORDS):
        if end - start == LINE_OPENING_WORDS:
            end = start + index.corpus.shared_length(said[start:])
        before, after = text[: located[start].start()].rstrip(' *-"“('), text[located[end - 1].end() :].lstrip(' )"”')
        inside = text[located[start].start() : located[end - 1].end()]
        closed = not after or not after[0].isalnum()
        set_off = closed and (before.endswith((":", ";")) or after.startswith(";") or said[start] in capitalised)
        content = sum(word not in word_list("filler") for word in said[start:end])
        unmistakable = end - start >= _UNMISTAKABLE_WORDS and content >= 4
        if unmistakable or ((set_off or ":" in inside) and not _is_plain_attribute(said[start:end])):
            spans.append((start, end))
    quotes, taken = [], set[int]()
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            first, last = located[start].start(), located[end - 1].end()
            quotes.append(Want("quote", " ".join(said[start:end]), said=text[first:last]))
            text = text[:first] + ";".ljust(last - first) + text[last:]

    def take_marked(match: re.Match[str]) -> str:
        phrase = words(match[1])
        if len(phrase) < 2 or _is_plain_attribute(phrase) or not len(index.corpus.places(phrase)):
            return match[0]
        if re.search(r"\b(?:no|not|without|except) $", text[: match.start()]):
            return match[0]
        quotes.append(Want("quote", " ".join(phrase), said=match[1]))
        return " ; "

    return quotes, _IN_QUOTATION_MARKS.sub(take_marked, text)


def _is_plain_attribute(phrase: list[str]) -> bool:
    """ "color: black" and "long sleeves" are better understood than quoted."""
    phrases = shopper_phrases()
    if phrase[0] in _ATTRIBUTE_NAMES and (phrase[0] in ("size", "brand") or tuple(phrase[1:]) in phrases):
        return True
    return tuple(phrase) in phrases or all((word,) in phrases for word in phrase)
