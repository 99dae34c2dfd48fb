"""The word lists. Nothing in them knows a particular catalog; brands and sizes are learned at index time.

A concept file has one table for each axis, and one line for each concept. Values on one axis rival each other:
a listing that states one of them contradicts a wish for another. Concepts under [any] have no rivals.
A concept's name is a phrase for it too. Its fields, with phrases separated by commas:

    listed    phrases that listings and shoppers both use
    said      phrases that only shoppers use
    implied   phrases that count only in a listing
    covers    earlier concepts whose listed phrases all imply it
    against   what the shopper is trying to avoid by asking for it ("creases"), negated or not
    parent    the broader concept that it is a case of
    near      concepts too close to count as contradictions
    opposite  what someone who rules it out would like instead
    suits     kinds of product to suggest when none is named
    favours   concepts that suit it, though nobody asked for them
    avoids    concepts that do not suit it, unless they are asked for
    part      true for a kind that is often only a detail of something else ("with a belt")
    add_on    true for a kind that shops file under what it goes with (watch straps)
    pieces    kinds that one of this kind is made up of, or comes with
    special   true for what nobody means unless they ask for it (maternity)
    suffix    how it reads after the product ("with pockets"), where it cannot stand before it
    icon, hex how a card without a picture is drawn

Plurals and joined spellings ("flipflops") are derived, so write a phrase in the singular unless only its plural counts.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from copilot.base.text import plural, words
from copilot.records.patch import Attribute

FOLDER = Path(__file__).parent
CONCEPT_FILES: dict[Attribute, str] = {
    "kind": "kinds",
    "audience": "audiences",
    "color": "colors",
    "material": "materials",
    "style": "styles",
    "feature": "features",
    "use": "uses",
}
Phrase = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Concept:
    number: int
    attribute: Attribute
    axis: str | None
    name: str
    listed: tuple[str, ...]
    said: tuple[str, ...]
    implied: tuple[str, ...]
    against: tuple[str, ...]
    near: tuple[str, ...]
    suits: tuple[str, ...]
    favours: tuple[str, ...]
    avoids: tuple[str, ...]
    pieces: tuple[str, ...]
    parent: str | None
    opposite: str | None
    part: bool
    add_on: bool
    special: bool
    suffix: str | None
    icon: str | None
    hex: str | None


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def entries(text: str) -> tuple[str, ...]:
    return tuple(entry.strip() for entry in text.split(",") if entry.strip())


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(entries(data("words")[name]))


@cache
def opposite_words() -> list[frozenset[str]]:
    return [frozenset(entries(pair)) for pair in data("words")["opposites"]]


def spellings(text: str) -> set[Phrase]:
    *first, last = words(text)
    forms = {(*first, last), (*first, plural(last))}
    return forms | {("".join(form),) for form in forms if len(form) == 2}


@cache
def concepts() -> dict[str, Concept]:
    found: dict[str, Concept] = {}
    for attribute, file in CONCEPT_FILES.items():
        for axis, table in data(file).items():
            for name, fields in table.items():
                if name in found:
                    raise ValueError(f"The lexicon defines {name!r} twice.")
                covered = [phrase for other in entries(fields.get("covers", "")) for phrase in found[other].listed]
                found[name] = Concept(
                    number=len(found),
                    attribute=attribute,
                    axis=None if axis == "any" else axis,
                    name=name,
                    listed=(name, *entries(fields.get("listed", ""))),
                    said=entries(fields.get("said", "")),
                    implied=(*entries(fields.get("implied", "")), *covered),
                    against=entries(fields.get("against", "")),
                    near=entries(fields.get("near", "")),
                    suits=entries(fields.get("suits", "")),
                    favours=entries(fields.get("favours", "")),
                    avoids=entries(fields.get("avoids", "")),
                    pieces=entries(fields.get("pieces", "")),
                    parent=fields.get("parent"),
                    opposite=fields.get("opposite"),
                    part=fields.get("part", False),
                    add_on=fields.get("add_on", False),
                    special=fields.get("special", False),
                    suffix=fields.get("suffix"),
                    icon=fields.get("icon"),
                    hex=fields.get("hex"),
                )
    return found


def concept_of(attribute: str, value: str) -> Concept | None:
    concept = concepts().get(value)
    return concept if concept and concept.attribute == attribute else None


@cache
def ancestry(name: str) -> tuple[str, ...]:
    """The concept, then each broader one."""
    parent = concepts()[name].parent
    return (name, *ancestry(parent)) if parent else (name,)


@cache
def family(name: str) -> frozenset[str]:
    """The concept and every narrower one."""
    return frozenset(other for other in concepts() if name in ancestry(other))


@cache
def neighbours(name: str) -> frozenset[str]:
    """Concepts that neither match nor contradict this one: broader ones, and near ones in either direction."""
    naming_it = [other for other in concepts().values() if name in other.near]
    # A bag may be called an accessory, which does not bring it near a belt.
    departments = {other.name for other in naming_it if other.attribute == "kind" and not other.parent}
    near = {*concepts()[name].near, *(other.name for other in naming_it)} - departments
    return frozenset(ancestry(name)).union(departments, *map(family, near)) - family(name)


def substitutes(kind: str) -> tuple[str, ...]:
    """What a shop might offer for a kind: itself, near ones, and a broader one short of a whole department."""
    return (kind, *concepts()[kind].near, *ancestry(kind)[1:-1])


def related(first: str, second: str) -> bool:
    return second in family(first) or second in neighbours(first)


def are_near(first: str, second: str) -> bool:
    """Like `related`, for names that the word lists may not have."""
    return first == second or (first in concepts() and second in concepts() and related(first, second))


def is_piece_of(piece: str, whole: str) -> bool:
    """A lehenga has a skirt, and a suit has trousers."""
    return any(name in ancestry(piece) for broader in ancestry(whole) for name in concepts()[broader].pieces)


def kinds_named(text: str) -> list[str]:
    """The kinds that a shopper may mean by one word or phrase."""
    return [concept.name for concept in shopper_phrases().get(tuple(text.split()), ()) if concept.attribute == "kind"]


@cache
def listing_phrases() -> dict[Phrase, tuple[Concept, ...]]:
    return _phrase_table((concept, concept.listed + concept.implied) for concept in concepts().values())


@cache
def shopper_phrases() -> dict[Phrase, tuple[Concept, ...]]:
    return _phrase_table((concept, concept.listed + concept.said + concept.against) for concept in concepts().values())


def _phrase_table(sources: Iterable[tuple[Concept, tuple[str, ...]]]) -> dict[Phrase, tuple[Concept, ...]]:
    """A phrase with no concept only hides the shorter ones inside it, as "belt loop" hides "belt"."""
    table: dict[Phrase, list[Concept]] = defaultdict(list)
    derived: dict[Phrase, list[Concept]] = defaultdict(list)
    for concept, texts in sources:
        written = {tuple(words(text)) for text in texts}
        for phrase in set().union(*map(spellings, texts)):
            (table if phrase in written else derived)[phrase].append(concept)
    # A phrase as written outranks another's plural: "laces" are not lace.
    table = derived | table
    for text in word_list("misleading"):
        for phrase in spellings(text):
            table.setdefault(phrase, [])
    return {phrase: tuple(table[phrase]) for phrase in sorted(table)}
