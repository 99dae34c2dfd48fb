"""Why each product is on show, in its listing's own words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from copilot import lexicon
from copilot.base.text import fold, shortened, words
from copilot.dialogue.offers import item_showing
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.index.variants import color_of
from copilot.records.patch import Attribute, Want
from copilot.records.product import Product
from copilot.records.state import Item
from copilot.records.turn import Turn
from copilot.search.constraints import constraints_of
from copilot.search.variants import offered

_EXCERPT_CHARACTERS = 110
_REASONS = 3


@dataclass(frozen=True)
class Card:
    product: Product
    kind: str | None
    icon: str
    color_hex: str | None
    reasons: tuple[str, ...]
    # Asked for, and the listing says otherwise.
    lacks: tuple[str, ...]
    unstated: tuple[str, ...]
    top_pick: bool = False
    moved_by_profile: bool = False


def cards_for(index: Index, turn: Turn) -> list[Card]:
    rows = index.rows_of(turn.product_ids)
    return [card_for(index, int(row), turn, top_pick=turn.top_pick and row == rows[0]) for row in rows]


def card_for(index: Index, row: int, turn: Turn | None = None, *, top_pick: bool = False) -> Card:
    item = item_showing(turn, index.ids[row]) if turn else Item()
    index = offered(index, item)
    product = index.product(row)
    reasons, lacks, unstated = [], [], []
    for constraint in constraints_of(item):
        level, want = max(
            ((index.facets.standing(want)[row], want) for want in constraint.wants), key=lambda pair: pair[0]
        )
        if level == Level.CONTRADICTS:
            lacks.append(constraint.label)
        elif level < Level.MENTIONED:
            unstated += [constraint.label] * (want.attribute != "kind")
        elif want.attribute not in ("kind", "audience") and (excerpt := excerpt_for(product, want)):
            reasons.append(excerpt)
    kind, color = (main_value(index, row, attribute) for attribute in ("kind", "color"))
    color = color_of(product.matched[0]) or color if product.matched else color
    return Card(
        product=product,
        kind=kind,
        icon=(lexicon.concepts()[kind].icon if kind else None) or "🛍️",
        color_hex=lexicon.concepts()[color].hex if color else None,
        reasons=tuple(dict.fromkeys(reasons))[:_REASONS]
        or tuple(shortened(line, _EXCERPT_CHARACTERS) for line in [*_sentences(product), *_details(product)][:1]),
        lacks=tuple(lacks),
        unstated=tuple(unstated),
        top_pick=bool(top_pick),
        moved_by_profile=turn is not None and product.id in turn.moved_by_profile,
    )


def main_value(index: Index, row: int, attribute: Attribute, axis: str | None = None) -> str | None:
    number = int(index.facets.main_values(attribute, axis)[row])
    return index.facets.value_name(attribute, number) if number >= 0 else None


def excerpt_for(product: Product, want: Want) -> str | None:
    """The shortest line of the listing that mentions the want, cut down around the mention."""
    if concept := lexicon.concept_of(*want.key):
        family = [lexicon.concepts()[name] for name in sorted(lexicon.family(concept.name))]
        phrases = [phrase for member in family for phrase in (*member.listed, *member.implied)]
    else:
        phrases = ["size" if want.attribute == "size" else want.value]
    return excerpt_with(product, phrases)


def excerpt_with(product: Product, phrases: Sequence[str]) -> str | None:
    pattern = re.compile(
        r"\b(?:{})(?:e?s|ed|ing)?\b".format("|".join(r"\W*(?:and\W+)?".join(words(phrase)) for phrase in phrases))
    )
    lines = [*sorted(_sentences(product), key=len), *_details(product)]
    if product.matched:
        # The variant's own options beat "also available in black" and "our model wears size S".
        lines[:0] = [line for line in _details(product) if line.startswith(("Color: ", "Sizes: "))]
    for line in [*lines, product.title, product.brand or "", *product.categories[1:]]:
        if found := pattern.search(fold(line)):
            start = (
                line.rfind(" ", 0, max(0, found.start() - _EXCERPT_CHARACTERS // 3)) + 1
                if len(line) > _EXCERPT_CHARACTERS
                else 0
            )
            return "…" * (start > 0) + shortened(line[start:], _EXCERPT_CHARACTERS)
    return None


def _sentences(product: Product) -> Iterator[str]:
    for text in (*product.features, *product.description):
        yield from (
            sentence.strip().removesuffix(".") for sentence in re.split(r"(?<=[.!?])\s+|\n", text) if sentence.strip()
        )


def _details(product: Product) -> list[str]:
    return [f"{key}: {value}" for key, value in product.details.items() if value]
