"""One turn: message -> Patch -> State -> filter -> routes -> fuse -> rerank -> ask -> Reply."""

from dataclasses import replace
from functools import cached_property

from copilot.base.limits import MESSAGE_CHARACTERS
from copilot.challenge.script_evidence import Belief
from copilot.dialogue import asides, showing, wording
from copilot.dialogue.answers import answer
from copilot.dialogue.asking import choose_question
from copilot.dialogue.ranges import describe_range
from copilot.engine.tracing import Stopwatch, traced
from copilot.index.catalog_index import Index
from copilot.memory.conversation import Conversation
from copilot.memory.labels import search_text
from copilot.memory.reducer import reduce
from copilot.models.llm.client import Llm
from copilot.records.patch import Patch
from copilot.records.trace import Trace
from copilot.records.turn import ASK_ATTRIBUTES, Funnel, Reply, Turn
from copilot.search.filters import apply_filters
from copilot.search.loosening import loosenings
from copilot.search.ranking import Ranker, Ranking
from copilot.search.reranker import Reranker
from copilot.settings import CHALLENGE_TURNS
from copilot.understanding.interpreter import Interpreter, Understood
from copilot.understanding.reading import Reading

_LLM_REACH = 20


class Pipeline:
    def __init__(self, index: Index, reranker: Reranker, llm: Llm | None) -> None:
        self._index, self.llm = index, llm
        self._interpreter = Interpreter(index)
        self.ranker = Ranker(index, reranker)

    def say(self, message: str, chat: Conversation) -> Reply:
        watch, settings = Stopwatch(), chat.settings
        llm, semantic = self.llm if settings.llm else None, self.ranker.semantic if settings.semantic else None
        understood = self._interpreter.understand(message, chat.context(self._index), llm, semantic)
        watch.lap("understand")
        return self._respond(message[:MESSAGE_CHARACTERS], understood, chat, watch)

    def click(self, patch: Patch, label: str, chat: Conversation) -> Reply:
        return self._respond(label, Understood(Reading(patch), by="click"), chat, Stopwatch())

    def _respond(self, said: str, understood: Understood, chat: Conversation, watch: Stopwatch) -> Reply:
        reading, belief = understood.reading, None
        if chat.settings.script_evidence and chat.turn_number <= CHALLENGE_TURNS:
            belief = self.ranker.script.believe(chat.exchanges(self._index, said))
        if chat.settings.policy == "agent":
            reading = _for_the_challenge(reading, chat, belief)
        trace = Trace(
            reading.patch, understood.by, reading.corrections, notes=understood.notes, milliseconds=watch.laps
        )
        turn, funnel = Turn(said, "", usage=understood.usage, trace=trace), None
        if reading.patch.command == "undo":
            earlier = replace(chat, turns=[*chat.turns, turn]).latest
            message = asides.undo_reply(chat.latest.state, earlier.state if chat.searches else None)
            turn = _standing_as(earlier, turn, message)
        elif reading.aside:
            turn = self._aside(turn, reading, chat)
        else:
            turn, funnel = self._search(turn, reading, chat, belief, watch)
        if not chat.may_ask:
            turn = replace(turn, asked=None, answers=())
        products = tuple(map(self._index.product, self._index.rows_of(turn.product_ids)))
        watch.lap("reply")
        return Reply(turn, products, funnel)

    def _aside(self, draft: Turn, reading: Reading, chat: Conversation) -> Turn:
        """Leaves the search as it stands."""
        latest = chat.latest
        if reading.aside == "range":
            message, answers = describe_range(self._index, latest.state, reading.subject)
            turn = _standing_as(latest, draft, message)
            return replace(turn, asked=answers[-1].patch.no_preference[0], answers=answers) if answers else turn
        if reading.inquiry:
            message = answer(self._index, reading.inquiry, self._index.rows_of(latest.product_ids).tolist())
        else:
            message = asides.aside_reply(reading, self._stock, latest)
        turn = _standing_as(latest, draft, message)
        if reading.aside in ("not_carried", "unreadable"):
            turn = replace(turn, product_ids=(), top_pick=False, loosenings=())
        asks_for_kind = reading.aside in ("greeting", "help", "no_product", "not_carried", "unreadable")
        return replace(turn, asked="kind", answers=self._stock) if asks_for_kind else turn

    @cached_property
    def _stock(self) -> asides.Stock:
        return asides.main_stock(self._index)

    def _search(
        self, draft: Turn, reading: Reading, chat: Conversation, belief: Belief | None, watch: Stopwatch
    ) -> tuple[Turn, Funnel]:
        index, settings, patch = self._index, chat.settings, reading.patch
        state = reduce(chat.latest.state, patch)
        watch.lap("remember")
        filtered = apply_filters(index, state)
        available = showing.available(index, chat, patch, state, filtered, belief)
        watch.lap("filter")
        ranking = self.ranker.rank(state, settings, filtered, available, belief, chat.tags)
        watch.lap("rank")
        if settings.llm_rerank and self.llm and len(ranking.rows) > 1:
            ranking, draft = self._reranked_by_llm(self.llm, ranking, draft)
            watch.lap("LLM rerank")
        top = rows = showing.choose_list(index, ranking)
        has_leader = showing.has_clear_leader(index, ranking, rows)
        question, values = choose_question(index, chat, patch, ranking, has_leader=has_leader)
        if settings.shortlist:
            asked = ASK_ATTRIBUTES[question.topic] if question.topic else None
            rows = rows[: showing.shortlist_length(ranking, asked, chat.turn_number)]
        watch.lap("ask")
        values = {name: round(value, 3) for name, value in values.items()}
        trace = replace(draft.trace, keyword_engine=settings.keyword_engine, question_values=values)
        stuck = settings.policy == "chat" and (filtered.relaxed or not filtered.count)
        turn = replace(
            draft,
            state=state,
            product_ids=tuple(index.ids[row] for row in rows),
            asked=question.topic,
            answers=question.answers,
            loosenings=loosenings(index, state, filtered) if stuck else (),
            match_count=filtered.count,
            top_pick=has_leader,
            moved_by_profile=tuple(index.ids[row] for row in rows if row in ranking.moved_by_profile),
            trace=traced(trace, index, ranking, top, len(rows)),
        )
        message = wording.search_reply(chat.latest, turn, filtered, question, reading, len(chat.turns))
        routes = {route.name: route.rows for route in ranking.routes}
        return replace(turn, message=message), Funnel(filtered.passes, routes, ranking.rows, (~available).nonzero()[0])

    def _reranked_by_llm(self, llm: Llm, ranking: Ranking, draft: Turn) -> tuple[Ranking, Turn]:
        leading = [self._index.product(row) for row in ranking.rows[:_LLM_REACH]]
        outcome = llm.rerank(search_text(ranking.state), leading)
        trace = replace(draft.trace, notes=(*draft.trace.notes, outcome.note))
        draft = replace(draft, usage=draft.usage + outcome.usage, trace=trace)
        return ranking if outcome.value is None else ranking.reordered(outcome.value, by="LLM"), draft


def _standing_as(earlier: Turn, draft: Turn, message: str) -> Turn:
    return replace(earlier, said=draft.said, message=message, searched=False, usage=draft.usage, trace=draft.trace)


def _for_the_challenge(reading: Reading, chat: Conversation, belief: Belief | None) -> Reading:
    """Every turn is scored, so small talk does not pause the search; nor is a quoted fact ever taken for a command."""
    if reading.patch.command == "reject":
        # The agent holds back what it has shown anyway, and must be free to show it again after a change of mind.
        reading = replace(reading, patch=replace(reading.patch, dismiss=()))
    chatter = bool(chat.searches) and reading.aside not in (None, "not_carried", "inquiry", "too_long")
    misread = belief is not None and (reading.aside or reading.patch.command in ("undo", "start_over"))
    return Reading(replace(reading.patch, command=None)) if chatter or misread else reading
