"""What a shop assistant knows of situations, and of what goes with what. All of it is model-written.

None of it shapes the index. A situation's fields, with entries separated by commas:

    about      how a reply names it, after "for"
    formality  1 (sport or lounge) to 5 (black tie)
    mainly     true if its first piece is the answer, so that ideas for it have only one other beside it
    wearer     who it is for, if it says so by itself
    colors     those that suit it, best first
    avoid      concepts that do not suit it
    words      phrases that point to it
    said       ways in which shoppers tell of it; run `python -m training.situations` after a change to these
    pieces     what it calls for, most important first: kind (and stand-ins), wants, why, and wearer if only for one
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from copilot import lexicon
from copilot.lexicon import entries
from copilot.records.patch import Want

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Piece:
    # The first that the shop has is offered.
    kinds: tuple[str, ...]
    wants: tuple[str, ...] = ()
    why: str = ""
    wearer: str | None = None


@dataclass(frozen=True)
class Situation:
    name: str
    # The name of its file: "gifts", "troubles", "work".
    field: str
    about: str
    formality: int
    pieces: tuple[Piece, ...]
    mainly: bool = False
    wearer: str | None = None
    colors: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    said: tuple[str, ...] = ()


@cache
def situations() -> dict[str, Situation]:
    found: dict[str, Situation] = {}
    for file in sorted((FOLDER / "needs").glob("*.toml")):
        for name, fields in tomllib.loads(file.read_text("utf-8")).items():
            if name in found:
                raise ValueError(f"The situation {name!r} is defined twice.")
            lists = {key: entries(fields.get(key, "")) for key in ("colors", "avoid", "words")}
            pieces = tuple(map(piece_of, fields["pieces"]))
            found[name] = Situation(
                name, file.stem, **fields | lists | {"pieces": pieces, "said": tuple(fields["said"])}
            )
    return found


def piece_of(fields: dict[str, str]) -> Piece:
    return Piece(entries(fields["kind"]), entries(fields.get("wants", "")), fields["why"], fields.get("wearer"))


@cache
def pairing() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "pairing.toml").read_text("utf-8"))


def looked_up(table: str, name: str) -> Any:
    """A table's entry for a concept, or else for the nearest broader one."""
    line = lexicon.ancestry(name) if name in lexicon.concepts() else ()
    return next((pairing()[table][each] for each in line if each in pairing()[table]), None)


def places_of(kind: str) -> frozenset[str]:
    """Where on the body it is worn. A dress takes both "top" and "bottom"; an accessory has a place to itself."""
    if places := looked_up("places", kind):
        return frozenset(entries(places))
    line = lexicon.ancestry(kind) if kind in lexicon.concepts() else (kind,)
    return frozenset([name for name in line if name not in ("clothing", "accessories", "jewelry")][-1:])


def guess(name: str) -> Want:
    return Want(lexicon.concepts()[name].attribute, name, soft=True, guessed=True)


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(entries(pairing()["words"][name]))


def singular(kind: str) -> str:
    """The name of one product: "blazer", but "jeans"."""
    if kind not in lexicon.concepts() or not listed("pairs").isdisjoint(lexicon.ancestry(kind)):
        return kind
    for ending, one in (("rves", "rf"), ("sses", "ss"), ("ches", "ch"), ("ories", "ory"), ("ss", "ss"), ("s", "")):
        if kind.endswith(ending):
            return kind.removesuffix(ending) + one
    return kind
