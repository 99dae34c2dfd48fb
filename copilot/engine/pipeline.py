"""One turn: message -> Patch -> Item -> filter -> routes -> fuse -> rerank -> ask -> Reply."""

from dataclasses import replace
from functools import cached_property

from copilot.base.limits import MESSAGE_CHARACTERS
from copilot.challenge.policy import AgentPolicy
from copilot.challenge.script_evidence import ScriptEvidence
from copilot.dialogue import asides, showing, wording
from copilot.dialogue.answers import answer
from copilot.dialogue.asking import choose_question
from copilot.dialogue.offers import shown_products
from copilot.dialogue.policy import ChatPolicy, Policy
from copilot.dialogue.ranges import describe_range
from copilot.engine.reply import Reply
from copilot.engine.tracing import Stopwatch, traced
from copilot.index.catalog_index import Index
from copilot.memory.conversation import Conversation
from copilot.memory.labels import search_text
from copilot.memory.reducer import reduce
from copilot.models.llm.client import Llm
from copilot.records.candidates import Candidates
from copilot.records.patch import Patch
from copilot.records.state import Item, State
from copilot.records.trace import Trace
from copilot.records.turn import Turn
from copilot.search.filters import apply_filters
from copilot.search.loosening import loosenings
from copilot.search.ranking import Ranker, reordered
from copilot.search.reranker import Reranker
from copilot.search.variants import offered
from copilot.understanding.interpreter import Interpreter, Understood
from copilot.understanding.reading import Reading, context_of

_LLM_REACH = 20


class Pipeline:
    def __init__(self, index: Index, reranker: Reranker, llm: Llm | None) -> None:
        self._index, self.llm = index, llm
        self._interpreter, self._script = Interpreter(index), ScriptEvidence(index)
        self.ranker = Ranker(index, reranker)

    def say(self, message: str, chat: Conversation) -> Reply:
        watch, settings = Stopwatch(), chat.settings
        llm, semantic = self.llm if settings.llm else None, self.ranker.semantic if settings.semantic else None
        understood = self._interpreter.understand(message, context_of(chat, self._index), llm, semantic)
        watch.lap("understand")
        return self._respond(Turn(message[:MESSAGE_CHARACTERS], ""), understood, chat, watch)

    def click(self, patch: Patch, label: str, chat: Conversation) -> Reply:
        return self._respond(Turn(label, "", clicked=True), Understood(Reading(patch), by="click"), chat, Stopwatch())

    def _policy(self, chat: Conversation, said: str) -> Policy:
        if chat.settings.policy == "agent":
            return AgentPolicy(self._index, self._script, chat, said)
        return ChatPolicy(self._index, chat, said)

    def _respond(self, turn: Turn, understood: Understood, chat: Conversation, watch: Stopwatch) -> Reply:
        policy, ranked = self._policy(chat, turn.said), None
        reading = policy.heed(understood.reading)
        trace = Trace(understood.by, reading.corrections, notes=understood.notes, milliseconds=watch.laps)
        turn = replace(turn, patch=reading.patch, usage=understood.usage, trace=trace)
        if reading.patch.command == "undo":
            earlier = replace(chat, turns=[*chat.turns, turn]).latest
            message = asides.undo_reply(chat.latest.item, earlier.item if chat.searches else None)
            turn = _standing_as(earlier, turn, message)
        elif reading.aside:
            turn = self._aside(turn, reading, chat)
        else:
            turn, ranked = self._search(turn, reading, chat, policy, watch)
        if not policy.may_ask:
            turn = replace(turn, asked=None, answers=())
        products = shown_products(self._index, turn)
        watch.lap("reply")
        return Reply(turn, products, ranked)

    def _aside(self, draft: Turn, reading: Reading, chat: Conversation) -> Turn:
        """Leaves the search as it stands."""
        latest = replace(chat.latest, focus=chat.turns[-1].focus if chat.turns else None)
        if reading.aside == "range":
            message, answers = describe_range(self._index, latest.item, reading.subject)
            turn = _standing_as(latest, draft, message)
            return replace(turn, asked=answers[-1].patch.no_preference[0], answers=answers) if answers else turn
        if reading.inquiry:
            message, place = answer(
                offered(self._index, latest.item), reading.inquiry, self._index.rows_of(latest.product_ids).tolist()
            )
            latest = latest if place is None else replace(latest, focus=latest.product_ids[place])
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

    def _search(
        self, draft: Turn, reading: Reading, chat: Conversation, policy: Policy, watch: Stopwatch
    ) -> tuple[Turn, Candidates]:
        index, settings, patch = self._index, chat.settings, reading.patch
        item = reduce(chat.latest.item, patch)
        watch.lap("remember")
        index = offered(index, item)
        filtered = apply_filters(index, item)
        guidance = policy.guide(patch, item, filtered)
        watch.lap("filter")
        ranked = self.ranker.rank(item, settings, filtered, guidance, chat.tags)
        watch.lap("rank")
        if settings.llm_rerank and self.llm and len(ranked) > 1:
            ranked, draft = self._reranked_by_llm(self.llm, item, ranked, draft)
            watch.lap("LLM rerank")

        search = showing.shown(index, item, filtered, ranked, guidance)
        question, values = choose_question(index, chat, policy, patch, search)
        rows = search.top[: policy.list_length(ranked, question.topic)]
        watch.lap("ask")

        values = {name: round(value, 3) for name, value in values.items()}
        trace = replace(draft.trace, keyword_engine=settings.keyword_engine, question_values=values)
        stuck = policy.offers_loosenings and (filtered.relaxed or not filtered.count)
        raised = ranked.rows[ranked.columns.get("raised_by_profile", slice(0))]
        turn = replace(
            draft,
            state=State((item,)),
            shelves=(search.shelf(index, 0, len(rows)),),
            asked=question.topic,
            answers=question.answers,
            loosenings=loosenings(index, item, filtered) if stuck else (),
            top_pick=search.has_leader,
            moved_by_profile=tuple(index.ids[row] for row in rows if row in raised),
            trace=traced(trace, index, ranked, search.top, len(rows)),
        )
        title = index.product(search.top[0]).title if len(search.top) else ""
        message = wording.search_reply(chat.latest, turn, search, question, reading, title, len(chat.turns))
        return replace(turn, message=message), ranked

    def _reranked_by_llm(self, llm: Llm, item: Item, ranked: Candidates, draft: Turn) -> tuple[Candidates, Turn]:
        leading = [self._index.product(row) for row in ranked.rows[:_LLM_REACH]]
        outcome = llm.rerank(search_text(item), leading)
        trace = replace(draft.trace, notes=(*draft.trace.notes, outcome.note))
        draft = replace(draft, usage=draft.usage + outcome.usage, trace=trace)
        return ranked if outcome.value is None else reordered(ranked, outcome.value, by="LLM"), draft


def _standing_as(earlier: Turn, draft: Turn, message: str) -> Turn:
    return replace(
        earlier,
        said=draft.said,
        message=message,
        clicked=draft.clicked,
        patch=draft.patch,
        searched=False,
        usage=draft.usage,
        trace=draft.trace,
    )
