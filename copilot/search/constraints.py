"""The firm wants of an item, in the order in which they are kept when not all can be."""

import math
from dataclasses import dataclass
from functools import reduce

import numpy as np

from copilot import lexicon
from copilot.base.text import joined
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.memory.labels import want_label
from copilot.records.patch import Attribute, Want
from copilot.records.state import Item

# Most important first, so the last is the first to be set aside.
IMPORTANCE: tuple[Attribute, ...] = (
    "kind", "audience", "quote", "brand", "measure", "color", "material", "style", "use", "feature", "size", "word",
)  # fmt: skip
_ALTERNATIVES = ("kind", "audience", "color", "material", "brand", "size")


@dataclass(frozen=True)
class Constraint:
    """Wants of which any one will do: "black or navy"."""

    wants: tuple[Want, ...]

    @property
    def attribute(self) -> Attribute:
        return self.wants[0].attribute

    @property
    def must(self) -> bool:
        return any(want.must for want in self.wants)

    @property
    def label(self) -> str:
        return joined(map(want_label, self.wants), "or")

    def standing(self, index: Index) -> np.ndarray:
        return reduce(np.maximum, map(index.facets.standing, self.wants))


def grouped(wants: list[Want]) -> list[Constraint]:
    groups: dict[object, list[Want]] = {}
    for want in sorted(wants, key=lambda want: IMPORTANCE.index(want.attribute)):
        concept = lexicon.concept_of(*want.key)
        axis = concept.axis if concept and want.attribute != "use" else None
        groups.setdefault(want.attribute if want.attribute in _ALTERNATIVES else axis or want.key, []).append(want)
    return [Constraint(tuple(group)) for group in groups.values()]


def constraints_of(item: Item) -> list[Constraint]:
    return grouped([want for want in item.wants if not want.soft and want.attribute in IMPORTANCE])


def in_order_of_keeping(index: Index, item: Item) -> list[Constraint]:
    """The kind, the must-haves, then the rest. Where no kind is named the words name it, and outlast a colour."""
    constraints = constraints_of(item)
    kindless = not constraints or constraints[0].attribute != "kind"

    def place(constraint: Constraint) -> tuple[int, float, float]:
        tier = 0 if constraint.attribute == "kind" else 1 if constraint.must else 2
        if constraint.attribute != "word":
            return tier, IMPORTANCE.index(constraint.attribute), 0.0
        return tier, IMPORTANCE.index("quote" if kindless else "word"), -_how_telling(constraint.standing(index))

    return sorted(constraints, key=place)


def _how_telling(standing: np.ndarray) -> float:
    """A word says much if it is rare, and if the listings that use it put it in their titles."""
    using, titled = (
        np.count_nonzero(standing >= Level.MENTIONED.value),
        np.count_nonzero(standing == Level.TITLED.value),
    )
    return (titled + 0.5) / (using + 1) * math.log(1 + len(standing) / using) if using else 0.0
