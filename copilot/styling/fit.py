"""How well each product suits the place that it is proposed for. It only ranks: the filters are the search's."""

from dataclasses import dataclass

import numpy as np

from copilot import lexicon
from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.lexicon.styling import guess
from copilot.records.patch import Want
from copilot.records.state import Item
from copilot.search.filters import Filtered
from copilot.search.ordering import weighed_ratings
from copilot.styling.formality import formalities

# Set by design. A flaw outweighs all the merits that a product is likely to have.
_FLAW = 10.0
_FIRST_WANT, _OTHER_WANT, _IN_TITLE, _CONTRADICTED = 3.5, 2.0, 1.0, -2.0
_BEST_COLOR, _EACH_NEXT_COLOR = 4.0, 0.25
_WEARER, _FORMALITY_STEP, _PLAYED_DOWN = 2.0, -2.5, -2.0
_TOO_FAR_IN_FORMALITY = 1.7
_SHORTLIST = 150
_NEVER_UNASKED = ("sexy", "plus size", "petite")


@dataclass(frozen=True)
class Fit:
    """For every row of the catalog; only the filters' survivors have been judged."""

    scores: np.ndarray
    # Nothing about it would embarrass: it is plainly of the kind, for the wearer, and in keeping.
    sound: np.ndarray
    # It says that it has the first of the wants that it is proposed for.
    to_the_point: np.ndarray

    def shortlist(self, available: np.ndarray, filtered: Filtered) -> np.ndarray | None:
        """The search's routes know nothing of fit, so where there are many matches they are given only the best."""
        rows = np.flatnonzero(available & filtered.matching)
        if len(rows) <= _SHORTLIST:
            return None
        kept = np.zeros(len(available), bool)
        kept[rows[best(self.scores[rows], _SHORTLIST)]] = True
        return kept


def fit_of(index: Index, item: Item, survivors: np.ndarray) -> Fit:
    rows = np.flatnonzero(survivors)

    def levels(want: Want) -> np.ndarray:
        return index.facets.standing(want).take(rows)

    merits, flaws = 0.5 * np.nan_to_num(weighed_ratings(index, rows) - 4, nan=-0.2), np.zeros(len(rows))
    hopes = [want for want in item.wants if want.soft and want.attribute not in ("kind", "audience", "color", "budget")]
    for place, want in enumerate(want for want in hopes if not (want.attribute == "word" and want.guessed)):
        level, concept = levels(want), lexicon.concept_of(*want.key)
        merits += (_OTHER_WANT if place and want.guessed else _FIRST_WANT) * (level >= Level.MENTIONED.value)
        merits += _IN_TITLE * (level == Level.TITLED.value) + _CONTRADICTED * (level == Level.CONTRADICTS.value)
        flaws += bool(concept and concept.special) * (level < Level.MENTIONED.value)
    colors = sorted((want for want in item.wants if want.attribute == "color" and want.soft), key=lambda w: w.guessed)
    worths = (
        (_BEST_COLOR * (2 - want.guessed) - place * _EACH_NEXT_COLOR) * (levels(want) >= Level.LISTED.value)
        for place, want in enumerate(colors)
    )
    merits += np.max([np.zeros(len(rows)), *worths], axis=0)
    for want in (want for want in item.exclusions if want.soft):
        merits += _PLAYED_DOWN * (levels(want) >= Level.MENTIONED.value)
        flaws += levels(want) == Level.TITLED.value
    for name in _unmeant(item):
        flaws += levels(guess(name)) == Level.TITLED.value
    if wearers := item.values("audience"):
        level = np.max([levels(guess(name)) for name in wearers], axis=0)
        merits += _WEARER * (level >= Level.LISTED.value)
        # What does not say whom it is for is for adults.
        least = Level.SILENT if {"men", "women"} & set(wearers) else Level.NEAR
        flaws += level < (Level.MENTIONED if wearers == ["babies"] else least).value
    if item.formality:
        distance = np.abs(formalities(index, rows) - item.formality)
        merits += _FORMALITY_STEP * np.maximum(distance - 0.5, 0)
        flaws += distance > _TOO_FAR_IN_FORMALITY
    flaws += 2 * ~_plainly_of_the_kind(index, item, rows)
    scores, sound = np.zeros(len(index), np.float32), np.zeros(len(index), bool)
    scores[rows], sound[rows] = merits - _FLAW * flaws, flaws == 0
    main = next((want for want in hopes if want.guessed and not want.said), None)
    return Fit(scores, sound, index.facets.matches(main) if main else sound)


def _unmeant(item: Item) -> list[str]:
    asked = {name for want in item.wants if lexicon.concept_of(*want.key) for name in lexicon.ancestry(want.value)}
    special = [concept.name for concept in lexicon.concepts().values() if concept.special]
    adults = asked & {"men", "women"}
    # A brother is taken to be grown up, until something says that he is not.
    others = ["men", "women"] if "kids" in asked and not adults else ["kids"]
    return [*(name for name in (*special, *_NEVER_UNASKED) if name not in asked), *others]


def _plainly_of_the_kind(index: Index, item: Item, rows: np.ndarray) -> np.ndarray:
    """A "dress shoe bag" is no shoe, and a set is none of its parts."""
    kinds = [kind for kind in item.values("kind", firm=True) if kind in lexicon.concepts()]
    if not kinds:
        return np.ones(len(rows), bool)
    numbers = [lexicon.concepts()[name].number for kind in kinds for name in lexicon.family(kind)]
    stated = np.max([index.facets.standing(guess(kind)).take(rows) for kind in kinds], axis=0) >= Level.LISTED.value
    return stated & np.isin(index.kind_numbers[rows], numbers)
