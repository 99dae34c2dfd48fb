"""Replies that make no search."""

from collections.abc import Sequence

import numpy as np

from copilot import lexicon
from copilot.base.limits import MESSAGE_CHARACTERS
from copilot.base.money import money
from copilot.base.text import joined, quoted, shortened
from copilot.dialogue.comparison import price_label
from copilot.dialogue.wording import ASK
from copilot.index.catalog_index import Index
from copilot.memory.labels import chip_changes, chips
from copilot.records.patch import Patch, Want
from copilot.records.product import Product
from copilot.records.state import Item
from copilot.records.turn import Choice, Turn
from copilot.understanding.reading import Reading

Stock = tuple[Choice, ...]
_DEPARTMENTS = 5


def main_stock(index: Index) -> Stock:
    """The shop's largest departments, as answers to "what are you shopping for?"."""
    roots = [
        Want("kind", name)
        for name, concept in lexicon.concepts().items()
        if concept.axis == "kind" and not concept.parent
    ]
    roots += [Want("kind", name) for name in list(index.own_kinds.counts)[:_DEPARTMENTS]]
    counts = {want: int(np.count_nonzero(index.facets.matches(want))) for want in roots}
    largest = [want for want in sorted(counts, key=lambda want: -counts[want])[:_DEPARTMENTS] if counts[want]]
    choices = [Choice(want.value.capitalize(), Patch(replace=(want,)), counts[want]) for want in largest]
    return (*choices, Choice("No preference", Patch(no_preference=("kind",))))


def aside_reply(reading: Reading, stock: Stock, latest: Turn) -> str:
    goods = joined(choice.label.lower() for choice in stock[:-1]) or "the products in this catalog"
    match reading.aside:
        case "greeting":
            return f"Hello! I can help you find {goods}. What are you shopping for?"
        case "thanks":
            return "You're welcome!" + " The list is still here if you want to change anything." * bool(
                latest.product_ids
            )
        case "goodbye":
            return "Goodbye, and happy shopping!"
        case "chat":
            return "I'm only good for shopping, I'm afraid. The list is still here if you want to change anything."
        case "no_such_card":
            return "I don't see one like that in this list. Tell me its number, or ask me to search for it."
        case "recap":
            wanted = joined(chip.label for chip in chips(latest.item))
            return f"So far I have: {wanted}. The listings that say most of that come first."
        case "unanswerable":
            return (
                "I'm not sure how to answer that. I can tell you what a listing says (“is #2 waterproof?”), compare "
                "two, or change the search."
            )
        case "no_product":
            return f"I didn't catch a product there. I have {goods}. What are you shopping for?"
        case "help":
            return (
                f"I'm a shopping assistant for {goods}. Tell me what you want in your own words; you can change "
                "your mind, set a budget, or ask about anything I show. What are you shopping for?"
            )
        case "service":
            return (
                "I'm an assistant that only knows the listings, so I can't help with orders, stock, offers, size "
                "charts, delivery or returns. The shop itself can."
            )
        case "which":
            return f"Tell me, then. {ASK[latest.topics[-1] if latest.topics else 'kind'][0]}"
        case "not_carried":
            return f"Sorry, this shop doesn't carry “{reading.subject}”. It has {goods}. Would any of those help?"
        case "too_long":
            return f"That message is over {MESSAGE_CHARACTERS:,} characters, so I haven't read it. What's the gist?"
    return (
        "Sorry, I couldn't make that out. I read English, and product words in Spanish, French, Indonesian and "
        "Chinese. What kind of product are you after?"
    )


def choice_reply(product: Product, number: int) -> str:
    cost = "It has no price listed" if product.price is None else f"It's {price_label(product)}"
    taken = f"Good choice: #{number}, “{shortened(product.title, 70)}”."
    return f"{taken} {cost}; I can't take the order myself, but the shop can."


def whole_outfit_reply(pieces: Sequence[Product]) -> str:
    prices = [piece.price for piece in pieces if piece.price is not None]
    is_priced = len(prices) == len(pieces)
    cost = f"It comes to {money(sum(prices), pieces[0].currency)}" if is_priced else "Not every piece lists a price"
    return f"Good choice: all {len(pieces)} pieces. {cost}; I can't take the order myself, but the shop can."


def undo_reply(undone: Item, restored: Item | None) -> str:
    if restored is None:
        return "There's nothing to undo yet."
    back, gone = chip_changes(undone, restored)
    changes = {"dropped": gone, "brought back": back}
    parts = [f"{verb} {quoted(labels)}" for verb, labels in changes.items() if labels]
    return f"Undone: {joined(parts) or 'here is the previous list'}."
