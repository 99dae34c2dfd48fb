"""Why each product is on show, in its listing's own words."""

from dataclasses import dataclass

from copilot import lexicon
from copilot.base.text import shortened
from copilot.dialogue.excerpts import EXCERPT_CHARACTERS, details, excerpt_for, sentences
from copilot.dialogue.offers import item_showing
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.index.variants import color_of
from copilot.lexicon import advice
from copilot.records.patch import Attribute
from copilot.records.product import Product
from copilot.records.state import Item
from copilot.records.turn import Turn
from copilot.search.constraints import constraints_of
from copilot.search.variants import offered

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
            unstated += [constraint.label] * (want.attribute != "kind" and want.value not in advice.word_list("taste"))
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
        or tuple(shortened(line, EXCERPT_CHARACTERS) for line in [*sentences(product), *details(product)][:1]),
        lacks=tuple(lacks),
        unstated=tuple(unstated),
        top_pick=bool(top_pick),
        moved_by_profile=turn is not None and product.id in turn.moved_by_profile,
    )


def main_value(index: Index, row: int, attribute: Attribute, axis: str | None = None) -> str | None:
    number = int(index.facets.main_values(attribute, axis)[row])
    return index.facets.value_name(attribute, number) if number >= 0 else None
