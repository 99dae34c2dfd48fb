"""Answers a question about products on show from their listings, or says that the listing does not say."""

from copilot.base.money import money
from copilot.base.text import joined, shortened
from copilot.dialogue.advice import advise
from copilot.dialogue.comparison import comparison_text, price_label, rating_label
from copilot.dialogue.extremes import extreme
from copilot.dialogue.facts import Shown, facts, those_that_do
from copilot.dialogue.knowledge import general_answer
from copilot.dialogue.offers import item_showing
from copilot.dialogue.topics import TOPIC_LABELS, on_topic
from copilot.index.catalog_index import Index
from copilot.records.inquiry import Inquiry
from copilot.records.turn import Turn
from copilot.search.variants import offered

_MOST_QUOTED = 3
_MOST_NAMED = 4


def answer(index: Index, inquiry: Inquiry, turn: Turn) -> tuple[str, int | None]:
    """The answer, and the place of the product that it is chiefly about."""
    if inquiry.form == "knowledge":
        return general_answer(inquiry), None
    ids = turn.product_ids
    shown = [
        Shown(place + 1, row, offered(index, item_showing(turn, ids[place])))
        for place, row in enumerate(index.rows_of(ids).tolist())
    ]
    if inquiry.candidates:
        return _which_one([shown[place] for place in inquiry.candidates]), None
    if not inquiry.places:
        return f"The list only goes up to #{len(shown)}. Which one did you mean?", None
    if inquiry.form in ("advice", "value"):
        return _advice(inquiry, shown, turn)
    parts = [_answer(each, [shown[place] for place in each.places], inquiry) for each in (inquiry, *inquiry.others)]
    return " ".join(dict.fromkeys(text for text, _ in parts)), parts[-1][1] - 1


def _answer(inquiry: Inquiry, cards: list[Shown], whole: Inquiry) -> tuple[str, int]:
    first, rows = cards[0], {card.number: card.row for card in cards}
    if inquiry.form == "compare" and len(cards) > 1:
        return comparison_text(first.index, {card.number: card.product for card in cards}), first.number
    if not inquiry.asks_something:
        return " ".join(map(_description, cards[:_MOST_QUOTED])), first.number
    if inquiry.form == "which" and len(cards) > 1 and (found := extreme(first.index, rows, inquiry)):
        is_settled = len(cards) == 2 and inquiry.yes_or_no and inquiry.leaning and inquiry.topics == ("price",)
        return ("Yes. " if found[1] == first.number else "No. ") * bool(is_settled) + found[0], found[1]
    said, number = [_on_topic(cards, topic) for topic in inquiry.topics], first.number
    if len(cards) > _MOST_QUOTED and (inquiry.wants or inquiry.figures):
        text, number = those_that_do(cards, inquiry)
        said.append(text)
    else:
        # An opening "Yes" would be read as answering everything that was asked.
        alone = len(cards) == 1 and not (inquiry.topics or whole.others)
        said += [facts(card, inquiry, alone=alone) for card in cards]
    return " ".join(dict.fromkeys(filter(None, said))), number


def _which_one(cards: list[Shown]) -> str:
    if len(cards) > _MOST_NAMED:
        return f"That fits {joined(f'#{card.number}' for card in cards)}. Which one do you mean?"
    named = (f"#{card.number} ({shortened(card.product.title, 45)}, {price_label(card.product)})" for card in cards)
    return f"Which one do you mean: {joined(named, 'or')}?"


def _advice(inquiry: Inquiry, shown: list[Shown], turn: Turn) -> tuple[str, int]:
    """Each shelf's products are weighed against each other, and one card alone against the rest of its shelf."""
    said, start = [], 0
    about = inquiry.places[0] + 1 if len(inquiry.places) == 1 else None
    for shelf in turn.shelves:
        cards, start = shown[start : start + len(shelf.product_ids)], start + len(shelf.product_ids)
        if asked := [card for card in cards if card.number - 1 in inquiry.places]:
            rows = {card.number: card.row for card in (cards if len(asked) == 1 else asked)}
            said.append(advise(cards[0].index, turn.state.items[shelf.item], rows, inquiry, about))
    return "\n".join(text for text, _ in said), said[0][1] - 1


def _on_topic(cards: list[Shown], topic: str) -> str:
    said = list(filter(None, (on_topic(card.index, card.number, card.row, topic) for card in cards)))
    label = TOPIC_LABELS.get(topic, topic)
    if not said and len(cards) == 1:
        return f"The listing for #{cards[0].number} doesn't say anything about {label}."
    if not said:
        return f"None of those listings says anything about {label}."
    if len(said) > _MOST_QUOTED:
        return " ".join([*said[:_MOST_QUOTED], "Ask about any other by its number."])
    prices = [card.product.price for card in cards if card.product.price is not None]
    if topic == "price" and len(prices) == len(cards) > 1:
        return " ".join([*said, f"Together that is {money(sum(prices), cards[0].product.currency)}."])
    return " ".join(said + ["The rest don't say."] * (len(said) < len(cards)))


def _description(card: Shown) -> str:
    product = card.product
    text = shortened("; ".join(product.features) or " ".join(product.description), 240)
    title = shortened(product.title, 90) or "untitled"
    summary = f"#{card.number} is {title}: {price_label(product)}, {rating_label(product)}."
    return f"{summary} The listing says: “{text}”" if text else summary
