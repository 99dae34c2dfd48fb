"""Hard filters, which drop only contradictions, and what to set aside when nothing matches everything."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from copilot import lexicon
from copilot.base.text import joined
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.memory.labels import budget_label, exclusion_label, rating_floor_label, want_label
from copilot.records.patch import Attribute, Want
from copilot.records.state import Item
from copilot.search.pricing import is_limited, within

# Most important first, so the last is the first to be set aside.
IMPORTANCE: tuple[Attribute, ...] = (
    "kind",
    "audience",
    "quote",
    "brand",
    "measure",
    "color",
    "material",
    "style",
    "use",
    "feature",
    "size",
    "word",
)
_ALTERNATIVES = ("kind", "audience", "color", "material", "brand", "size")


@dataclass(frozen=True)
class Constraint:
    """Wants of which any one will do: "black or navy"."""

    wants: tuple[Want, ...]

    @property
    def attribute(self) -> Attribute:
        return self.wants[0].attribute

    @property
    def label(self) -> str:
        return joined(map(want_label, self.wants), "or")

    def standing(self, index: Index) -> np.ndarray:
        return reduce(np.maximum, map(index.facets.standing, self.wants))


@dataclass(frozen=True)
class Filtered:
    # Each filter by name, in order.
    passes: dict[str, np.ndarray]
    # Rows that pass the filters which are never relaxed: the budget and the exclusions.
    firm: np.ndarray
    survivors: np.ndarray
    # Survivors that match every constraint still held.
    matching: np.ndarray
    count: int
    held: tuple[Constraint, ...]
    relaxed: tuple[Constraint, ...]
    # The shop has none of the kind asked for, so near kinds stand in.
    substituted: bool


def grouped(wants: list[Want]) -> list[Constraint]:
    groups: dict[object, list[Want]] = {}
    for want in sorted(wants, key=lambda want: IMPORTANCE.index(want.attribute)):
        concept = lexicon.concept_of(*want.key)
        axis = concept.axis if concept and want.attribute != "use" else None
        groups.setdefault(want.attribute if want.attribute in _ALTERNATIVES else axis or want.key, []).append(want)
    return [Constraint(tuple(group)) for group in groups.values()]


def constraints_of(item: Item) -> list[Constraint]:
    return grouped([want for want in item.wants if not want.soft and want.attribute in IMPORTANCE])


def firm_filters(index: Index, item: Item) -> dict[str, np.ndarray]:
    passes = {}
    if is_limited(item.budget):
        passes[f"Budget: {budget_label(item.budget)}"] = within(item.budget, index.prices)
    for exclusion in item.exclusions:
        if not exclusion.soft:
            passes[f"Exclusion: {exclusion_label(exclusion)}"] = ~index.facets.ruled_out(exclusion)
    if item.least_rating:
        # Ratings are held in single precision.
        passes[f"Rating: {rating_floor_label(item.least_rating)}"] = index.ratings >= np.float32(item.least_rating)
    if item.dismissed:
        passes["Turned down by the shopper"] = kept = np.ones(len(index), bool)
        kept[index.rows_of(item.dismissed)] = False
    return passes


def apply_filters(index: Index, item: Item) -> Filtered:
    """Keeps each constraint, most important first, for as long as some product matches all those kept."""
    passes = firm_filters(index, item)
    firm = reduce(np.logical_and, passes.values(), np.ones(len(index), bool))
    survivors = matching = firm
    held, relaxed, substituted = [], [], False
    # Under a budget only a listed price is a match. Unpriced products stay, to come last.
    counted = index.prices > 0 if is_limited(item.budget) else np.True_
    for constraint in constraints_of(item):
        standing = constraint.standing(index)
        is_kind = constraint.attribute == "kind"
        # Another kind of product is no answer at all; a near one is offered only by a shop that lacks this one.
        least = Level.NEAR if is_kind and standing.max() < Level.MENTIONED else Level.MENTIONED
        substituted |= least == Level.NEAR
        narrowed = matching & (standing >= least.value)
        if not is_kind and not (narrowed & counted).any() and ((matching & counted).any() or not narrowed.any()):
            relaxed.append(constraint)
            continue
        matching = narrowed
        lowest = least if not narrowed.any() else Level.NEAR if is_kind else Level.SILENT
        passing = standing >= lowest.value
        passes[f"Wanted: {constraint.label}"] = passing
        survivors = survivors & passing
        held.append(constraint)
        if not narrowed.any():
            break
    matching = matching & counted
    count = int(np.count_nonzero(matching))
    return Filtered(passes, firm, survivors, matching, count, tuple(held), tuple(relaxed), substituted)
