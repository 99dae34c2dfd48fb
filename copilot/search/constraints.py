"""The firm wants of an item, and which of them give way when not all can be met."""

import math
from dataclasses import dataclass
from functools import reduce

import numpy as np

from copilot import lexicon
from copilot.base.text import joined
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.lexicon import advice
from copilot.memory.labels import want_label
from copilot.records.patch import Attribute, Want
from copilot.records.state import Item
from copilot.search.weights import table

# The attributes that a listing can match, most important first.
IMPORTANCE: tuple[Attribute, ...] = (
    "kind", "audience", "quote", "brand", "measure", "color", "material", "style", "use", "feature", "size", "word",
)  # fmt: skip
_ALTERNATIVES = ("kind", "audience", "color", "material", "brand", "size")
_SELDOM = 0.25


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


def deciding_a_match(index: Index, item: Item) -> list[Constraint]:
    """A listing's silence says little about some wants, so they only rank beside a more definite one."""
    constraints = constraints_of(item)
    is_named = any(one.attribute == "kind" for one in constraints)
    definite = [one for one in constraints if one.must or not _goes_unsaid(index, one, is_named=is_named)]
    return definite if any(one.attribute not in ("kind", "audience") for one in definite) else constraints


def _goes_unsaid(index: Index, constraint: Constraint, *, is_named: bool) -> bool:
    """An occasion, a matter of taste, or a word that listings use in passing and seldom put in a title."""
    want = constraint.wants[0]
    concept = lexicon.concept_of(*want.key)
    if want.value in advice.word_list("taste") or (concept and concept.axis == "occasion"):
        return True
    return is_named and want.attribute == "word" and 0 < _share_in_titles(constraint.standing(index)) < _SELDOM


def giving_way(index: Index, item: Item, standings: dict[Constraint, np.ndarray], rows: np.ndarray) -> list[Constraint]:
    """What must be set aside for one of the rows to match all the rest, at the least loss of importance."""
    met = np.array([standing.take(rows) >= Level.MENTIONED.value for standing in standings.values()])
    if not met.size or met.all(axis=0).any():
        return []
    importance = np.array([_importance(index, item, *pair) for pair in standings.items()], np.float32)
    closest = met[:, (importance @ met).argmax()]
    return [constraint for constraint, kept in zip(standings, closest, strict=True) if not kept]


def _importance(index: Index, item: Item, constraint: Constraint, standing: np.ndarray) -> float:
    """Where no kind is named the words name it, and outlast a colour."""
    weights = table("importance")
    if constraint.attribute != "word":
        return weights[constraint.attribute]
    if item.values("kind", firm=True):
        return weights["word"] * (1 + _how_telling(standing))
    is_a_kind = index.own_kinds.named(constraint.wants[0].value) is not None
    return weights["naming_word"] * (1 + is_a_kind / 4) + _how_telling(standing)


def _how_telling(standing: np.ndarray) -> float:
    """A word says much if it is rare, and if the listings that use it put it in their titles."""
    using = int(np.count_nonzero(standing >= Level.MENTIONED.value))
    return _share_in_titles(standing) * math.log(1 + len(standing) / max(using, 1))


def _share_in_titles(standing: np.ndarray) -> float:
    """Of the listings that use a word; 0 if none does."""
    using = np.count_nonzero(standing >= Level.MENTIONED.value)
    return float((np.count_nonzero(standing == Level.TITLED.value) + 0.5) / (using + 1)) if using else 0.0
