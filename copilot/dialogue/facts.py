"""Words the verdicts on what was asked of a card, or of many."""

from dataclasses import dataclass, replace

from copilot.base.money import money
from copilot.base.text import joined, quoted
from copilot.dialogue.figures import check, figure_label, stated_shares
from copilot.dialogue.knowledge import general_remark
from copilot.dialogue.topics import on_topic
from copilot.dialogue.verdicts import Verdict, nothing_definite, verdict_on
from copilot.index.catalog_index import Index
from copilot.lexicon import advice
from copilot.memory.labels import want_label
from copilot.records.inquiry import Figure, Inquiry
from copilot.records.patch import Want
from copilot.records.product import Product


@dataclass(frozen=True)
class Shown:
    number: int
    row: int
    # As the item on whose shelf it stands sees the catalog.
    index: Index

    @property
    def product(self) -> Product:
        return self.index.product(self.row)


def _verdicts(card: Shown, inquiry: Inquiry) -> dict[Want | Figure, Verdict | None]:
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


def facts(card: Shown, inquiry: Inquiry, *, alone: bool) -> str:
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
    if not known:
        asked = {want.value for want in inquiry.wants}
        topics = (topic for topic, covered in advice.topic_phrases("covers").items() if asked.intersection(covered))
        said += [on_topic(card.index, card.number, card.row, topic) or "" for topic in topics]
    if not known and any(want.attribute == "word" for want in inquiry.wants):
        said.append(general_remark(card.index, card.number, card.row, inquiry.qualities) or "")
    return " ".join(dict.fromkeys(filter(None, said)))


def _labelled(card: Shown, asked: Want | Figure, verdict: Verdict, settled: bool, alone: bool) -> str:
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


def those_that_do(cards: list[Shown], inquiry: Inquiry) -> tuple[str, int]:
    def does(card: Shown, asked: Want | Figure, verdict: Verdict | None) -> bool:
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
