"""Reads the data files.

A file in ranges/ has one table for each kind in the lexicon, and under its `lines` one entry for each product line,
named as a title would name it. A line inherits from its kind, and a kind from the file's [defaults]. The fields:

    noun       what a title calls it, if not the line's name
    count      how many products to invent
    group      which table of words/materials.toml and words/traits.toml describes it
    market     which brands sell it
    shelf      its category path below the audience; `leaf` adds one more level
    who        audiences
    price      the usual range, before the material and the brand move it
    materials, closures
    colors     a palette in words/shop.toml; a material's own palette wins
    sizes      a size chart in words/shop.toml
    options    lists of traits; a product takes one from each, and "-" is none
    uses       the occasion that every product suits, then those that some do
    made_for   what the description says it is for, where the first occasion would read oddly
    points     selling points true of every product; a line's are added to its kind's
    gift       whether it may come boxed as a gift

Lists are separated by commas, and "black*3" is three times as likely as "black".
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from copilot.lexicon import entries

FOLDER = Path(__file__).parent
NOTHING = "-"


@dataclass(frozen=True, slots=True)
class Material:
    name: str
    compositions: tuple[str, ...]
    care: tuple[str, ...]
    point: str
    cost: float
    palette: str | None
    closure: str | None
    # How a title mentions it, as in "Leather {}" or "{} with Leather Strap".
    title: str


@dataclass(frozen=True, slots=True)
class Line:
    kind: str
    name: str
    noun: str
    count: int
    group: str
    market: str
    shelf: tuple[str, ...]
    audiences: tuple[str, ...]
    price_range: tuple[float, float]
    materials: tuple[Material, ...]
    closures: tuple[str, ...]
    palette: str
    size_chart: str | None
    options: tuple[tuple[str, ...], ...]
    uses: tuple[str, ...]
    made_for: str | None
    points: tuple[str, ...]
    gift: bool


@cache
def word_file(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / "words" / f"{name}.toml").read_text("utf-8"))


@cache
def weighted(text: str) -> tuple[str, ...]:
    """Each entry, repeated as often as its weight says."""
    pairs = (entry.partition("*") for entry in entries(text))
    return tuple(name for name, _, weight in pairs for _ in range(int(weight or 1)))


@cache
def lines() -> tuple[Line, ...]:
    found = []
    for path in sorted((FOLDER / "ranges").glob("*.toml")):
        kinds = tomllib.loads(path.read_text("utf-8"))
        defaults = kinds.pop("defaults")
        for kind, shared in kinds.items():
            for name, own in shared["lines"].items():
                points = shared.get("points", []) + own.get("points", [])
                found.append(_line(kind, name, defaults | shared | own | {"points": points}))
    return tuple(found)


def _line(kind: str, name: str, fields: dict[str, Any]) -> Line:
    return Line(
        kind=kind,
        name=name,
        noun=fields.get("noun", name),
        count=fields["count"],
        group=fields["group"],
        market=fields["market"],
        shelf=tuple(filter(None, [*fields["shelf"].split(" > "), fields.get("leaf")])),
        audiences=weighted(fields["who"]),
        price_range=tuple(fields["price"]),
        materials=tuple(_material(fields["group"], key) for key in weighted(fields["materials"])),
        closures=weighted(fields.get("closures", "")),
        palette=fields["colors"],
        size_chart=fields.get("sizes") or None,
        options=tuple(map(weighted, fields.get("options", []))),
        uses=entries(fields["uses"]),
        made_for=fields.get("made_for"),
        points=tuple(fields["points"]),
        gift=fields.get("gift", False),
    )


def _material(group: str, key: str) -> Material:
    table = word_file("materials")[group]
    fields = table["defaults"] | table[key]
    name = fields.get("name", key)
    return Material(
        name=name,
        compositions=tuple(fields["made"]),
        care=tuple(fields["care"]),
        point=fields["point"],
        cost=fields.get("cost", 1.0),
        palette=fields.get("colors"),
        closure=fields.get("closure"),
        title=fields.get("title", f"{name.title()} {{}}"),
    )
