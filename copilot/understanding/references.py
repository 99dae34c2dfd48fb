"""Which products on show a message means: "#2", "what colour is 2?", "the grey one with the zip"."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.records.patch import Sort, Want
from copilot.records.span import Span
from copilot.search.ordering import sort_key
from copilot.search.variants import offered
from copilot.understanding.budgets import amount_of
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context
from copilot.understanding.tagger import Tagged

ABOUT_PRODUCTS = ("question", "compare", "advice", "choose", "similar", "dismiss")
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_CARDINALS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ORDINAL = "|".join([*_ORDINALS, r"(?<!to )(?<!it )(?<!they )(?<!my )(?<!will )last", r"\d\d?(?:st|nd|rd|th)"])
_SEVERAL = re.compile(r"\b(first|top|last|bottom) (two|three|four|five|[2-5])\b")
_POINTER = re.compile(
    rf"(?:#\s?|\b(?:number|item|option|no\.|product) )(\d\d?|{'|'.join(_CARDINALS)})\b"
    rf"|\b(?:the )?({_ORDINAL}|top(?! pick)|bottom) (?:one|item|option|pair|product|result|pick)s?\b"
)
# These point only in a message that the model takes to be about products.
_BARE = re.compile(
    rf"\b({_ORDINAL})\b(?! (?:long|year|time|week|month))"
    r"|(?<![\w$£€.,/])(10|\d)(?![\w%\"/]|[.,]\d|[ -]?(?:inch|star|pack|pair|cm|mm|dollar|lit|percent|year|oz))"
)
# After these a number is a size, a count or a limit.
_NO_POINTER_AFTER = re.compile(r"\b(?:size|an?|uk|us|under|above|below|least|(?:it|they|one|\d) (?:have|got)) $")
_POINTER_AFTER = re.compile(r"(?:^(?:is|does|are|do|has)|\b(?:cheaper|dearer|better|expensive) than) $")
_AROUND_A_POINTER = {
    "the",
    "one",
    "ones",
    "pair",
    "number",
    "i",
    "mean",
    "meant",
    "sorry",
    "oh",
    "please",
    "that",
    "its",
}
_RANKED: dict[Sort, re.Pattern[str]] = {
    "price_low": re.compile(r"\bthe (?:cheapest|least expensive)\b"),
    "price_high": re.compile(r"\bthe (?:dearest|priciest|most expensive)\b"),
    "rating": re.compile(r"\bthe (?:best|top|highest)[ -](?:rated|reviewed)\b"),
}
_BETWEEN = {"and", "or", "vs", "versus", "than", "over", "from", "against", ",", "?"}
_SURE_OF_A_WORD = 0.8


def find_pointers(parse: Parse, context: Context) -> Iterator[Span]:
    """A span's value is a place in the list, from 0."""
    text, count = parse.unclaimed, len(context.shown)
    if several := _SEVERAL.search(text):
        places, size = range(count), _place(several[2], count) + 1
        chosen = places[:size] if several[1] in ("first", "top") else places[-size:]
        yield from (Span(*several.span(), "pointer", str(place), "card") for place in chosen)
        return
    matches = list(_POINTER.finditer(text))
    offered_places = context.inquiry.candidates if context.inquiry else ()
    is_an_answer = bool(offered_places) and only_points(parse)
    if parse.chance(*ABOUT_PRODUCTS) > 0.5 or is_an_answer:
        matches += [
            match
            for match in _BARE.finditer(text)
            if not any(one.start() <= match.start() < one.end() for one in matches)
            and not _NO_POINTER_AFTER.search(text[: match.start()])
            and (
                is_an_answer
                or _POINTER_AFTER.search(text[: match.start()])
                or parse.chance_within(*match.span(), "size", "stars", "ask") < (0.5 if matches else 0.9)
            )
        ]
    for match in matches:
        name = match[1] or match[2]
        place = _place(name, count)
        if is_an_answer and name in _ORDINALS and place < len(offered_places) and place not in offered_places:
            place = offered_places[place]  # The second of those just named.
        yield Span(*match.span(), "pointer", str(place), "card")


def only_points(parse: Parse) -> bool:
    """It names a card and says nothing else: "2", "the Nike one, I mean"."""
    described = parse.words & {"one", "ones", "pair"} and "the" in parse.words
    return all(
        one.term.attribute in ("pointer", "number", "mark")
        or one.term.text in (*_AROUND_A_POINTER, *_ORDINALS, "last")
        or (described and one.term.is_content and one.role in ("card", "want"))
        for one in parse.terms
    )


def cards_meant(parse: Parse, context: Context, index: Index) -> list[tuple[int, ...]]:
    """For each card pointed at or described, the places that fit: none, one or several."""
    view, among = offered(index, context.item), range(len(context.shown))
    meant: list[tuple[int, ...]] = []
    for group in _references(parse):
        if numbered := [one for one in group if one.term.attribute == "pointer"]:
            meant += [(int(one.term.value),) for one in numbered]
            continue
        pending = context.inquiry.candidates if context.inquiry else ()
        fitting = _fitting(group, pending, context, view) or _fitting(group, among, context, view)
        only_kinds = all(one.term.attribute == "kind" for one in group)
        # "The jacket", among jackets, singles none out.
        if not (only_kinds and len(fitting) > 1 and len(context.on_show) < 2):
            meant.append(fitting)
    if not meant and (sort := ranked_by(parse)):
        keys = sort_key(view, sort, np.array(context.shown))
        meant = [(int(keys.argmax()),) if np.isfinite(keys.max()) else ()]
    return meant


def ranked_by(parse: Parse) -> Sort | None:
    """Of "is the cheapest one lined?", and not of "which is the cheapest?"."""
    if parse.act not in ("question", "choose") or "which" in parse.words or parse.having("pointer"):
        return None
    return next((sort for sort, pattern in _RANKED.items() if pattern.search(parse.unclaimed)), None)


def _references(parse: Parse) -> list[list[Tagged]]:
    """The terms that stand for each card."""
    found: list[list[Tagged]] = [[]]
    has_parts = False
    for one, after in zip(parse.terms, [*parse.terms[1:], None], strict=True):
        if one.term.attribute == "pointer" or (one.role == "card" and _describes(one)):
            found[-1].append(one)
        elif one.term.text == "with":
            has_parts = bool(found[-1]) or has_parts
        elif one.term.text in _BETWEEN and after:
            weighing = parse.act in ("compare", "advice")
            # "The one with the hood and the zip" and "the black and white one" are one card each.
            if weighing or one.term.text != "and" or (after.role != "card" and not has_parts):
                found.append([])
                has_parts = False
    groups = [group for group in found if group]
    if parse.having("pointer") and parse.act not in ("compare", "advice"):
        return [group for group in groups if any(one.term.attribute == "pointer" for one in group)]
    return groups


def _describes(one: Tagged) -> bool:
    if one.term.attribute == "word":
        return one.term.text not in lexicon.word_list("vague_alone")
    return bool(one.term.meanings and one.term.attribute != "budget") or one.term.attribute in ("price", "rating")


def _fitting(terms: list[Tagged], among: Sequence[int], context: Context, index: Index) -> tuple[int, ...]:
    places = list(among)
    for one in terms:
        fits = {place: _fit(one, context.shown[place], index) for place in places}
        is_doubtful = one.term.attribute == "word" and one.confidence < _SURE_OF_A_WORD
        is_a_part = one.term.attribute == "kind" and len(terms) > 1 and one is not terms[-1]
        if any(fits.values()) or not (is_doubtful or is_a_part):
            places = [place for place in places if fits[place]]
    closeness = {place: sum(_fit(one, context.shown[place], index) for one in terms) for place in places}
    return tuple(place for place in places if closeness[place] == max(closeness.values()))


def _fit(one: Tagged, row: int, index: Index) -> int:
    """0 where the term does not fit; more the more exactly it does."""
    term = one.term
    if term.attribute == "price":
        gap = abs(index.prices[row] - (amount_of(one, index.currency) or np.nan))
        return int(gap < 1) + int(gap < 0.005)
    if term.attribute == "rating":
        return int(abs(index.ratings[row] - float(term.value)) < 0.05)
    wants = term.meanings[:1] if term.kind else term.meanings or (Want("word", term.text),)
    level = max(index.facets.standing(want)[row] for want in wants)
    if term.kind:
        return int(level >= Level.MENTIONED) + int(index.facets.akin(term.value)[row])
    if term.attribute != "color" or level < Level.MENTIONED:
        return int(level >= Level.MENTIONED)
    # Blue beats navy, which beats a blue that is only in the prose.
    main, concept = index.facets.main_values("color")[row], lexicon.concepts()[term.value]
    is_main = main >= 0 and index.facets.value_name("color", main) in lexicon.family(term.value)
    shades = lexicon.family(term.value) - {term.value}
    is_a_shade = any(index.facets.standing(Want("color", shade))[row] >= Level.LISTED for shade in shades)
    return 1 + int(level >= Level.LISTED) + int(is_main) + int(main == concept.number and not is_a_shade)


def _place(name: str, count: int) -> int:
    if name[0].isdigit():
        return int(name.rstrip("stndrh")) - 1
    counted = {word: place for names in (_ORDINALS, _CARDINALS) for place, word in enumerate(names)}
    return (counted | {"top": 0, "last": count - 1, "bottom": count - 1})[name]
