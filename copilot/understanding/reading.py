"""What the understanding step is given, and what it makes of a message."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from copilot.index.catalog_index import Index
from copilot.memory.conversation import Conversation
from copilot.records.inquiry import Inquiry
from copilot.records.patch import Look, Patch, Topic, Want
from copilot.records.span import Span
from copilot.records.state import Item, State
from copilot.records.turn import Turn

# Messages that call for an answer and no search.
Aside = Literal[
    "greeting", "thanks", "goodbye", "help", "service", "which", "inquiry", "range", "recap", "unanswerable",
    "no_product", "unreadable", "not_carried", "too_long", "chat", "choice", "no_such_card",
]  # fmt: skip
_BARE_ANSWER_WORDS = 3
_STORY_TURNS, _STORY_CHARACTERS = 3, 400


@dataclass(frozen=True)
class Context:
    state: State = field(default_factory=State)
    asked: Topic | None = None
    # With an open question, also the particular topic that it suggested.
    topics: tuple[Topic, ...] = ()
    # Rows of the products on show, in order.
    shown: tuple[int, ...] = ()
    # What the previous search added, for "scratch that".
    latest: tuple[Want, ...] = ()
    # What "yes" would agree to.
    proposal: Patch | None = None
    # The place in the list of the product last spoken of, which is what "it" means.
    focus: int = 0
    # The last question about this list, for "and the third?".
    inquiry: Inquiry | None = None
    # The places of the items on show.
    on_show: tuple[int, ...] = ()
    # The look on show, as in a Turn, and the ids on each item's shelf.
    look: Look | None = None
    is_outfit: bool = False
    shelves: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # The last search was for one of its pieces.
    piece_named: bool = False
    # What has been told so far of a need for which no product was named.
    story: str = ""

    @property
    def item(self) -> Item:
        return self.state.item

    @property
    def look_places(self) -> tuple[int, ...]:
        return self.look.places if self.look else ()

    @property
    def other_items(self) -> dict[int, Item]:
        return {place: item for place, item in enumerate(self.state.items) if place != self.state.focus}

    def expects(self, topic: Topic, text: str) -> bool:
        """A question that only suggested the topic has been answered on it if the reply is a bare one."""
        return topic == self.asked or (topic in self.topics and len(text.split()) <= _BARE_ANSWER_WORDS)


@dataclass(frozen=True)
class Reading:
    patch: Patch = field(default_factory=Patch)
    aside: Aside | None = None
    # The goods that the shop does not carry, or the attribute whose range is asked for.
    subject: str = ""
    # Sentences on any part of the message that the patch does not honour.
    remarks: tuple[str, ...] = ()
    inquiry: Inquiry | None = None
    corrections: tuple[tuple[str, str], ...] = ()
    spans: tuple[Span, ...] = ()
    acts: dict[str, float] = field(default_factory=dict)
    # A term that may as well have been wanted as ruled out.
    doubt: Want | None = None
    # The model's confidence is low, so an LLM may do better.
    unsure: bool = False
    # Where it concerns a look: the reading for one item alone.
    without_look: "Reading | None" = None


def context_of(chat: Conversation, index: Index) -> Context:
    latest = chat.latest
    last = chat.turns[-1] if chat.turns else latest
    # "Yes" is clear only where one thing was offered: the sole answer, or a loosening when nothing was shown.
    offered = last.loosenings if not last.product_ids else last.answers if len(last.answers) == 2 else ()
    asides = takewhile(lambda turn: not turn.searched, reversed(chat.turns))
    return Context(
        state=last.state,
        asked=last.asked,
        topics=last.topics,
        shown=tuple(index.rows_of(latest.product_ids).tolist()),
        latest=(*latest.patch.add, *latest.patch.replace),
        proposal=offered[0].patch if offered else None,
        focus=latest.product_ids.index(last.focus) if last.focus in latest.product_ids else 0,
        on_show=tuple(shelf.item for shelf in latest.shelves),
        look=latest.look,
        is_outfit=latest.is_outfit,
        shelves={shelf.item: shelf.product_ids for shelf in latest.shelves},
        piece_named=latest.patch.goes_to is not None and not latest.patch.others,
        story=_story(chat),
        inquiry=next((turn.inquiry for turn in asides if turn.inquiry and turn.inquiry.form != "knowledge"), None),
    )


def _story(chat: Conversation) -> str:
    def is_of_a_need(turn: Turn) -> bool:
        has_ideas = turn.look is not None and bool(turn.look.situation)
        return has_ideas or not (turn.item.values("kind", firm=True) or turn.patch.command == "start_over")

    told = takewhile(is_of_a_need, reversed(chat.turns[-_STORY_TURNS:]))
    return " ".join(reversed([turn.said for turn in told if not turn.clicked]))[-_STORY_CHARACTERS:]
