"""Limits on a hem, a boot or a heel, which rule out the lengths on one side: "no longer than the knee"."""

import re
from collections.abc import Iterator
from functools import cache

from copilot.records.span import Role, Span
from copilot.understanding.numbers import NUMBER, number_value
from copilot.understanding.parse import Parse
from copilot.understanding.quantities import is_about
from copilot.understanding.reading import Context

# Shortest first, each with the ways of naming it.
_LENGTHS = {
    "mini": "mini|thighs?",
    "knee-length": "knees?",
    "midi": "midi|calf|calves|shins?",
    "ankle-length": "ankles?",
    "maxi": "maxi|floor",
}
_POINT = rf"(?:(?:the|my|her|an?) )?(?:mid[ -])?(?P<point>{'|'.join(_LENGTHS.values())})(?:[ -]length)?"
_NOT = r"(?:no|not|nothing|(?:do|does|should|must|ca) ?n[o'’]?t(?: want it)?(?: to)?(?: go| be| come)?)(?: any)?"
_ANY_POINT = re.compile("|".join(_LENGTHS.values()))
_COVERS = r"(?:covers?|covering|hides?) (?:the|my|her) (?P<point>knees?)"
_HEEL_LIMIT = re.compile(
    rf"\b(?:{_NOT} (?:(?:higher|taller|more) than|over|above)|under|below|less than|up to|at most|max)"
    rf" (?P<inches>{NUMBER})[ -]?(?:inch(?:es)?\b|\")(?: high\b)?"
)
# Listings call anything up to this a low or kitten heel.
_LOW_HEEL_INCHES = 2.5
_FOOTWEAR = ("shoes", "socks", "hosiery")


def find_lengths(parse: Parse, context: Context) -> Iterator[Span]:
    """Each limit gives a span for every length that it rules out, and one for the length that it favours."""
    text = parse.unclaimed
    from_the_ground = is_about(_FOOTWEAR, parse, context)
    if (
        from_the_ground
        and "heel" in " ".join([text, *context.item.values("kind")])
        and (limit := _HEEL_LIMIT.search(text))
    ):
        yield from (Span(*limit.span(), "style", name, role) for name, role in _heel(limit).items())
    elif _ANY_POINT.search(text):
        for pattern, side, inclusive in _limits(from_the_ground):
            if match := pattern.search(text):
                meant = _shaft(match["point"], side) if from_the_ground else _hem(match["point"], side, inclusive)
                yield from (Span(*match.span(), "style", name, role) for name, role in meant.items())
                return


@cache
def _limits(from_the_ground: bool) -> list[tuple[re.Pattern[str], str, bool]]:
    """Each pattern with the side that it rules out, and whether the length named goes too."""
    longer, shorter = ("higher|taller", "lower") if from_the_ground else ("lower", "higher")
    longer, shorter = f"(?:(?:longer|{longer}) than|past)", f"(?:shorter|{shorter}) than"
    limits = [
        (f"{_NOT} {longer} {_POINT}", "longer", False),
        (f"(?:{_NOT} {shorter}|at least(?: to)?) {_POINT}", "shorter", False),
        (f"{_POINT} or shorter(?! than)", "longer", False),
        (f"{_POINT} or longer(?! than)", "shorter", False),
        (f"{longer} {_POINT}", "shorter", True),
        (f"{shorter} {_POINT}", "longer", True),
        (f"{_NOT} {_COVERS}", "longer", True),
        (_COVERS, "shorter", True),
    ]
    return [(re.compile(rf"\b{pattern}\b"), side, inclusive) for pattern, side, inclusive in limits]


def _heel(limit: re.Match[str]) -> dict[str, Role]:
    is_low = number_value(limit["inches"]) <= _LOW_HEEL_INCHES
    return {"high heel": "avoid", "low heel": "nice"} if is_low else {"high heel": "less"}


def _shaft(point: str, side: str) -> dict[str, Role]:
    if side == "longer":
        return {"knee-high": "avoid"}
    return {"knee-high": "want" if point.startswith(("knee", "thigh")) else "nice"}


def _hem(point: str, side: str, inclusive: bool) -> dict[str, Role]:
    """Most listings give no length, so the nearest one allowed is also named, as a preference."""
    lengths = list(_LENGTHS) if side == "longer" else list(reversed(_LENGTHS))
    place = next(place for place, name in enumerate(lengths) if re.fullmatch(_LENGTHS[name], point))
    allowed = max(place + (not inclusive), 1)
    ruled_out: dict[str, Role] = dict.fromkeys(lengths[allowed:], "avoid")
    return ruled_out | {lengths[allowed - 1]: "nice"}
