"""Answers a question about products on show from their listings, or says that the listing does not say."""

from dataclasses import dataclass, replace

from copilot.base.money import money
from copilot.base.text import joined, quoted, shortened
from copilot.dialogue.advice import advise
from copilot.dialogue.comparison import comparison_text, price_label, rating_label
from copilot.dialogue.extremes import extreme
from copilot.dialogue.figures import check, figure_label, stated_shares
from copilot.dialogue.knowledge import general_answer, general_remark
from copilot.dialogue.offers import item_showing
from copilot.dialogue.topics import TOPIC_LABELS, on_topic
from copilot.dialogue.verdicts import Verdict, nothing_definite, verdict_on
from copilot.index.catalog_index import Index
from copilot.memory.labels import want_label
from copilot.records.inquiry import Figure, Inquiry
from copilot.records.patch import Want
from copilot.records.product import Product
from copilot.records.turn import Turn
from copilot.search.variants import offered

_MOST_QUOTED = 3
_MOST_NAMED = 4


@dataclass(frozen=True)
class _Card:
    number: int
    row: int
    # As the item on whose shelf it stands sees the catalog.
    index: Index

    @property
    def product(self) -> Product:
        return self.index.product(self.row)


def answer(index: Index, inquiry: Inquiry, turn: Turn) -> tuple[str, int | None]:
    """The answer, and the place of the product that it is chiefly about."""
    if inquiry.form == "knowledge":
        return general_answer(inquiry), None
    ids = turn.product_ids
    shown = [
        _Card(place + 1, row, offered(index, item_showing(turn, ids[place])))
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


def _answer(inquiry: Inquiry, cards: list[_Card], whole: Inquiry) -> tuple[str, int]:
    first, rows = cards[0], {card.number: card.row for card in cards}
    if inquiry.form == "compare" and len(cards) > 1:
        return comparison_text(first.index, {card.number: card.product for card in cards}), first.number
    if not inquiry.asks_something:
        return " ".join(map(_description, cards[:_MOST_QUOTED])), first.number
    if inquiry.form == "which" and len(cards) > 1 and (found := extreme(first.index, rows, inquiry)):
        return found
    said, number = [_on_topic(cards, topic) for topic in inquiry.topics], first.number
    if len(cards) > _MOST_QUOTED and (inquiry.wants or inquiry.figures):
        text, number = _those_that_do(cards, inquiry)
        said.append(text)
    else:
        # An opening "Yes" would be read as answering everything that was asked.
        alone = len(cards) == 1 and not (inquiry.topics or whole.others)
        said += [_facts(card, inquiry, alone=alone) for card in cards]
    return " ".join(dict.fromkeys(filter(None, said))), number


def _which_one(cards: list[_Card]) -> str:
    if len(cards) > _MOST_NAMED:
        return f"That fits {joined(f'#{card.number}' for card in cards)}. Which one do you mean?"
    named = (f"#{card.number} ({shortened(card.product.title, 45)}, {price_label(card.product)})" for card in cards)
    return f"Which one do you mean: {joined(named, 'or')}?"


def _advice(inquiry: Inquiry, shown: list[_Card], turn: Turn) -> tuple[str, int]:
    """Each shelf's products are weighed against each other, and one card alone against the rest of its shelf."""
    said, start = [], 0
    about = inquiry.places[0] + 1 if len(inquiry.places) == 1 else None
    for shelf in turn.shelves:
        cards, start = shown[start : start + len(shelf.product_ids)], start + len(shelf.product_ids)
        if asked := [card for card in cards if card.number - 1 in inquiry.places]:
            rows = {card.number: card.row for card in (cards if len(asked) == 1 else asked)}
            said.append(advise(cards[0].index, turn.state.items[shelf.item], rows, inquiry, about))
    return "\n".join(text for text, _ in said), said[0][1] - 1


def _verdicts(card: _Card, inquiry: Inquiry) -> dict[Want | Figure, Verdict | None]:
    found: dict[Want | Figure, Verdict | None] = {
        each: check(card.number, card.product, each) for each in inquiry.figures
    }
    for want in inquiry.wants:
        found[want] = verdict = verdict_on(card.index, card.number, card.row, want)
        shares = stated_shares(card.product, want.value) if want.attribute == "material" else {}
        if verdict and verdict.holds and shares and max(shares) < 100:
            text = f"#{card.number} is {max(shares):g}% {want.value}: “{shares[max(shares)]}”."
            found[want] = replace(verdict, text=text, is_worded=True)
    return found


def _facts(card: _Card, inquiry: Inquiry, *, alone: bool) -> str:
    verdicts = _verdicts(card, inquiry)
    if not inquiry.yes_or_no:
        # Of "leather or suede?", the one that it is answers both.
        has = [want for want in inquiry.wants if (verdict := verdicts[want]) and verdict.holds]
        for want in inquiry.wants:
            if want not in has and want.attribute in {each.attribute for each in has} & {"material", "color", "style"}:
                del verdicts[want]
    known = {asked: verdict for asked, verdict in verdicts.items() if verdict}
    unknown = [_label(asked) for asked in verdicts if asked not in known]
    outcomes = {verdict.holds if verdict else None for verdict in verdicts.values()}
    # A plain word narrows the question ("pockets for a phone") in a way that the listing may not.
    settled = inquiry.yes_or_no and not any(want.attribute == "word" for want in inquiry.wants)
    if alone and settled and outcomes in ({True}, {False}) and not next(iter(known.values())).is_worded:
        said = ["Yes." if True in outcomes else "No.", *(verdict.text for verdict in known.values())]
    else:
        said = [
            _labelled(card, asked, verdict, settled, alone and len(verdicts) == 1) for asked, verdict in known.items()
        ]
    if unknown:
        said.append(nothing_definite(card.number, joined(unknown, "or")))
    if not known and any(want.attribute == "word" for want in inquiry.wants):
        said.append(general_remark(card.index, card.number, card.row, inquiry.qualities) or "")
    return " ".join(dict.fromkeys(filter(None, said)))


def _labelled(card: _Card, asked: Want | Figure, verdict: Verdict, settled: bool, alone: bool) -> str:
    """One of several answers says which question it answers."""
    if verdict.is_worded:
        return (
            verdict.text
            if alone
            else verdict.text.removeprefix("Yes, ").removeprefix("No, ").removeprefix("It seems not. ")
        )
    if verdict.holds is None or not settled:
        return verdict.text
    label = want_label(asked) if isinstance(asked, Want) else _claim(asked, card.index.currency)
    return f"{verdict.text[:-1]}, so {'yes' if verdict.holds else 'no'} to “{label}”."


def _label(asked: Want | Figure) -> str:
    if isinstance(asked, Figure):
        return figure_label(asked)
    return quoted([asked.said if asked.attribute == "feature" and asked.said else want_label(asked)])


def _claim(figure: Figure, currency: str) -> str:
    relation = "" if figure.relation == "exactly" or figure.subject in ("laptop", "tablet") else figure.relation
    if figure.unit == "price":
        return f"{relation} {money(figure.amount, currency)}".strip()
    return f"{relation} {figure.amount:g}{' ' * (figure.unit != '%')}{figure.unit} {figure.subject}".strip()


def _those_that_do(cards: list[_Card], inquiry: Inquiry) -> tuple[str, int]:
    def does(card: _Card, asked: Want | Figure, verdict: Verdict | None) -> bool:
        if verdict is None or verdict.holds is not None or isinstance(asked, Figure):
            return bool(verdict and verdict.holds)
        is_of_taste = asked.attribute not in ("material", "color")
        return is_of_taste and bool(card.index.facets.matches(asked)[card.row])

    verdicts = {card.number: _verdicts(card, inquiry) for card in cards}
    having = [card.number for card in cards if all(does(card, *pair) for pair in verdicts[card.number].items())]
    label = joined(
        [*map(want_label, inquiry.wants), *(_claim(each, cards[0].index.currency) for each in inquiry.figures)]
    )
    if not having:
        is_listed = any(figure.unit in ("price", "stars") for figure in inquiry.figures)
        return f"None of those {'is listed as' if is_listed else 'listings says'} “{label}”.", cards[0].number
    which = f"{joined(f'#{number}' for number in having)} {'match' if having[1:] else 'matches'} “{label}”."
    quote = next(verdict.text for verdict in verdicts[having[0]].values() if verdict)
    return " ".join([which, quote, *["The others don't say so."] * (len(having) < len(cards))]), having[0]


def _on_topic(cards: list[_Card], topic: str) -> str:
    said = list(filter(None, (on_topic(card.index, card.number, card.row, topic) for card in cards)))
    label = TOPIC_LABELS.get(topic, topic)
    if not said and len(cards) == 1:
        return f"The listing for #{cards[0].number} doesn't say anything about {label}."
    if not said:
        return f"None of those listings says anything about {label}."
    if len(said) > _MOST_QUOTED:
        return " ".join([*said[:_MOST_QUOTED], "Ask about any other by its number."])
    return " ".join(said + ["The rest don't say."] * (len(said) < len(cards)))


def _description(card: _Card) -> str:
    product = card.product
    text = shortened("; ".join(product.features) or " ".join(product.description), 240)
    title = shortened(product.title, 90) or "untitled"
    summary = f"#{card.number} is {title}: {price_label(product)}, {rating_label(product)}."
    return f"{summary} The listing says: “{text}”" if text else summary
