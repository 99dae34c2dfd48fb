"""What follows from the wants without having been said. All of it only ranks."""

from functools import cache

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.records.patch import Attribute, Want
from copilot.records.state import Item
from copilot.search.constraints import IMPORTANCE

Signals = dict[str, np.ndarray]
_ALIKE: tuple[Attribute, ...] = ("audience", "color", "material")


def leanings(index: Index, item: Item, rows: np.ndarray) -> Signals:
    signals: Signals = {}

    def count(name: str, want: Want, least: Level = Level.MENTIONED) -> None:
        signals[name] = signals.get(name, np.float32(0)) + (index.facets.standing(want).take(rows) >= least.value)

    for exclusion in item.exclusions:
        if exclusion.soft:
            count("played_down", exclusion)
        if (concept := lexicon.concept_of(*exclusion.key)) and concept.opposite:
            count("opposite_of_excluded", Want(exclusion.attribute, concept.opposite))
    for unmeant in _unmeant(item):
        count("unmeant", unmeant, Level.TITLED)
    for name, suits in _suitability(item).items():
        count("suitable" if suits else "unsuitable", Want(lexicon.concepts()[name].attribute, name), Level.LISTED)
    if set(item.values("kind")) <= {"clothing", "shoes", "accessories"}:
        for use in filter(None, (lexicon.concept_of("use", use) for use in item.values("use"))):
            for kind in use.suits:
                count("suited_kind", Want("kind", kind))
    return {name: np.minimum(values, 1) if name == "suited_kind" else values for name, values in signals.items()}


def _suitability(item: Item) -> dict[str, bool]:
    """Black suits a funeral and sequins do not, unless the shopper has a view of their own."""
    asked = [concept for want in item.wants if (concept := lexicon.concept_of(*want.key))]
    suits = {name: True for concept in asked for name in concept.favours}
    suits |= {name: False for concept in asked for name in concept.avoids}
    chosen = {name for concept in asked for name in lexicon.ancestry(concept.name)}
    colour_chosen = bool(item.values("color"))
    return {
        name: suited
        for name, suited in suits.items()
        if name not in chosen and not (colour_chosen and lexicon.concept_of("color", name))
    }


def _unmeant(item: Item) -> list[Want]:
    """A shopper means an adult unless told otherwise, and no costume or bridal gown unless asking for one."""
    asked = {want.value for want in item.wants}
    asked |= {kind for name in asked & lexicon.concepts().keys() for kind in lexicon.concepts()[name].suits}
    unmeant = [Want(concept.attribute, concept.name) for concept in _special_concepts() if concept.name not in asked]
    adults = asked & {"men", "women"}
    if adults or not item.values("audience"):
        unmeant.append(Want("audience", "kids"))
    # A title that says "for men and women" is a weaker answer to "for my dad".
    return unmeant + [Want("audience", other) for other in sorted({"men", "women"} - adults) if adults]


@cache
def _special_concepts() -> list[lexicon.Concept]:
    return [concept for concept in lexicon.concepts().values() if concept.special]


def withdrawn(index: Index, item: Item, rows: np.ndarray) -> Signals:
    """What was taken back and not replaced."""
    replaced = {want.attribute for want in item.wants} - {"quote", "feature"}
    gone = [want for want in item.withdrawn if want.attribute in IMPORTANCE and want.attribute not in replaced]
    return {"withdrawn": np.sum([index.facets.matches(want).take(rows) for want in gone], axis=0)} if gone else {}


def likeness(index: Index, item: Item, rows: np.ndarray) -> Signals:
    """What each product shares with one that the shopper liked."""
    row = index.row_of(item.like) if item.like else None
    if row is None:
        return {}

    def shared(values: np.ndarray) -> np.ndarray:
        return ((values.take(rows) == values[row]) & (values[row] >= 0)).astype(np.float32)

    return {
        "same_kind": shared(index.arrays["shelf_numbers"]) + shared(index.kind_numbers),
        "same_look": np.sum([shared(index.facets.main_values(attribute)) for attribute in _ALIKE], axis=0),
    }
