"""What a click asks for. It names a button of the turn on show: the patch itself never comes from the browser."""

from dataclasses import replace

from copilot import Copilot
from copilot.base.text import shortened
from copilot.memory.labels import flipped, item_label
from copilot.records.patch import Patch
from copilot.records.turn import Choice, Turn
from copilot.styling import clicks
from copilot.ui.chat.rows import item_chips, tabs_of, total_chips

_TITLE_CHARACTERS = 48


def pressed(copilot: Copilot, turn: Turn, verb: str, value: str) -> Choice | None:
    match verb:
        case "undo":
            return Choice("Undo", Patch(command="undo"))
        case "more":
            return Choice("Show more", Patch(command="more"))
        case "answer":
            return next((choice for choice in (*turn.answers, *turn.loosenings) if choice.label == value), None)
        case "remove" | "flip":
            return _on_chip(turn, verb, value)
        case "go" | "open":
            return _on_item(turn, verb, value)
        case "complete" if (product := copilot.product(value)) and clicks.can_complete(copilot.index, value):
            name = shortened(product.title, _TITLE_CHARACTERS)
            return Choice(f"Complete the look: {name}", clicks.complete_the_look(value))
    return _on_card(copilot, turn, verb, value)


def aimed(choice: Choice, turn: Turn) -> Choice:
    """A patch for the item in focus does not name it, which would count as coming back to it."""
    stays = choice.patch.goes_to == turn.state.focus and len(turn.shelves) == 1
    return replace(choice, patch=replace(choice.patch, goes_to=None)) if stays else choice


def _on_chip(turn: Turn, verb: str, name: str) -> Choice | None:
    named = total_chips(turn)
    for number in range(len(turn.state.items)):
        named |= item_chips(turn, number)
    if not (chip := named.get(name)):
        return None
    place = chip.patch.goes_to
    whose = f" ({item_label(turn.state.items[place]).lower()})" if turn.shelves[1:] and place is not None else ""
    if verb == "remove":
        return Choice(f"Remove: {chip.label}{whose}", chip.patch)
    patch = flipped(chip)
    return Choice(f"{'Want' if chip.excluded else 'Avoid'}: {chip.value}{whose}", patch) if patch else None


def _on_item(turn: Turn, verb: str, place: str) -> Choice | None:
    if verb == "go":
        names = {tab.place: f"Back to: {tab.label}" for tab in tabs_of(turn)}
    else:
        names = {shelf.item: f"See all: {item_label(turn.state.items[shelf.item])}" for shelf in turn.shelves}
    return next((Choice(name, Patch(goes_to=number)) for number, name in names.items() if str(number) == place), None)


def _on_card(copilot: Copilot, turn: Turn, verb: str, product_id: str) -> Choice | None:
    shelf = next((shelf for shelf in turn.shelves if product_id in shelf.product_ids), None)
    if not shelf or not (product := copilot.product(product_id)):
        return None
    name = f"#{turn.product_ids.index(product_id) + 1}, {shortened(product.title, _TITLE_CHARACTERS)}"
    choices = {
        "like": Choice(f"More like {name}", Patch(goes_to=shelf.item, like=product_id)),
        "dismiss": Choice(f"Not {name}", Patch(goes_to=shelf.item, dismiss=(product_id,))),
        "swap": Choice(f"Swap {name}", clicks.swap(shelf)),
        "wear": Choice(f"Use {name}", clicks.wear(shelf, product_id)),
        "leave-out": Choice(f"Leave out {name}", clicks.leave_out(shelf)),
    }
    return choices.get(verb)
