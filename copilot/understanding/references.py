"""Messages about products on show: "more like #2", "is the grey one waterproof?", "compare 1 and 3"."""

import re
from collections.abc import Iterator

from copilot.index.catalog_index import Index
from copilot.records.patch import Want
from copilot.records.span import Span
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context, Form, Inquiry
from copilot.understanding.tagger import WANTED

ABOUT_PRODUCTS = ("question", "compare", "advice", "choose", "similar", "dismiss")
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_CARDINALS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ORDINAL = "|".join([*_ORDINALS, "last", r"\d\d?(?:st|nd|rd|th)"])
_LEADING = re.compile(r"\b(?:first|top) (two|three|2|3)\b")
_POINTER = re.compile(
    rf"(?:#\s?|\b(?:number|item|option|no\.|product) )(\d\d?|{'|'.join(_CARDINALS)})\b"
    rf"|\b(?:the )?({_ORDINAL}|top) (?:one|item|option|pair|product|result|pick)s?\b"
)
# These point only in a message that the model takes to be about products.
_BARE = re.compile(rf"\b({_ORDINAL})\b|(?<![\w$£€.,])(10|\d)(?![\w%\"]|[.,]\d| ?(?:inch|star|pack|pair|cm|mm|dollar))")
_PLURAL = {"they", "these", "those", "them", "which", "any", "all"}
_OPEN_ENDED = {"or", "enough", "real", "genuine", "pure", "very", "too"}
_TOPIC_NAMES = {"budget": "price"}


def find_pointers(parse: Parse, context: Context) -> Iterator[Span]:
    """A span's value is a place in the list, from 0."""
    text = parse.unclaimed
    if leading := _LEADING.search(text):
        yield from (
            Span(*leading.span(), "pointer", str(place), "card") for place in range(2 + (leading[1] in ("three", "3")))
        )
        return
    matches = list(_POINTER.finditer(text))
    if parse.chance(*ABOUT_PRODUCTS) > 0.5:
        bare = (
            match
            for match in _BARE.finditer(text)
            if not any(one.start() <= match.start() < one.end() for one in matches)
        )
        matches += [
            match
            for match in bare
            if parse.chance_within(*match.span(), "size", "stars", "ask") < 0.5
            and not text[: match.start()].endswith("size ")
        ]
    for match in matches:
        yield Span(*match.span(), "pointer", str(_place(match[1] or match[2], len(context.shown))), "card")


def pointed_at(parse: Parse, context: Context, index: Index) -> tuple[int, ...] | None:
    """Places in the list, from 0. None where a card is described that is not there."""
    if numbered := parse.having("pointer"):
        return tuple(dict.fromkeys(int(one.term.value) for one in numbered))
    places = []
    for wants in _descriptions(parse):
        fitting = [
            place for place, row in enumerate(context.shown) if all(index.facets.matches(want)[row] for want in wants)
        ]
        if not fitting:
            return None
        places.append(fitting[0])
    return tuple(dict.fromkeys(places))


def inquiry_in(parse: Parse, places: tuple[int, ...], context: Context) -> Inquiry:
    asked = [one.term for one in parse.terms if one.role in ("ask", *WANTED) or (one.term.attribute == "topic")]
    topics = tuple(
        dict.fromkeys(_TOPIC_NAMES.get(term.value, term.value) for term in asked if term.attribute == "topic")
    )
    topics += ("price",) * (parse.has("cheapest") or parse.has("cheaper")) + ("rating",) * parse.has("best-rated")
    # "Does it come with a blouse?" asks whether the listing mentions one, not whether it is one.
    wants = tuple(
        want
        for term in asked
        for want in ([Want("word", term.text)] if term.attribute in ("word", "kind") else term.meanings)
    )
    if places and not (topics or wants) and parse.act == "question" and context.inquiry and len(parse.tokens) < 6:
        topics, wants = context.inquiry.topics, context.inquiry.wants
    several = bool(parse.words & _PLURAL) and not (context.focus and "which" not in parse.words)
    everything = tuple(range(min(len(context.shown), 3) if parse.act == "compare" else len(context.shown)))
    places = places or (everything if several or parse.act != "question" else (context.focus,))
    form: Form = "fact" if topics or wants else "describe"
    if parse.act == "advice" or "which" in parse.words:
        form = "which"
    if parse.act == "compare" and not (form == "which" and (topics or wants)):
        form = "compare"
    return Inquiry(places, form, topics, wants, _OPEN_ENDED.isdisjoint(parse.words))


def _descriptions(parse: Parse) -> list[list[Want]]:
    """One for each card described."""
    found: list[list[Want]] = [[]]
    for one in parse.terms:
        if one.role == "card" and one.term.attribute != "kind":
            found[-1] += one.term.meanings or [Want("word", one.term.text)] * (one.term.attribute == "word")
        elif one.term.text in ("and", "or", "vs", "versus", "than", "over") and parse.act in ("compare", "advice"):
            found.append([])
    return [wants for wants in found if wants]


def _place(name: str, count: int) -> int:
    if name[0].isdigit():
        return int(name.rstrip("stndrh")) - 1
    counted = {word: place for names in (_ORDINALS, _CARDINALS) for place, word in enumerate(names)}
    return (counted | {"top": 0, "last": count - 1})[name]
