"""All that differs between a person's chat and the challenge's agent, and the chat's side of it."""

import re
from typing import Protocol

import numpy as np

from copilot.index.catalog_index import Index
from copilot.memory import history
from copilot.memory.conversation import Conversation
from copilot.memory.reducer import is_shrug
from copilot.records.candidates import Candidates
from copilot.records.patch import Patch, Topic
from copilot.records.state import Item
from copilot.records.turn import Turn
from copilot.search.filters import Filtered
from copilot.search.guidance import Guidance
from copilot.search.query import messages_behind
from copilot.settings import LIST_LENGTH
from copilot.understanding.reading import Reading

KEPT_AFTER_SHRUG = 2
_GIFT = re.compile(
    r"\b(?:gifts?|(?<!at )presents?|(?:her|his|their|\w+['’]s)(?: \d+\w*)? (?:birthday|bday|anniversary))\b"
)


class Policy(Protocol):
    """Made anew for each turn."""

    may_ask: bool
    offers_loosenings: bool
    # It uses the encoder only on a catalog that has been embedded.
    needs_embeddings: bool
    buys_a_gift: bool

    def heed(self, reading: Reading) -> Reading:
        """What to act on, of what the message was read as."""

    def guide(self, patch: Patch, item: Item, filtered: Filtered) -> Guidance: ...

    def own_question(self, item: Item, ranked: Candidates) -> tuple[Topic, dict[str, float]] | None:
        """A topic and the value of each, if the policy knows better than to ask what a good assistant would."""

    def answered(self, patch: Patch, asked: list[Turn]) -> list[Turn]:
        """Of the turns that asked something in this search, those that have had their answer."""

    def settle_topic(self, best: Topic | None, asked: list[Topic], *, is_settled: bool) -> Topic | None: ...

    def list_length(self, ranked: Candidates, topic: Topic | None) -> int: ...


class ChatPolicy:
    offers_loosenings = True
    needs_embeddings = False

    def __init__(self, index: Index, chat: Conversation, said: str) -> None:
        self._index, self._chat, self._said = index, chat, said
        self.may_ask = chat.settings.questions
        self.buys_a_gift = any(_GIFT.search(text.lower()) for text in (said, *(turn.said for turn in chat.turns[-2:])))

    def heed(self, reading: Reading) -> Reading:
        return reading

    def guide(self, patch: Patch, item: Item, filtered: Filtered) -> Guidance:
        index, chat = self._index, self._chat
        available = np.ones(len(index), bool)
        shrug = is_shrug(patch, chat.latest.item, item) and not patch.others
        if shrug or patch.command in ("more", "reject"):
            available[index.rows_of(history.seen_in_this_search(chat.searches))] = False
        ran_out = patch.command == "more" and item == chat.latest.item and not (filtered.matching & available).any()
        if shrug:
            available[index.rows_of(chat.latest.product_ids[:KEPT_AFTER_SHRUG])] = True
            available |= np.count_nonzero(filtered.survivors & available) < LIST_LENGTH
        if item.like:
            available[index.rows_of([item.like])] = False
        messages = messages_behind(item, [*chat.searches, Turn(self._said, "", patch=patch)])
        keeps = index.rows_of(chat.latest.product_ids) if ran_out and chat.latest.product_ids else None
        return Guidance(available, messages, keeps=keeps)

    def own_question(self, item: Item, ranked: Candidates) -> None:
        return None

    def answered(self, patch: Patch, asked: list[Turn]) -> list[Turn]:
        # A change of profile answers nothing, so the question stands.
        return asked[:-1] if patch == Patch() else asked

    def settle_topic(self, best: Topic | None, asked: list[Topic], *, is_settled: bool) -> Topic | None:
        return None if is_settled else best

    def list_length(self, ranked: Candidates, topic: Topic | None) -> int:
        return LIST_LENGTH
