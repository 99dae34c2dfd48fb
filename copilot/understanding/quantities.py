"""Numbers that are not prices: sizes, measures, ratings and ages. Where the form leaves doubt, the model decides."""

import re
from collections.abc import Iterator

from copilot import lexicon
from copilot.index.measures import find_measures
from copilot.index.sizes import FoundSize
from copilot.records.patch import Budget
from copilot.records.span import Role, Span
from copilot.understanding.numbers import NUMBER, number_value
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context
from copilot.understanding.tagger import WANTED

_AGE = re.compile(
    rf"({NUMBER})[ -]?(?:(months?)[ -]old|(?:years?|yrs?)[ -]old|yo\b|y[ /]o\b)s?"
    rf"|(?:\b(?:aged?|s?he['’]?s|s?he is|(?:(?<=son )|(?<=daughter ))is|who['’]?s|who is|turning|turns)) ({NUMBER})"
    r"(?= ?(?:[,.;!?]|$)| (?:and|next|this|years?|soon)\b)"
)
_BRACKETED = re.compile(r" ?\((\d\d?)\)")
_RATING = re.compile(r"(?<![\w$.])([1-5](?:[.,]\d)?|three|four|five)( and a half)?\b(\+?[ -]?(?:stars?\b|[⭐★]))?(?!%)")
_SPELLED = re.compile(rf"\b(?=[a-z]{{3}})({NUMBER})( and a half)?")
_WAIST = re.compile(
    r"\b([2-5]\d)(?: inch)? waist\b(?:,? \d\d (?:leg|length|inseam))?"
    r"|(?<!high )(?<!mid )(?<!low )\bwaist(?: size)?(?: is| of|:)? ([2-5]\d)\b(?: inch(?:es)?)?(?! ?cm)"
)
_OTHER_ROLES: tuple[Role, ...] = ("avoid", "nice", "must", "drop", "mention", "card", "ask")
# Of earrings or a bag, "small" is a look.
_UNSIZED = {"jewelry", "bags", "wallets", "watches"}
_SIZED_DETAILS = ("print", "check", "logo", "pocket", "polka", "collar", "graphic", "wash", "support", "rise")
# Nobody's budget for shoes is $9.
_LARGEST_LIKELY_SIZE = 16
_RATING_REACH = 30


def find_ages(parse: Parse) -> Iterator[Span]:
    yield from _ages_in_brackets(parse)
    for age in _AGE.finditer(parse.unclaimed):
        years = number_value(age[1] or age[3]) / (12 if age[2] else 1)
        role: Role = "mention" if parse.chance_within(*age.span(), "mention") > 0.7 else "want"
        yield Span(age.start(1 if age[1] else 3), age.end(), "age", f"{years:g}", role)


def _ages_in_brackets(parse: Parse) -> Iterator[Span]:
    """ "My niece (7)"."""
    for one in parse.having("person"):
        if age := _BRACKETED.match(parse.unclaimed, parse.extent(one.term)[1]):
            yield Span(*age.span(1), "age", age[1], "want" if one.role in WANTED else "mention")


def find_ratings(parse: Parse) -> Iterator[Span]:
    text = parse.unclaimed
    for match in _RATING.finditer(text):
        near = text[max(0, match.start() - _RATING_REACH) : match.end() + _RATING_REACH]
        chance = parse.chance_within(*match.span(1), "stars")
        if (
            match[3]
            or (chance > 0.5)
            or (match[1][0] in "34" and ("rated" in near or "rating" in near) and "size" not in near)
        ):
            stars = number_value(match[1]) + 0.5 * bool(match[2])
            yield Span(*match.span(), "rating", f"{stars:g}", _role(parse, *match.span(), "stars"))


def find_plain_sizes(parse: Parse, context: Context, sizes: list[FoundSize]) -> Iterator[Span]:
    """Those whose form or label shows them to be sizes."""
    trousers = is_about(("pants", "jeans", "shorts"), parse, context)
    found = [size for size in sizes if not parse.is_claimed(size.start, size.end)]
    for size in found:
        by_leg, after = size.name[0].isdigit() and "X" in size.name, parse.unclaimed[size.end :]
        is_money = after.lstrip().startswith(("dollar", "buck", "$"))
        if not is_money and (
            (trousers or parse.chance_within(size.start, size.end, "size") > 0.5) if by_leg else size.is_certain
        ):
            yield _size(parse, size)
    if trousers and not any("X" in size.name for size in found):
        for match in _WAIST.finditer(parse.unclaimed):
            yield _size(parse, FoundSize(*match.span(), match[1] or match[2], True))


def find_other_sizes(parse: Parse, context: Context, sizes: list[FoundSize]) -> Iterator[Span]:
    text, departments = parse.unclaimed, _departments(parse, context)
    spelled = [
        FoundSize(*match.span(), f"{number_value(match[1]) + 0.5 * bool(match[2]):g}", False)
        for match in _SPELLED.finditer(text)
    ]
    for size in [*sizes, *spelled]:
        if parse.is_claimed(size.start, size.end) or (size.name.isalpha() and departments and departments <= _UNSIZED):
            continue
        if size.name.isalpha() and text[size.end :].lstrip().startswith(_SIZED_DETAILS):
            continue
        rest = set(re.findall(r"[a-z$]+", text[: size.start] + " " + text[size.end :]))
        is_bare = rest <= {"a", "an", "please"}
        expected = _expects(size.name, departments, context) if is_bare else context.asked == "size"
        least = 0.0 if expected and is_bare else 0.1 if expected else 0.9 if is_bare else 0.5
        # "Does it come in L?"
        ends_on_letters = (
            size.name.isalpha() and text[: size.start].endswith(" in ") and not text[size.end :].strip(" ?.")
        )
        if (
            ends_on_letters
            or text[: size.start].endswith("size ")
            or parse.chance_within(size.start, size.end, "size") >= least
        ):
            yield _size(parse, size)


def find_measured(parse: Parse) -> Iterator[Span]:
    for start, end, name in find_measures(parse.unclaimed):
        yield Span(start, end, "measure", name, _role(parse, start, end, "want"))


def is_about(broad_kinds: tuple[str, ...], parse: Parse, context: Context) -> bool:
    return any(name in lexicon.family(kind) for kind in broad_kinds for name in _kinds(parse, context))


def _expects(size: str, departments: set[str], context: Context) -> bool:
    """Of a size that is the whole message."""
    if "size" in context.topics or not size[0].isdigit():
        return True
    if not size.replace(".", "").isdigit() or float(size) > _LARGEST_LIKELY_SIZE:
        return False
    has_budget = context.asked != "budget" or context.item.budget != Budget()
    return "shoes" in departments or (has_budget and (not departments or "clothing" in departments))


def _size(parse: Parse, size: FoundSize) -> Span:
    return Span(size.start, size.end, "size", size.name, _role(parse, size.start, size.end, "want"))


def _role(parse: Parse, start: int, end: int, usual: Role) -> Role:
    return next((role for role in _OTHER_ROLES if parse.chance_within(start, end, role) > 0.6), usual)


def _kinds(parse: Parse, context: Context) -> list[str]:
    named = [one.term.value for one in parse.having("kind", *WANTED) or parse.having("kind")]
    return [kind for kind in named or context.item.values("kind") if kind in lexicon.concepts()]


def _departments(parse: Parse, context: Context) -> set[str]:
    return {lexicon.ancestry(kind)[-1] for kind in _kinds(parse, context)}
