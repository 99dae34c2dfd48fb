"""What the shelf draws of a turn: a row for each item on show, and a tab for each of the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from copilot import Product
from copilot.base.money import money
from copilot.dialogue.cards import Card, cards_for
from copilot.dialogue.offers import is_sold_out, price_varies
from copilot.index.catalog_index import Index
from copilot.memory.labels import Chip, chips, guesses, item_label, look_title, understood_in
from copilot.records.state import Item
from copilot.records.turn import Shelf, Turn


@dataclass(frozen=True)
class Row:
    shelf: Shelf
    item: Item
    # By the number that "#2" means.
    cards: dict[int, Card]

    @property
    def label(self) -> str:
        return item_label(self.item)

    @property
    def proposal(self) -> Card:
        return self.cards[min(self.cards)]


@dataclass(frozen=True)
class Tab:
    place: int
    label: str
    is_on_show: bool


@dataclass(frozen=True)
class Bill:
    amount: float
    label: str
    # How many products are left out of it for showing no price: they have none, or are sold out.
    unpriced: int


def rows_of(index: Index, turn: Turn) -> list[Row]:
    numbered = list(enumerate(cards_for(index, turn), 1))
    return [
        Row(
            shelf,
            turn.state.items[shelf.item],
            {n: card for n, card in numbered if card.product.id in shelf.product_ids},
        )
        for shelf in turn.shelves or [Shelf(turn.state.focus, ())]
    ]


def tabs_of(turn: Turn) -> list[Tab]:
    """An outfit is one tab, as its pieces are only shown together. With nothing to go back to, there are none."""
    state, on_show = turn.state, {shelf.item for shelf in turn.shelves}
    labels = {place: item_label(item) for place, item in enumerate(state.items) if item.values("kind", firm=True)}
    tabs = [Tab(place, label, place in on_show) for place, label in labels.items()]
    if (look := state.look) and (look.outfit or state.total) and (pieces := labels.keys() & look.places):
        tabs = [tab for tab in tabs if tab.place not in pieces] + [Tab(min(pieces), look_title(look), turn.is_outfit)]
    return [] if all(tab.is_on_show for tab in tabs) else sorted(tabs, key=lambda tab: tab.place)


def item_chips(turn: Turn, place: int) -> dict[str, Chip]:
    """By the name that a click sends, since two items may have the same chip."""
    item = turn.state.items[place]
    return {
        f"{place}:{chip.label}": replace(chip, patch=replace(chip.patch, goes_to=place))
        for chip in (*chips(item), *guesses(item))
    }


def piece_chips(turn: Turn, place: int) -> dict[str, Chip]:
    """On the board, a piece's heading and reason stand for its kind and for what the copilot guessed."""
    guessed = [chip.label for chip in guesses(turn.state.items[place])]
    named = item_chips(turn, place).items()
    return {name: chip for name, chip in named if chip.attribute != "kind" and chip.label not in guessed}


def total_chips(turn: Turn) -> dict[str, Chip]:
    return {chip.attribute: chip for chip in understood_in(turn) if chip.attribute == "total"}


def bill_for(products: Sequence[Product]) -> Bill | None:
    prices = [product.price for product in products if product.price is not None and not is_sold_out(product)]
    if not prices:
        return None
    amount = round(sum(prices), 2)
    label = "from " * any(map(price_varies, products)) + money(amount, products[0].currency)
    return Bill(amount, label, len(products) - len(prices))
