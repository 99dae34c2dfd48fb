"""Budgets: ceilings, floors, ranges and "around". A number is a price only when something says so."""

import re
from collections.abc import Iterator
from itertools import pairwise

from copilot.index.corpus import Corpus
from copilot.records.span import Role, Span
from copilot.understanding import currencies
from copilot.understanding.numbers import NUMBER, number_value
from copilot.understanding.parse import Parse

_SIGN = rf"(?:(?<![a-z])(?P<sign{{0}}>{currencies.NAME})\.? ?)?"
_UNIT = rf"(?: ?(?P<unit{{0}}>{currencies.NAME})s?(?![a-z]| ?\d))?"
_AMOUNT = rf"{_SIGN}(?P<number{{0}}>NUMBER)(?P<k{{0}}>k\b)?{_UNIT}"
_PRICE = re.compile(
    (_AMOUNT.format(1) + r"(?:\s?(?P<link>-|to|and|or)\s?" + _AMOUNT.format(2) + ")?").replace("NUMBER", NUMBER)
)
_MEASURE = re.compile(
    r'[ -]?(?:%|"|/|x\b|(?:years?|yo|months?|weeks?|days?|hours?|minutes?|inch|inches|in(?= ?(?:[,.]|$))'
    r"|cm|mm|mil|m|ft|feet|foot|km"
    r"|miles?|meters?|metres?|lbs?|pounds?|kg|oz|grams?|liters?|litres?|l|degrees?|stars?|reviews?|ratings?|pairs?"
    r"|packs?|pieces?|pcs|pockets?|cards?|carats?|karats?|kt|ct|percent|people|times|of|waist|inseam|wide|heels?"
    r"|denier|sizes?|colou?rs?|kids)\b)"
)
_PAD = r"(?: (?:a|the|like|maybe|say|just|only|about|around|roughly|is|of|at|be|would be|to))*:? ?$"
_CEILING = re.compile(
    r"(?:\b(?:under|below|less than|lower than|cheaper than|up to|max|maximum|at most|within|limit|cap|capped"
    r"|ceiling|afford|stretch to|go to|raise it to|only (?:have|got)|tops out|south of|shy of|short of)"
    r"|(?<=, )tops|\bsub-?|<=?)" + _PAD
)
_FLOOR = re.compile(
    r"(?:\b(?:over|above|more than|higher than|exceed|exceeding|past|at least|min|minimum|upwards of|north of"
    r"|starting)|>=?)" + _PAD
)
_NEGATED = re.compile(
    r"\b(?:no|not|nothing|none|neither|never|dont|cant|wont|shouldnt|mustnt|doesnt|wouldnt)"
    r"(?: (?:want|wanna|to|go|going|spend|pay|cost|costing|be|it|anything|really|much|any"
    r"|of|them|one|item|should|can|a|cent|penny|that|costs|like|do|afford|show|me))* $"
)
# "I can't see myself paying more than 20" and "she'd mind if I spent over 20" set ceilings.
_RELUCTANT = re.compile(
    r"\b(?:not|never|dont|cant|wont|wouldnt|hate|if)\b[^,.;]* (?:pay|spen[dt]|cost|go)(?:ing)?\b[^,.;]*$"
)
_AROUND = re.compile(r"(?:\b(?:around|about|approx|approximately|roughly|near|close to|ballpark)|~)" + _PAD)
_BUDGET = re.compile(r"\b(?:budget|spend|spending|pay|price|priced|cost|costs|costing|between)" + _PAD)
_CEILING_AFTER = re.compile(
    r",? ?(?:(?:or|and) (?:less|under|below|cheaper|lower)|max(?:imum)?(?! \W?\d\d)"
    r"|at (?:the )?(?:very )?(?:most|outside)"
    r"|at a (?:push|stretch)|(?:is|would be) (?:my|the|our) (?:limit|max|maximum|budget|ceiling)"
    r"|limit|budget|to spend|(?:tops|cap|ceiling)(?= ?(?:[,.;!]|$)))\b"
)
_SUM_AFTER = re.compile(r" (?:(?:in )?total|altogether|all (?:in|together)|for (?:everything|the lot))\b")
_FLOOR_AFTER = re.compile(r" ?(?:\+|(?:(?:or|and) (?:more|over|above|up|higher)|minimum|min|at least)\b)")
_AROUND_AFTER = re.compile(
    r",?[ -]?(?:ish|odd|something(?= dollars| bucks|$)|mark|or so|or thereabouts|give or take|more or less)\b"
)
_NOT_A_PRICE_BEFORE = re.compile(
    r"(?:\b(?:size|sizes|age|aged|ages|model|number|rated|rating|pack of|set of|us|uk|eu|hes|shes)|#) ?$"
)
_DECADE = re.compile(r"\b(twent|thirt|fort|fift|sixt|sevent|eight|ninet)ies\b")
# Below this, a number with no currency beside "about" is more likely a size or a count.
_LEAST_UNMARKED_PRICE = 10
_ROLES: tuple[Role, ...] = ("max", "min", "around", "total")
_SURE = 0.7
_CUE_REACH = 60


def find_prices(parse: Parse, corpus: Corpus, currency: str, *, expected: bool) -> Iterator[Span]:
    """A span's value is an amount and its currency. `expected`: the copilot has just asked for a budget."""
    text, done = parse.unclaimed, 0
    if expected or "somewhere in the" in text:
        for decade in _DECADE.finditer(text):
            yield Span(*decade.span(), "price", f"{number_value(decade[1] + 'y') + 5} {currency}", "around")
    yield from _unspaced_prices(parse, currency)
    for match in _PRICE.finditer(text):
        if match.start() < done or _is_a_model(text[max(0, match.start() - _CUE_REACH) : match.end()], corpus):
            continue
        before = text[max(done, match.start() - _CUE_REACH) : match.start()].replace("'", "").replace("’", "")
        bounds, reach_before, reach_after = _read(match, before, text[match.end() :], parse, expected)
        if bounds:
            done = match.end() + reach_after
            code = currencies.currency_named(_currency_name(match) or match["number1"], currency)
            for role, amount in bounds.items():
                yield Span(match.start() - reach_before, done, "price", f"{amount} {code}", role)


def _unspaced_prices(parse: Parse, currency: str) -> Iterator[Span]:
    """Chinese sets no spaces, so its sums are found among the translated tokens."""
    for place, (number, unit) in enumerate(pairwise(parse.tokens)):
        if number.word.isdecimal() and unit.translated and unit.word == "dollars" and number.end == unit.start:
            is_a_limit = [token.word for token in parse.tokens[place + 2 : place + 4]] == ["or", "less"]
            amount = f"{float(number.word[:9])} {currencies.currency_named(unit.word, currency)}"
            yield Span(number.start, unit.end, "price", amount, "max" if is_a_limit else "around")


def _currency_name(match: re.Match[str]) -> str:
    return next(filter(None, match.group("sign1", "unit1", "sign2", "unit2")), "")


def _is_a_model(text: str, corpus: Corpus) -> bool:
    """Listings say "Air Max 270", and never "boots max 80"."""
    name = text.split()[-3:]
    return name[1:2] == ["max"] and len(corpus.places(name)) > 0


def _read(
    match: re.Match[str], before: str, after: str, parse: Parse, expected: bool
) -> tuple[dict[Role, float], int, int]:
    """The bounds that one number or range sets, and how many characters on each side belong to it."""
    chances = {role: parse.chance_within(*match.span(), role) for role in (*_ROLES, "mention", "card", "ask")}
    as_a_price, name = sum(chances[role] for role in _ROLES), _currency_name(match)
    marked = bool(name) and (name != "pound" or as_a_price > 0.5)
    if not marked and (
        name or _MEASURE.match(after) or _NOT_A_PRICE_BEFORE.search(before) or match["number1"] == "one"
    ):
        return {}, 0, 0
    if (
        not marked
        and (match["k1"] or match["k2"])
        and not (expected or _CEILING.search(before) or _BUDGET.search(before))
    ):
        return {}, 0, 0  # 14k gold, a 5k run
    amounts = [
        number_value(match[f"number{n}"]) * (1000 if match[f"k{n}"] else 1) for n in (1, 2) if match[f"number{n}"]
    ]
    likeliest, stated = (
        max(chances, key=chances.__getitem__),
        _stated(match, amounts, before, after, marked or expected),
    )
    is_a_sum = _SUM_AFTER.match(after) and likeliest not in ("card", "ask") and max(amounts) >= _LEAST_UNMARKED_PRICE
    if (likeliest == "total" and chances["total"] > 0.5) or (is_a_sum and not (stated or marked)):
        return {"total": max(amounts)}, 0, 0
    if likeliest not in _ROLES and chances[likeliest] > (0.95 if stated else _SURE) and (marked or stated):
        return {likeliest: max(amounts)}, 0, 0
    if stated:
        return stated
    is_bare = not any(map(str.isalpha, before + after))
    if as_a_price > _SURE and not is_bare and (marked or amounts[0] >= _LEAST_UNMARKED_PRICE):
        return {max(_ROLES, key=chances.__getitem__): max(amounts)}, 0, 0
    named = marked or _BUDGET.search(before)
    is_a_model_number = amounts[0] > 200 and amounts[0] % 5
    return (
        ({"around": amounts[0]} if len(amounts) == 1 and (named or (expected and not is_a_model_number)) else {}),
        0,
        0,
    )


def _stated(
    match: re.Match[str], amounts: list[float], before: str, after: str, plausible: bool
) -> tuple[dict[Role, float], int, int] | None:
    """What the words beside a number say of it outright."""
    span: dict[Role, float] = {"min": min(amounts), "max": max(amounts)}
    sides: tuple[tuple[Role, Role, re.Pattern[str]], ...] = (("max", "min", _CEILING), ("min", "max", _FLOOR))
    for bound, opposite, pattern in sides:
        if cue := pattern.search(before):
            if len(amounts) == 2 and match["link"] != "or":
                return span, len(cue[0]), 0
            lead = before[: cue.start()]
            negation = _NEGATED.search(lead) or (_RELUCTANT.search(lead) if bound == "min" else None)
            return {opposite if negation else bound: max(amounts)}, len(cue[0]), 0
    named, roughly = _BUDGET.search(before), _AROUND.search(before)
    plausible, large = plausible or bool(named), min(amounts) >= _LEAST_UNMARKED_PRICE
    if len(amounts) == 2 and match["link"] == "or":
        return ({"around": sum(amounts) / 2}, 0, 0) if plausible else None
    if len(amounts) == 2:
        # Sizes run 10-12 or 32-34, and prices 20-35.
        round_figures = not any(amount % 5 for amount in amounts) and match["link"] != "and"
        alone = not after.strip(" .") and (round_figures or not before.strip())
        is_range = plausible or after.startswith((" range", " price range")) or (large and (alone or roughly))
        return (span, 0, 0) if is_range else None
    following: dict[Role, re.Pattern[str]] = {"max": _CEILING_AFTER, "min": _FLOOR_AFTER, "around": _AROUND_AFTER}
    for bound, pattern in following.items():
        if (cue := pattern.match(after)) and (plausible or large):
            return {bound: amounts[0]}, 0, cue.end()
    if roughly and (plausible or large):
        return {"around": amounts[0]}, len(roughly[0]), 0
    if named and "budget" in named[0]:
        return {"max": amounts[0]}, len(named[0]), 0
    return ({"min": amounts[0]}, 0, 0) if plausible and before.endswith("from ") else None
