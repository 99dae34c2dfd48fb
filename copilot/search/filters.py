"""What was plainly stated filters. Also which products match, and what gives way when none matches everything."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.memory.labels import budget_label, exclusion_label, rating_floor_label
from copilot.records.state import Item
from copilot.search.constraints import Constraint, deciding_a_match, giving_way
from copilot.search.pricing import is_limited, within
from copilot.search.variants import offered, stock_filter

# A near miss may lack one of these.
_MINOR = ("material", "style", "use", "word")
# Many listings state neither, so even a must-have leaves the silent ones as near misses.
_OFTEN_UNSTATED = ("audience", "size")


@dataclass(frozen=True)
class Filtered:
    # Each filter by name, in order.
    passes: dict[str, np.ndarray]
    # Rows that pass the filters which no misreading of a want can touch: the limits and the exclusions.
    firm: np.ndarray
    # The matches and the near misses.
    survivors: np.ndarray
    # Survivors that match every constraint still held.
    matching: np.ndarray
    count: int
    held: tuple[Constraint, ...]
    relaxed: tuple[Constraint, ...]
    # The shop has none of the kind asked for, so near kinds stand in.
    substituted: bool
    # Every row's price, for this search.
    prices: np.ndarray


def firm_filters(index: Index, item: Item, prices: np.ndarray) -> dict[str, np.ndarray]:
    passes = stock_filter(index, item)
    if is_limited(item.budget):
        passes[f"Budget: {budget_label(item.budget, index.currency)}"] = within(item.budget, prices)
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
    """The kind, the wearer and the must-haves always filter. Other wants do until they have to give way."""
    index = offered(index, item)
    prices = index.prices
    passes = firm_filters(index, item, prices)
    firm = reduce(np.logical_and, passes.values(), np.ones(len(index), bool))
    standings = {constraint: constraint.standing(index) for constraint in deciding_a_match(index, item)}
    matches = {constraint: standing >= Level.MENTIONED.value for constraint, standing in standings.items()}
    wanted: dict[Constraint, np.ndarray] = {}
    substituted = False
    for constraint, standing in standings.items():
        if constraint.attribute == "kind":
            substituted = not matches[constraint].any()
            matches[constraint], wanted[constraint] = _of_the_kind(index, item, constraint, standing)
        elif constraint.must or constraint.attribute == "audience":
            unstated = constraint.attribute in _OFTEN_UNSTATED
            wanted[constraint] = standing > Level.CONTRADICTS.value if unstated else matches[constraint]
    required = [constraint for constraint in standings if constraint.must or constraint.attribute == "kind"]
    matching = reduce(np.logical_and, [*wanted.values(), *(matches[constraint] for constraint in required)], firm)
    # Under a budget only a listed price is a match. Unpriced products stay, as near misses.
    counted = prices > 0 if is_limited(item.budget) else np.ones(len(index), bool)
    optional = {constraint: standing for constraint, standing in standings.items() if constraint not in required}
    possible = matching & counted if (matching & counted).any() else matching
    relaxed = giving_way(index, item, optional, np.flatnonzero(possible))
    held = [
        constraint for constraint in standings if constraint not in relaxed and (possible.any() or constraint in wanted)
    ]
    for constraint in held:
        matching = matching & matches[constraint]
        if constraint not in wanted and constraint.attribute not in _MINOR:
            wanted[constraint] = standings[constraint] > Level.CONTRADICTS.value
    passes |= {f"Wanted: {one.label}": wanted[one] for one in standings if one in wanted}
    passes |= _named_by_words(standings)
    survivors = reduce(np.logical_and, passes.values(), firm)
    matching = matching & counted & survivors
    count = int(np.count_nonzero(matching))
    return Filtered(passes, firm, survivors, matching, count, tuple(held), tuple(relaxed), substituted, prices)


def _of_the_kind(index: Index, item: Item, kind: Constraint, standing: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Those that match, and those that may be near misses. Near kinds stand in only for one that the shop lacks."""
    akin = reduce(np.logical_or, (index.facets.akin(want.value) for want in kind.wants))
    matches, plain = standing >= Level.MENTIONED.value, standing >= Level.LISTED.value
    if item.sort != "relevance" and plain.any() and not wants_an_extra(item):
        # A sort has no score to hold the doubtful cases back: the cheapest "ring" would be a key ring.
        return plain, akin & (plain | ~matches)
    return matches if matches.any() else akin, akin


def wants_an_extra(item: Item) -> bool:
    """An add-on or an outfit, which the index holds as doubtful cases of their kind."""
    nouns = {word: word.removesuffix("s") for word in item.values("word")}
    return any(
        noun == "set" or noun in lexicon.word_list("add_on_after") or lexicon.kinds_named(word)
        for word, noun in nouns.items()
    )


def _named_by_words(standings: dict[Constraint, np.ndarray]) -> dict[str, np.ndarray]:
    """Where words name the product, one that has none of them is no near miss, whatever its colour."""
    words = [standing for constraint, standing in standings.items() if constraint.attribute == "word"]
    if not words or any(constraint.attribute == "kind" for constraint in standings):
        return {}
    named = reduce(np.maximum, words) >= Level.MENTIONED.value
    return {"Has a word that was asked for": named} if named.any() else {}
