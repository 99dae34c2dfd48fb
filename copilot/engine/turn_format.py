"""The stored turn, which chats and runs share. It is spelled out here so that it stays put when a class changes.

No field has a default, so an unknown or missing one is an error. When a class's field is renamed, its old name stays
here as the field's alias. To change what is stored, raise FORMAT and add a step to `upgrades.py`.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, model_validator

from copilot.records.inquiry import Figure, Form, Inquiry, Relation
from copilot.records.patch import Attribute, Budget, Command, Intent, Look, Patch, Sort, Topic, Want
from copilot.records.span import Role, Span
from copilot.records.state import Item, State
from copilot.records.trace import Route, Scored, Stage, Trace
from copilot.records.turn import Choice, Shelf, Turn, Usage

FORMAT = 2


class Stored(BaseModel):
    """The stored form of one class."""

    model_config = ConfigDict(extra="forbid", defer_build=True, serialize_by_alias=True)
    record: ClassVar[Callable[..., Any]]

    @classmethod
    def of(cls, value: object) -> Self:
        return cls.model_validate(value, from_attributes=True, by_alias=False, by_name=True)

    def live(self) -> Any:
        return type(self).record(**{name: _live(value) for name, value in self})


def _live(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_live, value))
    return value.live() if isinstance(value, Stored) else value


class StoredWant(Stored):
    record = Want
    attribute: Attribute
    value: str
    soft: bool
    said: str
    must: bool
    guessed: bool


class StoredBudget(Stored):
    record = Budget
    low: float | None
    high: float | None
    around: float | None


class StoredLook(Stored):
    record = Look
    situation: str
    outfit: bool
    product: str | None
    owned: tuple[StoredWant, ...]
    places: tuple[int, ...]


class StoredPatch(Stored):
    record = Patch
    add: tuple[StoredWant, ...]
    replace: tuple[StoredWant, ...]
    remove: tuple[StoredWant, ...]
    exclude: tuple[StoredWant, ...]
    budget: StoredBudget | None
    clear: tuple[Attribute, ...]
    no_preference: tuple[Topic, ...]
    command: Command | None
    sort: Sort | None
    intent: Intent | None
    like: str | None
    pin: str | None
    dismiss: tuple[str, ...]
    correction: bool
    retract: bool
    least_rating: float | None
    opens: bool
    goes_to: int | None
    reason: str
    choose: str | None
    others: tuple["StoredPatch", ...]
    total: float | None
    look: StoredLook | None
    formality: int | None


class StoredItem(Stored):
    record = Item
    wants: tuple[StoredWant, ...]
    exclusions: tuple[StoredWant, ...]
    budget: StoredBudget
    withdrawn: tuple[StoredWant, ...]
    settled: tuple[Topic, ...]
    intent: Intent
    sort: Sort
    like: str | None
    pin: str | None
    dismissed: tuple[str, ...]
    least_rating: float | None
    chosen: str | None
    reason: str
    currency: str
    formality: int


class StoredState(Stored):
    record = State
    items: tuple[StoredItem, ...]
    focus: int
    shared: tuple[StoredWant, ...]
    total: float | None
    look: StoredLook | None


class StoredShelf(Stored):
    record = Shelf
    item: int
    product_ids: tuple[str, ...]
    match_count: int
    relaxed: tuple[str, ...]
    near_misses: int


class StoredFigure(Stored):
    record = Figure
    unit: str
    relation: Relation
    amount: float
    subject: str


class StoredInquiry(Stored):
    record = Inquiry
    places: tuple[int, ...]
    form: Form
    topics: tuple[str, ...]
    wants: tuple[StoredWant, ...]
    figures: tuple[StoredFigure, ...]
    qualities: tuple[str, ...]
    yes_or_no: bool
    leaning: int
    candidates: tuple[int, ...]
    others: tuple["StoredInquiry", ...]


class StoredChoice(Stored):
    record = Choice
    label: str
    patch: StoredPatch
    count: int | None


class StoredUsage(Stored):
    record = Usage
    prompt_tokens: int
    completion_tokens: int


class StoredStage(Stored):
    record = Stage
    name: str
    survivors: int


class StoredRoute(Stored):
    record = Route
    name: str
    query: str
    weight: float
    found: int


class StoredScore(Stored):
    record = Scored
    product_id: str
    title: str
    parts: dict[str, float]


class StoredSpan(Stored):
    record = Span
    start: int
    end: int
    attribute: str
    value: str
    role: Role
    item: int
    confidence: float


class StoredTrace(Stored):
    record = Trace
    understood_by: str
    corrections: tuple[tuple[str, str], ...]
    stages: tuple[StoredStage, ...]
    routes: tuple[StoredRoute, ...]
    keyword_engine: str
    top: tuple[StoredScore, ...]
    question_values: dict[str, float]
    notes: tuple[str, ...]
    spans: tuple[StoredSpan, ...]
    acts: dict[str, float]
    milliseconds: dict[str, float]


class StoredTurn(Stored):
    record = Turn
    said: str
    clicked: bool
    patch: StoredPatch
    state: StoredState
    shelves: tuple[StoredShelf, ...]
    focus: str | None
    inquiry: StoredInquiry | None
    asked: Topic | None
    answers: tuple[StoredChoice, ...]
    loosenings: tuple[StoredChoice, ...]
    message: str
    top_pick: bool
    moved_by_profile: tuple[str, ...]
    searched: bool
    usage: StoredUsage
    trace: StoredTrace

    @model_validator(mode="after")
    def _refers_to_its_items(self) -> Self:
        pieces = self.state.look.places if self.state.look else ()
        places = (self.state.focus, *pieces, *(shelf.item for shelf in self.shelves))
        if not all(0 <= place < len(self.state.items) for place in places):
            raise ValueError("It refers to an item that it does not have.")
        return self
