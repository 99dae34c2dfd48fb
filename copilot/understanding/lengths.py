"""Limits on a hem, a boot or a heel, which rule out the lengths on one side: "no longer than the knee"."""

import re
from collections.abc import Sequence
from functools import cache

from copilot.understanding.kinds import is_about
from copilot.understanding.numbers import NUMBER, number_value

# Shortest first, each with the ways of naming it.
_LENGTHS = {
    "mini": "mini|thighs?",
    "knee length": "knees?",
    "midi": "midi|calf|calves|shins?",
    "ankle length": "ankles?",
    "maxi": "maxi|floor",
}
_POINT = rf"(?:(?:the|my|her|an?) )?(?:mid[ -])?(?P<point>{'|'.join(_LENGTHS.values())})(?:[ -]length)?"
_NOT = r"(?:no|not|nothing|(?:dont|doesnt|shouldnt|mustnt|cant)(?: want it)?(?: to)?(?: go| be| come)?)(?: any)?"
_COVERS = r"(?:covers?|covering|hides?) (?:the|my|her) (?P<point>knees?)"
_HEEL_LIMIT = re.compile(
    rf"\b(?:{_NOT} (?:(?:higher|taller|more) than|over|above)|under|below|less than|up to|at most|max)"
    rf" (?P<inches>{NUMBER})[ -]?(?:inch(?:es)?\b|\")(?: high\b)?"
)
# Listings call anything up to this a low or kitten heel.
_LOW_HEEL_INCHES = 2.5
_FOOTWEAR = ("shoes", "socks", "hosiery")


def with_lengths_spelled_out(text: str, kinds: Sequence[str]) -> str:
    from_the_ground = is_about(_FOOTWEAR, text, kinds)
    if from_the_ground and "heel" in " ".join([text, *kinds]):
        text = _HEEL_LIMIT.sub(_heel, text)
    for pattern, side, inclusive in _limits(from_the_ground):
        if match := pattern.search(text):
            point = match["point"]
            meant = _shaft(point, side) if from_the_ground else _hem(point, side, inclusive)
            text = f"{text[: match.start()]} , {meant} , {text[match.end() :]}"
    return text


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


def _heel(limit: re.Match[str]) -> str:
    is_low = number_value(limit["inches"]) <= _LOW_HEEL_INCHES
    return " , not high heel , ideally low heel , " if is_low else " , not too high heel , "


def _shaft(point: str, side: str) -> str:
    if side == "longer":
        return "not knee high" + " , ideally ankle" * point.startswith("ankle")
    return "knee high" if point.startswith(("knee", "thigh")) else "ideally mid calf"


def _hem(point: str, side: str, inclusive: bool) -> str:
    """Most listings give no length, so the nearest one allowed is also named, as a preference."""
    lengths = list(_LENGTHS) if side == "longer" else list(reversed(_LENGTHS))
    place = next(place for place, name in enumerate(lengths) if re.fullmatch(_LENGTHS[name], point))
    allowed = max(place + (not inclusive), 1)
    return " , ".join([*(f"not {name}" for name in lengths[allowed:]), f"ideally {lengths[allowed - 1]}"])
