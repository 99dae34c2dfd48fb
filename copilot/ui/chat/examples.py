"""Example prompts, each tried on the catalog before it is offered."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from copilot import Copilot
from copilot.base.money import money
from copilot.dialogue.cards import Card, card_for
from copilot.index.catalog_index import Index
from copilot.settings import CHAT

_COUNT = 6
_ENOUGH_MATCHES = 5
_SAMPLE = 300
_WRITTEN = (
    "Something for a wedding, not too formal",
    "Waterproof hiking boots under $120",
    "A watch for my dad, around $80",
    "Women’s running shoes, anything but white",
    "A warm winter jacket for our 6-year-old",
    "Gold earrings for sensitive ears",
)


@dataclass(frozen=True)
class Example:
    prompt: str
    # Its best result.
    card: Card


def examples_for(copilot: Copilot) -> list[Example]:
    """The written ones that this catalog can satisfy, then ones made from what it stocks most."""
    prompts = chain(((prompt, _ENOUGH_MATCHES) for prompt in _WRITTEN), ((made, 1) for made in _made(copilot.index)))
    return list(islice(filter(None, (_tried(copilot, prompt, enough) for prompt, enough in prompts)), _COUNT))


def _tried(copilot: Copilot, prompt: str, enough: int) -> Example | None:
    turn = copilot.chat(settings=replace(CHAT, llm=False)).say(prompt).turn
    if not turn.product_ids or turn.relaxed or turn.match_count < enough:
        return None
    return Example(prompt, card_for(copilot.index, int(copilot.index.rows_of(turn.product_ids)[0])))


def _made(index: Index) -> Iterator[str]:
    rows = np.unique(np.linspace(0, len(index) - 1, _SAMPLE).astype(int))
    shelves: dict[str, list[Card]] = {}
    for card in (card_for(index, int(row)) for row in rows):
        product = card.product
        name = card.kind or (product.categories[-1] if product.categories else " ".join(product.title.split()[-2:]))
        shelves.setdefault(name.lower(), []).append(card)
    sizes = Counter({name: len(cards) for name, cards in shelves.items() if name})
    for place, (name, _) in enumerate(sizes.most_common(2 * _COUNT)):
        prices = [card.product.price for card in shelves[name] if card.product.price]
        if place % 2 == 0 and prices:
            yield f"{name.capitalize()} under {money(5 * (float(np.median(prices)) // 5 + 1), index.currency)}"
        else:
            yield f"Show me {name}"
