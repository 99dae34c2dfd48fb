"""What the caller gets from a turn."""

from dataclasses import dataclass

from copilot.memory.labels import Chip, item_label, understood_in
from copilot.records.candidates import Candidates
from copilot.records.product import Product
from copilot.records.turn import Turn, Usage


@dataclass(frozen=True, slots=True)
class Group:
    """One item that a reply shows."""

    label: str
    # The one proposed comes first.
    products: tuple[Product, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Reply:
    turn: Turn
    products: tuple[Product, ...]
    # Those of the item in focus, best first; None where the turn made no search. Too large to save.
    candidates: Candidates | None = None

    @property
    def message(self) -> str:
        return self.turn.message

    @property
    def ask_attribute(self) -> str | None:
        return self.turn.ask_attribute

    @property
    def usage(self) -> Usage:
        return self.turn.usage

    @property
    def understood(self) -> tuple[Chip, ...]:
        return understood_in(self.turn)

    @property
    def groups(self) -> tuple[Group, ...]:
        by_id, items = {product.id: product for product in self.products}, self.turn.state.items
        return tuple(
            Group(item_label(items[shelf.item]), tuple(by_id[name] for name in shelf.product_ids if name in by_id))
            for shelf in self.turn.shelves
        )
