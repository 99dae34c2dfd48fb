"""Example prompts, each tried on the catalog before it is offered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from copilot import Chat, Copilot
from copilot.base.money import money
from copilot.dialogue.cards import Card, card_for
from copilot.index.catalog_index import Index
from copilot.records.turn import Turn
from copilot.settings import CHAT

_COUNT = 6
_ENOUGH_MATCHES = 5
_SAMPLE = 300
_WRITTEN = (
    "I’m going to Iceland in February",
    "A woman’s outfit for a job interview, $200 for everything",
    "A black dress for a party\nActually, make it red",
    "Waterproof hiking boots under $120",
    "A watch for my dad, around $80",
    "Women’s running shoes, anything but white",
)


@dataclass(frozen=True)
class Example:
    # A line for each message.
    prompt: str
    # Its best result.
    card: Card


def examples_for(copilot: Copilot) -> list[Example]:
    """The written ones that this catalog can satisfy, then ones made from what it stocks most."""
    prompts = chain(((prompt, _ENOUGH_MATCHES) for prompt in _WRITTEN), ((made, 1) for made in _made(copilot.index)))
    return list(islice(filter(None, (_tried(copilot, prompt, enough) for prompt, enough in prompts)), _COUNT))


def trial_chat(copilot: Copilot, turns: Sequence[Turn] = ()) -> Chat:
    """Nobody has asked for it, so it never calls an LLM."""
    return Chat(copilot, None, replace(CHAT, llm=False), tuple(turns))


def main_ranges(index: Index) -> dict[str, list[Card]]:
    """What a sample of the catalog has most of, first."""
    rows = np.unique(np.linspace(0, len(index) - 1, _SAMPLE).astype(int))
    ranges: dict[str, list[Card]] = {}
    for card in (card_for(index, int(row)) for row in rows):
        product = card.product
        name = card.kind or (product.categories[-1] if product.categories else " ".join(product.title.split()[-2:]))
        if name:
            ranges.setdefault(name.lower(), []).append(card)
    return dict(sorted(ranges.items(), key=lambda pair: -len(pair[1]))[: 2 * _COUNT])


def usual_price(cards: Sequence[Card]) -> float:
    """A round figure just above the median, or 0 where none has a price."""
    prices = [card.product.price for card in cards if card.product.price]
    return 5 * (float(np.median(prices)) // 5 + 1) if prices else 0


def _tried(copilot: Copilot, prompt: str, enough: int) -> Example | None:
    chat = trial_chat(copilot)
    for message in prompt.splitlines():
        turn = chat.say(message).turn
        if not (turn.item.wants and turn.product_ids) or turn.relaxed or turn.match_count < enough:
            return None
    return Example(prompt, card_for(copilot.index, int(copilot.index.rows_of(turn.product_ids)[0]), turn))


def _made(index: Index) -> Iterator[str]:
    for place, (name, cards) in enumerate(main_ranges(index).items()):
        price = usual_price(cards)
        limited = f"{name.capitalize()} under {money(price, index.currency)}"
        yield limited if price and place % 2 == 0 else f"Show me {name}"
        if price and place == 1:
            yield f"{limited}\nActually, up to {money(2 * price, index.currency)}"
