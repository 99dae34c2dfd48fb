"""Budgets: ceilings, floors, ranges and "around". A number is a price only when something says so."""

import re
from dataclasses import replace

from copilot.index.corpus import Corpus
from copilot.records.patch import Budget
from copilot.understanding.numbers import NUMBER, number_value

_UNIT = r"(?:dollars?|bucks?|usd|quid|euros?|rupees?|rs\b|inr|[$€£₹](?!\s?\d))"
_SIGN = r"(?:us)?[$€£₹]\s?|\b(?:usd|inr|rs\.?) "
_AMOUNT = rf"(?P<sign{{0}}>{_SIGN})?(?P<number{{0}}>NUMBER)(?P<k{{0}}>k\b)?(?P<unit{{0}}>\s?{_UNIT})?"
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
    r"\b(?:no|not|nothing|never|dont|cant|wont|shouldnt|mustnt|doesnt|wouldnt)"
    r"(?: (?:want|wanna|to|go|going|spend|pay|cost|costing|be|it|anything|really|much|any"
    r"|a|cent|penny|that|costs|like|do|afford|show|me))* $"
)
# "I can't see myself paying more than 20" and "she'd mind if I spent over 20" set ceilings.
_RELUCTANT = re.compile(
    r"\b(?:not|never|dont|cant|wont|wouldnt|hate|if)\b[^,.;]* (?:pay|spen[dt]|cost|go)(?:ing)?\b[^,.;]*$"
)
_AROUND = re.compile(r"(?:\b(?:around|about|approx|approximately|roughly|near|close to|ballpark)|~)" + _PAD)
_BUDGET = re.compile(r"\b(?:budget|spend|spending|pay|price|priced|cost|costs|costing|between)" + _PAD)
_CEILING_AFTER = re.compile(
    r",? ?(?:(?:or|and) (?:less|under|below|cheaper|lower)|max|maximum|at (?:the )?(?:very )?(?:most|outside)"
    r"|at a (?:push|stretch)|(?:is|would be) (?:my|the|our) (?:limit|max|maximum|budget|ceiling)"
    r"|limit|budget|to spend|(?:tops|cap|ceiling)(?= ?(?:[,.;!]|$)))\b"
)
_FLOOR_AFTER = re.compile(r" ?(?:\+|(?:(?:or|and) (?:more|over|above|up|higher)|minimum|min|at least)\b)")
_AROUND_AFTER = re.compile(r",?[ -]?(?:ish|odd|or so|or thereabouts|give or take|more or less)\b")
_NOT_A_PRICE_BEFORE = re.compile(
    r"(?:\b(?:size|sizes|age|aged|ages|model|number|rated|rating|pack of|set of|us|uk|eu|hes|shes)|#) ?$"
)
_DECADE = re.compile(r"\b(twent|thirt|fort|fift|sixt|sevent|eight|ninet)ies\b")
# Below this, a number with no currency beside "about" is more likely a size or a count.
_LEAST_UNMARKED_PRICE = 10


def take_budget(text: str, corpus: Corpus, *, expected: bool) -> tuple[Budget | None, str]:
    """The budget in a message, and the message without it. `expected`: the copilot has just asked for one."""
    budget, pieces, done = None, [], 0
    if expected or "somewhere in the" in text:
        text = _DECADE.sub(lambda match: f"around ${number_value(match[1] + 'y') + 5:g}", text)
    for match in _PRICE.finditer(text):
        if match.start() < done or _is_a_model(text[: match.end()], corpus):
            continue
        if found := _read(match, text[max(done, match.start() - 60) : match.start()], text[match.end() :], expected):
            stated, before, after = found
            budget = replace(budget or Budget(), **stated)
            pieces.append(text[done : match.start() - before])
            done = match.end() + after
    if budget and budget.low and budget.high and budget.low > budget.high:
        budget = replace(budget, low=None)
    return budget, " , ".join([*pieces, text[done:]])


def is_other_money(text: str) -> bool:
    return bool(re.search(r"[€£₹]|\b(?:quid|euros?|rupees?|rs|inr)\b", text))


def _is_a_model(text: str, corpus: Corpus) -> bool:
    """Listings say "Air Max 270", and never "boots max 80"."""
    name = text.split()[-3:]
    return name[1:2] == ["max"] and len(corpus.places(name)) > 0


def _read(match: re.Match[str], before: str, after: str, expected: bool) -> tuple[dict[str, float], int, int] | None:
    """The bounds that one number or range sets, and how many characters on each side belong to it."""
    marked = any(match[group] for group in ("sign1", "unit1", "sign2", "unit2"))
    if not marked and (_MEASURE.match(after) or _NOT_A_PRICE_BEFORE.search(before) or match["number1"] == "one"):
        return None
    if (
        not marked
        and (match["k1"] or match["k2"])
        and not (expected or _CEILING.search(before) or _BUDGET.search(before))
    ):
        return None  # 14k gold, a 5k run
    amounts = [
        number_value(match[f"number{n}"]) * (1000 if match[f"k{n}"] else 1) for n in (1, 2) if match[f"number{n}"]
    ]
    for bound, opposite, pattern in (("high", "low", _CEILING), ("low", "high", _FLOOR)):
        if cue := pattern.search(before):
            if len(amounts) == 2 and match["link"] != "or":
                return {"low": min(amounts), "high": max(amounts)}, len(cue[0]), 0
            lead = before[: cue.start()]
            negation = _NEGATED.search(lead) or (_RELUCTANT.search(lead) if bound == "low" else None)
            return {opposite if negation else bound: max(amounts)}, len(before) - (negation or cue).start(), 0
    named, roughly = _BUDGET.search(before), _AROUND.search(before)
    plausible = marked or expected or bool(named)
    if len(amounts) == 2 and match["link"] == "or":
        return ({"around": sum(amounts) / 2}, 0, 0) if plausible else None
    if len(amounts) == 2:
        plausible = plausible or after.startswith((" range", " price range"))
        # Sizes run 10-12 or 32-34, and prices 20-35.
        round_figures = not any(amount % 5 for amount in amounts) and match["link"] != "and"
        closes = not after.strip(" .") and min(amounts) >= _LEAST_UNMARKED_PRICE
        alone = closes and (round_figures or not before.strip())
        is_range = plausible or alone or (roughly and min(amounts) >= _LEAST_UNMARKED_PRICE)
        return ({"low": min(amounts), "high": max(amounts)}, 0, 0) if is_range else None
    plausible_with_cue = plausible or amounts[0] >= _LEAST_UNMARKED_PRICE
    for bound, pattern in (("high", _CEILING_AFTER), ("low", _FLOOR_AFTER), ("around", _AROUND_AFTER)):
        if (cue := pattern.match(after)) and plausible_with_cue:
            return {bound: amounts[0]}, 0, cue.end()
    if roughly and plausible_with_cue:
        return {"around": amounts[0]}, len(roughly[0]), 0
    if named and "budget" in named[0]:
        return {"high": amounts[0]}, len(named[0]), 0
    if marked and before.endswith("from "):
        return {"low": amounts[0]}, 0, 0
    is_a_model_number = not (marked or named) and amounts[0] > 200 and amounts[0] % 5
    return ({"around": amounts[0]}, 0, 0) if plausible and not is_a_model_number else None
