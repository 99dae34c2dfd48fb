"""How much each want speaks for a product, on a scale of roughly log odds."""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import pairwise

import numpy as np

from copilot import lexicon
from copilot.base.text import words
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.records.patch import Attribute, Want
from copilot.records.state import Item
from copilot.search.filters import IMPORTANCE, grouped

WEIGHTS: dict[Attribute, float] = {
    "kind": 6.0,
    "audience": 2.0,
    "brand": 4.0,
    "measure": 3.5,
    "color": 3.5,
    "material": 2.6,
    "style": 2.2,
    "feature": 1.8,
    "use": 1.8,
    "size": 1.5,
    "word": 1.2,
}
# By Level: contradicts, does not say, near, mentioned, listed, titled.
STRENGTH = np.array([-0.6, 0.0, 0.55, 0.87, 0.92, 1.0], np.float32)
# With no kind named, a word such as "ultraboost" is what names the product.
NAMING_WORD = 6.0
SOFT = 0.55
SECOND_CHOICE = 0.8
PLAYED_DOWN = 1.5
EXCLUSION_MET = 1.4
SUITED_KIND = 4.0
UNMEANT = 1.2
FAVOURED, UNSUITABLE = 1.5, 4.0
WITHDRAWN = 0.1
QUOTE_BASE, QUOTE_PER_WORD, QUOTE_MOST = 3.0, 0.5, 10.0
WORD_PAIR = 0.5


def strength(index: Index, want: Want, rows: np.ndarray) -> np.ndarray:
    return STRENGTH.take(index.facets.standing(want).take(rows))


def constraint_evidence(index: Index, wants: list[Want], rows: np.ndarray) -> np.ndarray:
    total = np.zeros(len(rows), np.float32)
    scored = [want for want in wants if want.attribute in WEIGHTS and not (want.attribute == "word" and want.soft)]
    kindless = not any(want.attribute == "kind" for want in wants)
    for group in grouped([want for want in scored if want.attribute in IMPORTANCE]):
        each = [strength(index, want, rows) * np.float32(SOFT if want.soft else 1) for want in group.wants]
        best = reduce(np.maximum, each)
        if len(each) > 1 and group.attribute in ("color", "material", "style"):
            best = best + SECOND_CHOICE * (sum(np.maximum(one, 0) for one in each) - np.maximum(best, 0))
        total += (NAMING_WORD if group.attribute == "word" and kindless else WEIGHTS[group.attribute]) * best
    return total


def right_kind(index: Index, item: Item, rows: np.ndarray, doubt: float) -> np.ndarray:
    """1 for the kind asked for, less `doubt` for a doubtful case of it, unless an add-on or an outfit is wanted."""
    asked = [index.facets.standing(want)[rows] for want in item.wants if want.attribute == "kind" and not want.soft]
    standing = reduce(np.maximum, asked, np.zeros(len(rows), np.uint8))
    doubt *= not any(map(_names_an_extra, item.values("word")))
    return (standing >= Level.MENTIONED.value) - np.float32(doubt) * (standing == Level.MENTIONED.value)


def _names_an_extra(word: str) -> bool:
    singular = word.removesuffix("s")
    return singular == "set" or singular in lexicon.word_list("add_on_after") or bool(lexicon.kinds_named(word))


def leanings(index: Index, item: Item, rows: np.ndarray) -> np.ndarray:
    """What follows from the wants without having been said."""
    total = np.zeros(len(rows), np.float32)
    for exclusion in item.exclusions:
        standing = index.facets.standing(exclusion).take(rows)
        if exclusion.soft:
            total -= PLAYED_DOWN * (standing >= Level.MENTIONED.value)
        concept = lexicon.concept_of(*exclusion.key)
        if concept and concept.opposite:
            total += EXCLUSION_MET * index.facets.matches(Want(exclusion.attribute, concept.opposite)).take(rows)
        elif concept and not concept.axis:
            total += EXCLUSION_MET * (standing == Level.CONTRADICTS.value)
    for unmeant in _unmeant(item):
        total -= np.float32(UNMEANT) * (index.facets.standing(unmeant).take(rows) == Level.TITLED.value)
    for name, weight in _suitability(item).items():
        want = Want(lexicon.concepts()[name].attribute, name)
        total += np.float32(weight) * (index.facets.standing(want).take(rows) >= Level.LISTED.value)
    if set(item.values("kind")) <= {"clothing", "shoes", "accessories"}:
        uses = filter(None, (lexicon.concept_of("use", use) for use in item.values("use")))
        if suited := [index.facets.standing(Want("kind", kind)) for use in uses for kind in use.suits]:
            total += SUITED_KIND * (reduce(np.maximum, suited).take(rows) >= Level.MENTIONED.value)
    return total


def _suitability(item: Item) -> dict[str, float]:
    """Black suits a funeral and sequins do not, unless the shopper has a view of their own."""
    asked = [concept for want in item.wants if (concept := lexicon.concept_of(*want.key))]
    weights = {name: FAVOURED for concept in asked for name in concept.favours}
    weights |= {name: -UNSUITABLE for concept in asked for name in concept.avoids}
    chosen = {name for concept in asked for name in lexicon.ancestry(concept.name)}
    colour_chosen = bool(item.values("color"))
    return {
        name: weight
        for name, weight in weights.items()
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


def withdrawn_evidence(index: Index, item: Item, rows: np.ndarray) -> np.ndarray:
    total = np.zeros(len(rows), np.float32)
    for want in item.withdrawn:
        if want.attribute in IMPORTANCE and want.attribute not in {other.attribute for other in item.wants} - {
            "quote",
            "feature",
        }:
            total += WITHDRAWN * index.facets.matches(want).take(rows)
    return total


def phrase_evidence(index: Index, wants: Sequence[Want], rows: np.ndarray) -> np.ndarray:
    """Text that a listing has word for word: quotes, and neighbouring words such as "star wars"."""
    total = np.zeros(len(rows), np.float32)
    for want in wants:
        if want.attribute == "quote":
            weight = min(QUOTE_BASE + QUOTE_PER_WORD * want.value.count(" "), QUOTE_MOST)
            total += np.float32(weight) * index.facets.matches(want).take(rows)
    for first, second in pairwise(wants):
        if "word" in (first.attribute, second.attribute) and "quote" not in (first.attribute, second.attribute):
            pair = " ".join(words(f"{first.said or first.value} {second.said or second.value}"))
            total += WORD_PAIR * index.facets.matches(Want("quote", pair)).take(rows)
    return total


def likeness(index: Index, item: Item, rows: np.ndarray) -> np.ndarray:
    """How much each product resembles one that the shopper liked."""
    row = index.row_of(item.like) if item.like else None
    if row is None:
        return np.zeros(len(rows), np.float32)
    shelves = index.arrays["shelf_numbers"]
    total = 6.0 * (shelves[rows] == shelves[row])
    alike: dict[Attribute, float] = {"kind": 4.0, "audience": 2.0, "color": 1.0, "material": 1.0}
    for attribute, weight in alike.items():
        values = index.facets.main_values(attribute)
        total += weight * ((values[rows] == values[row]) & (values[row] >= 0))
    return total.astype(np.float32)
