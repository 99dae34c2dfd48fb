"""What a turn leaves behind: the Turn that is saved, and the Reply that the caller gets."""

from dataclasses import dataclass, field

import numpy as np

from copilot.records.patch import Patch, Topic
from copilot.records.product import Product
from copilot.records.state import State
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
class Turn:
    """Plain data that holds all a chat needs to be redrawn and continued."""

    said: str
    message: str
    state: State = field(default_factory=State)
    product_ids: tuple[str, ...] = ()
    asked: Topic | None = None
    # Answers to the question, "No preference" last.
    answers: tuple[Choice, ...] = ()
    # Offered when nothing matches everything.
    loosenings: tuple[Choice, ...] = ()
    # Products that match every constraint still in force.
    match_count: int = 0
    # The first product is clearly ahead.
    top_pick: bool = False
    moved_by_profile: tuple[str, ...] = ()
    # False where the list was left as it stood: thanks, a question about a product, an undo.
    searched: bool = True
    usage: Usage = field(default_factory=Usage)
    trace: Trace = field(default_factory=Trace)

    @property
    def ask_attribute(self) -> str | None:
        return ASK_ATTRIBUTES[self.asked] if self.asked else None

    @property
    def topics(self) -> tuple[Topic, ...]:
        """What the question covers. An open one also suggests a particular topic."""
        return self.answers[-1].patch.no_preference if self.answers else (self.asked,) if self.asked else ()


@dataclass(frozen=True, slots=True, eq=False)
class Funnel:
    """Where every product of the catalog stood in one search, by row. Too large to save."""

    # Each filter's name in plain words, and for every row whether it passed.
    filters: dict[str, np.ndarray]
    # The rows that each route found, best first.
    routes: dict[str, np.ndarray]
    # The reranked pool, best first.
    ranked: np.ndarray
    # Rows held back because they had been shown before.
    held_back: np.ndarray


@dataclass(frozen=True, slots=True, eq=False)
class Reply:
    turn: Turn
    products: tuple[Product, ...]
    # None where the turn made no search.
    funnel: Funnel | None = None

    @property
    def message(self) -> str:
        return self.turn.message

    @property
    def ask_attribute(self) -> str | None:
        return self.turn.ask_attribute

    @property
    def usage(self) -> Usage:
        return self.turn.usage
