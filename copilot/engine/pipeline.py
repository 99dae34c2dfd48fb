"""One turn: message -> Patch -> Item -> filter -> routes -> fuse -> rerank -> ask -> Reply."""

from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from copilot.base.limits import MESSAGE_CHARACTERS
from copilot.challenge.policy import AgentPolicy
from copilot.challenge.script_evidence import ScriptEvidence
from copilot.dialogue import asides
from copilot.dialogue.answers import answer
from copilot.dialogue.offers import item_showing, shown_products
from copilot.dialogue.policy import ChatPolicy, Policy
from copilot.dialogue.ranges import describe_range
from copilot.engine.reply import Reply
from copilot.engine.searching import Searching
from copilot.engine.tracing import Stopwatch
from copilot.index.catalog_index import Index
from copilot.memory.conversation import Conversation
from copilot.memory.reducer import with_choice
from copilot.models.encoder import Encoder, shared_encoder
from copilot.models.llm.client import Llm
from copilot.records.patch import Patch
from copilot.records.trace import Trace
from copilot.records.turn import Turn
from copilot.search.ranking import Ranker
from copilot.search.reranker import Reranker
from copilot.search.variants import offered
from copilot.understanding.interpreter import Interpreter, Understood
from copilot.understanding.reading import Reading, context_of


class Pipeline:
    def __init__(self, index: Index, reranker: Reranker, llm: Llm | None) -> None:
        self._index, self.llm = index, llm
        self._interpreter, self._script = Interpreter(index), ScriptEvidence(index)
        self.ranker = Ranker(index, reranker)

    def say(self, message: str, chat: Conversation) -> Reply:
        watch, settings = Stopwatch(), chat.settings
        policy = self._policy(chat, message[:MESSAGE_CHARACTERS])
        llm, encoder = self.llm if settings.llm else None, self._encoder(policy) if settings.semantic else None
        understood = self._interpreter.understand(message, context_of(chat, self._index), llm, encoder)
        watch.lap("understand")
        return self._respond(Turn(message[:MESSAGE_CHARACTERS], ""), understood, chat, policy, watch)

    def click(self, patch: Patch, label: str, chat: Conversation) -> Reply:
        understood = Understood(Reading(patch), by="click")
        return self._respond(Turn(label, "", clicked=True), understood, chat, self._policy(chat, label), Stopwatch())

    def _encoder(self, policy: Policy) -> Encoder | None:
        if self.ranker.semantic:
            return self.ranker.semantic.encoder
        return None if policy.needs_embeddings else shared_encoder()

    def _policy(self, chat: Conversation, said: str) -> Policy:
        if chat.settings.policy == "agent":
            return AgentPolicy(self._index, self._script, chat, said)
        return ChatPolicy(self._index, chat, said)

    def _respond(
        self, turn: Turn, understood: Understood, chat: Conversation, policy: Policy, watch: Stopwatch
    ) -> Reply:
        reading, ranked = policy.heed(understood.reading), None
        trace = Trace(
            understood.by,
            reading.corrections,
            notes=understood.notes,
            spans=reading.spans,
            acts=reading.acts,
            milliseconds=watch.laps,
        )
        turn = replace(turn, patch=reading.patch, inquiry=reading.inquiry, usage=understood.usage, trace=trace)
        if reading.patch.command == "undo":
            earlier = replace(chat, turns=[*chat.turns, turn]).latest
            if len(chat.searches) > 1:
                # A product may have been chosen since the earlier search.
                before = next(one for one, after in pairwise(chat.turns) if after is chat.searches[-1])
                earlier = replace(earlier, state=before.state)
            # Of a look, the pieces in focus then and now need not be the same one.
            undone = earlier.item if earlier.look and chat.latest.look else chat.latest.item
            message = asides.undo_reply(undone, earlier.item if chat.searches else None)
            turn = _standing_as(earlier, turn, message)
        elif reading.aside:
            turn = self._aside(turn, reading, chat)
        else:
            turn, ranked = Searching(self._index, self.ranker, self.llm, chat, policy, watch).respond(turn, reading)
        if not policy.may_ask:
            turn = replace(turn, asked=None, answers=())
        products = shown_products(self._index, turn)
        watch.lap("reply")
        return Reply(turn, products, ranked)

    def _aside(self, draft: Turn, reading: Reading, chat: Conversation) -> Turn:
        """Leaves the search as it stands."""
        latest = replace(chat.latest, state=chat.state, focus=chat.turns[-1].focus if chat.turns else None)
        if reading.aside == "range":
            message, answers = describe_range(self._index, latest.item, reading.subject)
            turn = _standing_as(latest, draft, message)
            return replace(turn, asked=answers[-1].patch.no_preference[0], answers=answers) if answers else turn
        if reading.inquiry and reading.aside == "inquiry":
            message, place = answer(self._index, reading.inquiry, latest)
            latest = latest if place is None else replace(latest, focus=latest.product_ids[place])
        elif reading.patch.choose and reading.patch.others:
            taken = [part.choose for part in (reading.patch, *reading.patch.others) if part.choose]
            message = asides.whole_outfit_reply([one for one in shown_products(self._index, latest) if one.id in taken])
            for name in taken:
                latest = replace(latest, state=with_choice(latest, name))
        elif (chosen := reading.patch.choose) and (row := self._index.row_of(chosen)) is not None:
            message = asides.choice_reply(
                offered(self._index, item_showing(latest, chosen)).product(row), latest.product_ids.index(chosen) + 1
            )
            latest = replace(latest, state=with_choice(latest, chosen), focus=chosen)
        else:
            message = asides.aside_reply(reading, self._stock, latest)
        turn = _standing_as(latest, draft, message)
        if reading.aside in ("not_carried", "unreadable"):
            turn = replace(turn, shelves=(), top_pick=False, loosenings=())
        asks_for_kind = reading.aside in ("greeting", "help", "no_product", "not_carried", "unreadable")
        return replace(turn, asked="kind", answers=self._stock) if asks_for_kind else turn

    @cached_property
    def _stock(self) -> asides.Stock:
        return asides.main_stock(self._index)


def _standing_as(earlier: Turn, draft: Turn, message: str) -> Turn:
    return replace(
        earlier,
        said=draft.said,
        message=message,
        clicked=draft.clicked,
        patch=draft.patch,
        inquiry=draft.inquiry,
        searched=False,
        usage=draft.usage,
        trace=draft.trace,
    )
