"""A question about products on show, or about materials in general."""

from dataclasses import dataclass
from typing import Literal

from copilot.records.patch import Want

# "value" is advice that weighs the price more. The last three are here for when the card has to be asked for.
Form = Literal["fact", "describe", "which", "compare", "advice", "value", "knowledge", "choose", "similar", "dismiss"]
Relation = Literal["under", "at most", "exactly", "at least", "over", "how much"]


@dataclass(frozen=True, slots=True)
class Figure:
    """A number to check against a listing: "under $40", "100% cotton", "a 15-inch laptop"."""

    # "price", "stars", "%" or a unit of measure.
    unit: str
    relation: Relation
    amount: float = 0.0
    # The material of a share, or what a measure is of.
    subject: str = ""


@dataclass(frozen=True, slots=True)
class Inquiry:
    # In the list, from 0.
    places: tuple[int, ...]
    form: Form
    topics: tuple[str, ...] = ()
    wants: tuple[Want, ...] = ()
    figures: tuple[Figure, ...] = ()
    # Those of general knowledge that it touches: rain, warmth.
    qualities: tuple[str, ...] = ()
    # False for "leather or suede?" and "warm enough?", which a quote informs and does not settle.
    yes_or_no: bool = True
    # -1 asks for the lesser ("cheaper"), 1 for the greater.
    leaning: int = 0
    # The places that one description fits, of which the shopper is asked to name one.
    candidates: tuple[int, ...] = ()
    # The same message's questions about other cards.
    others: tuple["Inquiry", ...] = ()

    @property
    def asks_something(self) -> bool:
        return bool(self.topics or self.wants or self.figures)
