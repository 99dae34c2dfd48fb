"""What the copilot says and asks of an outfit, or of ideas for a need."""

import math

from copilot.base.money import money
from copilot.base.text import joined
from copilot.dialogue.questions import Question
from copilot.index.catalog_index import Index
from copilot.lexicon.styling import guess, singular, situations
from copilot.memory.labels import item_label
from copilot.records.patch import Look, Patch, Want
from copilot.records.product import Product
from copilot.records.state import Item
from copilot.records.turn import Choice, Turn

_WEARERS = ("women", "men", "girls", "boys")


def question_for(index: Index, turn: Turn, look: Look) -> Question:
    items = {shelf.item: turn.state.items[shelf.item] for shelf in turn.shelves if shelf.product_ids}
    if not items or not look.is_proposed:
        return Question(None)
    implied = look.product or (look.situation in situations() and situations()[look.situation].wearer)
    if not implied and not any(
        item.values("audience", firm=True) or "audience" in item.settled for item in items.values()
    ):
        answers = [
            Choice(name.capitalize(), Patch(replace=(Want("audience", name),), look=look))
            for name in _WEARERS
            if index.facets.matches(guess(name)).any()
        ]
        guessed = {name for item in items.values() for name in item.values("audience")}
        assumed = f"I've picked for {guessed.pop()}. " if turn.is_outfit and len(guessed) == 1 else ""
        shrug = Choice("No preference", Patch(no_preference=("audience",), look=look))
        return Question("audience", answers=(*answers, shrug), text=f"{assumed}Who is it for?")
    if turn.is_outfit:
        return Question(None)
    if any("kind" in item.settled for item in items.values()):
        return Question("other", text="Tell me what matters to you, and I'll narrow it down.")
    answers = [Choice(item_label(item), Patch(goes_to=place)) for place, item in items.items()]
    shrug = Choice("No preference", Patch(no_preference=("kind",), look=look))
    return Question("kind", answers=(*answers, shrug), text="Which shall we look at more closely?")


def ideas_reply(turn: Turn, look: Look, before: Turn) -> str:
    items = [turn.state.items[shelf.item] for shelf in turn.shelves if shelf.product_ids]
    if not items:
        return "I have nothing for that within your limits."
    if before.look and before.look.is_for_the_same(look) and not turn.patch.opens:
        return f"Here are the {joined(item_label(item).lower() for item in items)} now."
    if look.situation not in situations():
        return f"{items[0].reason.rstrip('.')}, I'd look at {joined(item_label(item).lower() for item in items)}."
    reasons = (f"{item_label(item)}: {item.reason[0].lower()}{item.reason[1:]}" for item in items if item.reason)
    about = situations()[look.situation].about
    return " ".join([f"{'As' if 'gift' in about else 'For'} {about}, I'd look at these.", *reasons])


def outfit_reply(turn: Turn, look: Look, proposed: dict[int, Product], cost: float | None, before: Turn) -> str:
    """`proposed` has each piece's product, by its place."""
    state, currency = turn.state, next(iter(proposed.values())).currency

    def named(places: list[int]) -> str:
        prices = (proposed[place].price for place in places)
        tags = (f" ({money(price, currency)})" if price else "" for price in prices)
        return joined(f"the {piece_name(state.items[place])}{tag}" for place, tag in zip(places, tags, strict=True))

    earlier = {name for shelf in before.shelves for name in shelf.product_ids[:1]}
    new = [place for place, product in proposed.items() if product.id not in earlier]
    if before.is_outfit and before.look and before.look.is_for_the_same(look) and len(new) < len(proposed):
        left = [place for place in before.look.places if place not in look.places]
        gone = joined(f"the {piece_name(before.state.items[place])}" for place in left)
        opening = (
            f"New: {named(new)}. The rest stays."
            if new
            else f"I've taken out {gone}."
            if gone
            else "The outfit stays as it is."
        )
    else:
        about = f" for {situations()[look.situation].about}" if look.situation in situations() else ""
        opening = f"Here's {'an outfit' if look.outfit else 'what I would pick'}{about}: {named(list(proposed))}."
    if cost is None:
        return f"{opening} Not every piece lists a price, so I can't add it up."
    within = f"of your {money(state.total, currency)}" if state.total else "in all"
    return f"{opening} That comes to {money(cost, currency)} {within}."


def pairing_remarks(item: Item) -> list[str]:
    """Of one item that is to go with another thing."""
    colors = [want.value for want in item.wants if want.attribute == "color" and want.guessed][:3]
    dressy = "dressy " * (item.formality >= 4)
    remark = f"{item.reason.rstrip('.')}, I've put {dressy}ones{' in ' * bool(colors)}{joined(colors, 'or')} first."
    return [remark] * bool(dressy or colors)


def gaps(turn: Turn, lacking: list[int], left_out: tuple[int, ...]) -> str:
    items = turn.state.items
    sentences = [
        f"I left out {joined(f'the {piece_name(items[place])}' for place in left_out)} to keep to it." * bool(left_out),
        f"I have no {joined((item_label(items[place]).lower() for place in lacking), 'or')} that would do."
        * bool(lacking),
        f"I had to set aside {joined(dict.fromkeys(turn.relaxed))}." * bool(turn.relaxed),
    ]
    return " ".join(filter(None, sentences))


def over_the_total(turn: Turn, look: Look, cheapest: float, currency: str) -> tuple[str, Choice]:
    """What to say when nothing fits, and the button that would mend it."""
    enough, what = float(math.ceil(cheapest)), "complete outfit" if look.outfit else "set"
    message = (
        f"Nothing fits within {money(turn.state.total or 0, currency)}. "
        f"The cheapest {what} I can put together costs {money(cheapest, currency)}."
    )
    return message, Choice(f"Raise the total to {money(enough, currency)}", Patch(total=enough))


def no_swap(item: Item, total: float | None, currency: str) -> str:
    within = f" within {money(total, currency)}" if total else ""
    return f"I have no other {piece_name(item)} for this outfit{within}, so it stays as it was."


def piece_name(item: Item) -> str:
    return joined(map(singular, item.values("kind", firm=True)), "or") or "piece"
