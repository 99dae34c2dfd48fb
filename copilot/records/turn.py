"""What a turn leaves behind."""

from dataclasses import dataclass, field

from copilot.records.inquiry import Inquiry
from copilot.records.patch import Look, Patch, Topic
from copilot.records.state import Item, State
from copilot.records.trace import Trace

# The challenge's name for each topic of a question.
ASK_ATTRIBUTES: dict[Topic, str] = {
    "kind": "category",
    "audience": "category",
    "material": "material",
    "color": "color",
    "size": "size",
    "style": "style",
    "brand": "brand",
    "budget": "budget",
    "feature": "feature",
    "use": "use_case",
    "other": "other",
}


@dataclass(frozen=True, slots=True)
class Usage:
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.prompt_tokens + other.prompt_tokens, self.completion_tokens + other.completion_tokens)


@dataclass(frozen=True, slots=True)
class Choice:
    """A button. `Chat.apply(choice.patch, choice.label)` presses it."""

    label: str
    patch: Patch
    # For an answer, the products that match it; for a loosening, how many more it brings.
    count: int | None = None


@dataclass(frozen=True, slots=True)
class Shelf:
    """What is on show for one item."""

    # Its place among the state's items.
    item: int
    product_ids: tuple[str, ...]
    # Products that match every constraint still in force.
    match_count: int = 0
    # The constraints set aside because nothing matched them all, as the shopper sees them.
    relaxed: tuple[str, ...] = ()
    # How many of the products, at the end, are near misses.
    near_misses: int = 0


@dataclass(frozen=True, slots=True)
class Turn:
    """Plain data that holds all a chat needs to be redrawn and continued."""

    said: str
    message: str
    # `said` is the label of a button.
    clicked: bool = False
    patch: Patch = field(default_factory=Patch)
    state: State = field(default_factory=State)
    shelves: tuple[Shelf, ...] = ()
    # The id of the product last spoken of, which is what "it" means.
    focus: str | None = None
    # What the shopper asked about the products, which a follow-up asks again.
    inquiry: Inquiry | None = None
    asked: Topic | None = None
    # Answers to the question, "No preference" last.
    answers: tuple[Choice, ...] = ()
    # Offered when nothing matches everything.
    loosenings: tuple[Choice, ...] = ()
    # The first product is clearly ahead.
    top_pick: bool = False
    moved_by_profile: tuple[str, ...] = ()
    # False where the list was left as it stood: thanks, a question about a product, an undo.
    searched: bool = True
    usage: Usage = field(default_factory=Usage)
    trace: Trace = field(default_factory=Trace)

    @property
    def item(self) -> Item:
        return self.state.item

    @property
    def look(self) -> Look | None:
        """The state's look, if it is on show as a whole."""
        look = self.state.look
        if look and self.shelves and all(shelf.item in look.places for shelf in self.shelves):
            return look if look.outfit or self.state.total or self.shelves[1:] or not look.places[1:] else None
        return None

    @property
    def is_outfit(self) -> bool:
        """The first products of its shelves are bought together."""
        return self.look is not None and (self.look.outfit or self.state.total is not None)

    @property
    def product_ids(self) -> tuple[str, ...]:
        """In the order that "#2" counts."""
        return tuple(name for shelf in self.shelves for name in shelf.product_ids)

    @property
    def match_count(self) -> int:
        return sum(shelf.match_count for shelf in self.shelves)

    @property
    def relaxed(self) -> tuple[str, ...]:
        return tuple(label for shelf in self.shelves for label in shelf.relaxed)

    @property
    def ask_attribute(self) -> str | None:
        return ASK_ATTRIBUTES[self.asked] if self.asked else None

    @property
    def topics(self) -> tuple[Topic, ...]:
        """What the question covers. An open one also suggests a particular topic."""
        return self.answers[-1].patch.no_preference if self.answers else (self.asked,) if self.asked else ()
