"""Answers "what colours are there?" and "what's the price range?" from all that matches, not only what is on show."""

from dataclasses import replace
from typing import cast

import numpy as np

from copilot.base.money import money
from copilot.base.text import joined
from copilot.index.catalog_index import Index
from copilot.records.patch import Attribute, Budget, Patch, Want
from copilot.records.state import Item
from copilot.records.turn import Choice
from copilot.search.filters import apply_filters
from copilot.search.variants import offered

_MOST_VALUES = 6


def describe_range(index: Index, item: Item, topic: str) -> tuple[str, tuple[Choice, ...]]:
    """The answer, and a button for each value that it names."""
    others = replace(item, wants=tuple(want for want in item.wants if want.attribute != topic))
    others = replace(others, budget=Budget()) if topic == "budget" else others
    index = offered(index, others)
    matching = apply_filters(index, others).matching
    if topic == "budget":
        return _prices(index.prices[matching], index.currency), ()
    attribute = cast(Attribute, topic)
    counts = {
        want: int(np.count_nonzero(index.facets.matches(want) & matching))
        for want in _commonest(index, attribute, matching)
    }
    ordered = sorted((want for want in counts if counts[want]), key=lambda want: -counts[want])[:_MOST_VALUES]
    if not ordered:
        return "These listings don't say.", ()
    named = joined(f"{want.value} ({counts[want]:,})" for want in ordered)
    choices = [Choice(want.value[0].upper() + want.value[1:], Patch(replace=(want,)), counts[want]) for want in ordered]
    return f"The commonest are {named}.", (*choices, Choice("No preference", Patch(no_preference=(attribute,))))


def _commonest(index: Index, attribute: Attribute, matching: np.ndarray) -> list[Want]:
    if attribute == "size":
        return [Want("size", size) for size, rows in index.facets.sizes.items() if matching[rows].any()]
    values = index.facets.main_values(attribute)[matching]
    numbers, counts = np.unique(values[values >= 0], return_counts=True)
    leading = numbers[np.argsort(-counts, kind="stable")[:_MOST_VALUES]]
    return [Want(attribute, index.facets.value_name(attribute, number)) for number in leading]


def _prices(prices: np.ndarray, currency: str) -> str:
    prices = np.sort(prices[prices > 0])
    if not len(prices):
        return "None of these has a price listed."
    low, middle, high = (money(float(prices[place]), currency) for place in (0, len(prices) // 2, -1))
    return (
        f"The listed price is {low}." if low == high else f"Prices run from {low} to {high}; a typical one is {middle}."
    )
