"""The numbers that a question wants checked: "under $40?", "100% cotton?", "will a 15-inch laptop fit?"."""

import re
from collections.abc import Iterator

from copilot.lexicon import advice
from copilot.records.inquiry import Figure, Relation
from copilot.understanding.budgets import amount_of
from copilot.understanding.numbers import NUMBER, number_value
from copilot.understanding.parse import Parse
from copilot.understanding.tagger import Tagged

# The first that fits the words before a number, or after it, decides.
_RELATIONS: tuple[tuple[Relation, str, str], ...] = (
    ("at most", r"no more than|not over|at most|up to|within", r"or (?:less|under|below|lower)|max|at most"),
    ("at least", r"no less than|at least|minimum(?: of)?", r"\+|(?:or|and) (?:more|over|above|up|higher|better)|plus"),
    ("under", r"under|below|(?:less|lower|cheaper|shorter|smaller|lighter|narrower) than", "$^"),
    ("over", r"over|above|exceeds?|(?:more|\w+er|expensive) than", "$^"),
)
_AFFORDS = {"cover", "covers", "enough", "afford", "budget", "get", "buy", "within", "spend", "for"}
_SHARE = re.compile(rf"({NUMBER}) ?(?:%|per ?cent\b)")
_WHOLLY = re.compile(r"\b(?:pure|purely|all|entirely|completely|only|just|solid|nothing but|fully)(?: made of)?[ -]$")
_IN_PART = re.compile(r"\b(?:how much|percent|percentage|share|proportion)(?: of)?(?: it is)? $")
_MOSTLY = re.compile(r"\b(?:mostly|mainly|largely) $")
_SHARE_REACH = 12


def figures_in(parse: Parse, currency: str) -> Iterator[tuple[Figure, list[Tagged]]]:
    """Each with the terms that it accounts for."""
    text = parse.message.lower()
    for one in parse.terms:
        term, (start, end) = one.term, parse.extent(one.term)
        if one.role in ("card", "mention") and not (term.attribute == "price" and parse.words & _AFFORDS):
            continue
        digits = re.search(NUMBER, text[start:end])
        relation = _relation(
            text[: start + (digits.start() if digits else 0)], text[start:][digits.end() :] if digits else ""
        )
        is_a_card = one.role == "card" and not parse.having("pointer")
        if term.attribute == "price" and not is_a_card and (amount := amount_of(one, currency)):
            yield Figure("price", relation or ("at most" if parse.words & _AFFORDS else "exactly"), amount), [one]
        elif term.attribute == "rating":
            yield Figure("stars", relation or "at least", float(term.value)), [one]
        elif term.attribute == "measure":
            yield _measure(parse, one, relation)
        elif term.attribute == "material" and (share := _share(parse.unclaimed, start, end, term.value)):
            yield share, [one, *(each for each in parse.terms if each.term.text in ("pure", "percent", "percentage"))]


def _relation(before: str, after: str) -> Relation | None:
    for relation, leading, trailing in _RELATIONS:
        if re.search(rf"\b(?:{leading})(?: an?| rs\.?)? ?\W?$", before) or re.match(
            rf" ?(?:\w+ |% ?)?(?:{trailing})(?!\w)", after
        ):
            return relation
    return None


def _measure(parse: Parse, one: Tagged, relation: Relation | None) -> tuple[Figure, list[Tagged]]:
    amount, unit = one.term.value.split()
    named = {
        name: terms
        for name, phrases in advice.measured().items()
        if (terms := [each for each in parse.terms if advice.found(each.term.text.split(), phrases)])
    }
    of = next(iter(named), "")
    holds = of in ("laptop", "tablet") or not parse.words.isdisjoint(("hold", "holds", "carry", "take"))
    figure = Figure(unit, "at least" if holds and not relation else relation or "exactly", float(amount), of)
    return figure, [one, *(each for terms in named.values() for each in terms)]


def _share(text: str, start: int, end: int, material: str) -> Figure | None:
    before = text[:start]
    for share in _SHARE.finditer(text):
        if 0 <= start - share.end() <= _SHARE_REACH and not re.search(
            r",|\b(?:and|or)\b(?! more)", text[share.end() : start]
        ):
            relation = _relation(text[: share.start()], text[share.end(1) :])
            return Figure("%", relation or "exactly", number_value(share[1]), material)
    if text[start:end].startswith(("pure ", "all ", "all-")) or _WHOLLY.search(before):
        # "Are they all cotton?" may be about all the cards, and the share answers that too.
        return Figure("%", "exactly", 100, material)
    if _MOSTLY.search(before):
        return Figure("%", "over", 50, material)
    return Figure("%", "how much", subject=material) if _IN_PART.search(before) else None
