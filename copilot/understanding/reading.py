"""What the understanding step is given, and what it makes of a message."""

from dataclasses import dataclass, field
from typing import Literal

from copilot.records.patch import Patch, Topic, Want
from copilot.records.state import State

# Messages that call for an answer and no search.
Aside = Literal[
    "greeting", "thanks", "goodbye", "help", "service", "which", "inquiry", "range", "recap", "unanswerable",
    "no_product", "unreadable", "not_carried", "too_long",
]  # fmt: skip
Form = Literal["fact", "compare", "which", "describe"]
_BARE_ANSWER_WORDS = 3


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
    # What has been said since the last search, latest first, for "and the third?".
    since_search: tuple[str, ...] = ()

    def expects(self, topic: Topic, text: str) -> bool:
        """A question that only suggested the topic has been answered on it if the reply is a bare one."""
        return topic == self.asked or (topic in self.topics and len(text.split()) <= _BARE_ANSWER_WORDS)


@dataclass(frozen=True)
class Inquiry:
    """A question about products on show, by their places in the list from 0."""

    places: tuple[int, ...]
    form: Form
    topics: tuple[str, ...] = ()
    wants: tuple[Want, ...] = ()
    # False for "leather or suede?" and "warm enough?", which a quote informs and does not settle.
    yes_or_no: bool = True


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
    # The rules found little to hold on to, so a model may do better.
    unsure: bool = False
