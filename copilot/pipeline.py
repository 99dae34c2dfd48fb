"""One turn: message -> Patch -> State -> filter -> routes -> fuse -> rerank -> ask -> Reply."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from copilot.dialogue import history, showing, wording
from copilot.dialogue.answers import answer
from copilot.dialogue.labels import search_text
from copilot.dialogue.patch import Patch, Topic
from copilot.dialogue.questions import Question, pose, weigh_questions
from copilot.dialogue.reducer import is_switch, reduce
from copilot.dialogue.state import State
from copilot.index.catalog_index import Index
from copilot.limits import MESSAGE_CHARACTERS
from copilot.llm.client import Llm
from copilot.search.filters import Filtered, apply_filters
from copilot.search.loosening import loosenings
from copilot.search.ranking import Ranker, Ranking
from copilot.search.reranker import Reranker
from copilot.search.script_evidence import Belief, Exchange
from copilot.settings import CHALLENGE_TURNS, LIST_LENGTH, Settings
from copilot.trace import Route, Scored, Stage, Trace
from copilot.turn import ASK_ATTRIBUTES, Funnel, Reply, Turn
from copilot.understanding.interpreter import Interpreter, Understood
from copilot.understanding.reading import Context, Reading

_TOPICS = {attribute: topic for topic, attribute in ASK_ATTRIBUTES.items()}
_LLM_REACH = 20


@dataclass(frozen=True)
class Conversation:
    """A chat as it stands when a message arrives."""

    settings: Settings
    tags: tuple[str, ...]
    turns: Sequence[Turn]

    @cached_property
    def searches(self) -> list[Turn]:
        return history.standing_searches(self.turns)

    @property
    def latest(self) -> Turn:
        return self.searches[-1] if self.searches else Turn("", "")


class Stopwatch:
    def __init__(self) -> None:
        self.laps: dict[str, float] = {}
        self._last = time.perf_counter()

    def lap(self, step: str) -> None:
        now = time.perf_counter()
        self.laps[step], self._last = round(1000 * (now - self._last), 3), now


class Pipeline:
    def __init__(self, index: Index, reranker: Reranker, llm: Llm | None) -> None:
        self._index, self.llm = index, llm
        self._interpreter = Interpreter(index)
        self.ranker = Ranker(index, reranker)

    def say(self, message: str, chat: Conversation) -> Reply:
        watch, settings = Stopwatch(), chat.settings
        llm, semantic = self.llm if settings.llm else None, self.ranker.semantic if settings.semantic else None
        understood = self._interpreter.understand(message, self._context(chat), llm, semantic)
        watch.lap("understand")
        return self._respond(message[:MESSAGE_CHARACTERS], understood, chat, watch)

    def click(self, patch: Patch, label: str, chat: Conversation) -> Reply:
        return self._respond(label, Understood(Reading(patch), by="click"), chat, Stopwatch())

    def _context(self, chat: Conversation) -> Context:
        latest, last = chat.latest, chat.turns[-1] if chat.turns else chat.latest
        offer = last.loosenings[:1] if not last.product_ids else last.answers[:1] if len(last.answers) == 2 else ()
        shown = tuple(self._index.rows_of(latest.product_ids).tolist())
        added = (*latest.trace.patch.add, *latest.trace.patch.replace)
        return Context(latest.state, last.asked, shown, added, offer[0].patch if offer else None)

    def _respond(self, said: str, understood: Understood, chat: Conversation, watch: Stopwatch) -> Reply:
        reading, belief = understood.reading, self._belief(said, chat)
        if (
            chat.settings.policy == "agent"
            and reading.aside != "too_long"
            and (belief or chat.searches)
            and (reading.aside or reading.patch.command in ("undo", "start_over"))
        ):
            # The challenge scores every turn, so whatever was meant, the agent goes on searching.
            if belief or reading.aside not in (None, "not_carried", "inquiry"):
                reading = Reading(replace(reading.patch, command=None))
        trace = Trace(
            reading.patch, understood.by, reading.corrections, notes=understood.notes, milliseconds=watch.laps
        )
        draft, funnel = Turn(said, "", usage=understood.usage, trace=trace), None
        if reading.patch.command == "undo":
            earlier = replace(chat, turns=[*chat.turns, draft]).latest
            message = wording.undo_reply(chat.latest.state, earlier.state if chat.searches else None)
            turn = replace(earlier, said=said, message=message, searched=False, usage=draft.usage, trace=trace)
        elif reading.aside:
            turn = self._aside(draft, reading, chat)
        else:
            turn, funnel = self._search(draft, reading, chat, belief, watch)
        if chat.settings.policy == "agent" and len(chat.turns) + 1 >= CHALLENGE_TURNS:
            turn = replace(turn, asked=None, answers=())
        products = tuple(map(self._index.product, self._index.rows_of(turn.product_ids)))
        watch.lap("reply")
        return Reply(turn, products, funnel)

    def _belief(self, said: str, chat: Conversation) -> Belief | None:
        if not chat.settings.script_evidence or len(chat.turns) >= CHALLENGE_TURNS:
            return None
        asked = [None, *(turn.ask_attribute for turn in chat.turns)]
        shown = [*(tuple(self._index.rows_of(turn.product_ids).tolist()) for turn in chat.turns), ()]
        return self.ranker.script.believe(
            list(map(Exchange, [*(turn.said for turn in chat.turns), said], asked, shown))
        )

    def _aside(self, draft: Turn, reading: Reading, chat: Conversation) -> Turn:
        """Leaves the search as it stands."""
        latest = chat.latest
        if reading.inquiry:
            message = answer(self._index, reading.inquiry, self._index.rows_of(latest.product_ids).tolist())
        else:
            message = wording.aside_reply(reading, self._departments, bool(latest.product_ids))
        turn = replace(latest, said=draft.said, message=message, searched=False, usage=draft.usage, trace=draft.trace)
        if reading.aside in ("not_carried", "unreadable"):
            turn = replace(turn, product_ids=(), top_pick=False, loosenings=(), answers=())
        asks_for_kind = reading.aside in ("greeting", "help", "not_carried", "unreadable") and chat.settings.questions
        return replace(turn, asked="kind", answers=()) if asks_for_kind else turn

    @cached_property
    def _departments(self) -> list[str]:
        return list(self._index.kind_counts())[:5]

    def _search(
        self, draft: Turn, reading: Reading, chat: Conversation, belief: Belief | None, watch: Stopwatch
    ) -> tuple[Turn, Funnel]:
        index, settings, patch, before = self._index, chat.settings, reading.patch, chat.latest.state
        state = reduce(before, patch)
        watch.lap("remember")
        filtered = apply_filters(index, state)
        held_back = showing.held_back(index, settings, chat.searches, patch, state, belief)
        available = np.ones(len(index), bool)
        available[held_back] = False
        if (
            settings.policy == "chat"
            and not patch.command
            and np.count_nonzero(filtered.survivors & available) < LIST_LENGTH
        ):
            available[held_back], held_back = True, held_back[:0]
        watch.lap("filter")
        ranking = self.ranker.rank(state, settings, filtered, available, belief, chat.tags)
        watch.lap("rank")
        if settings.llm_rerank and self.llm and len(ranking.rows) > 1:
            ranking, draft = self._reranked_by_llm(self.llm, ranking, state, draft)
            watch.lap("LLM rerank")
        rows = showing.choose_list(index, state, ranking, filtered)
        top = self._scored(ranking, rows)
        leader = showing.has_clear_leader(state, ranking, filtered, rows) or bool(
            patch.pin and len(rows) and index.ids[rows[0]] == patch.pin
        )
        values, question = self._question(chat, patch, state, ranking, filtered, belief, leader)
        if settings.shortlist:
            rows = rows[
                : showing.shortlist_length(
                    ranking, belief, ASK_ATTRIBUTES[question.topic] if question.topic else None, len(chat.turns) + 1
                )
            ]
        watch.lap("ask")
        variant = len(chat.turns)
        closing = (
            wording.top_pick_text(top[0].title)
            if leader and not question.topic and not patch.pin
            else wording.question_text(question, variant)
        )
        trace = replace(
            draft.trace,
            stages=_stages(len(index), filtered, available, ranking, len(rows)),
            routes=tuple(
                Route(route.name, route.query, round(route.weight, 2), len(route.rows)) for route in ranking.routes
            ),
            keyword_engine=settings.keyword_engine,
            top=top,
            question_values={name: round(value, 3) for name, value in values.items()},
            relaxed=tuple(constraint.label for constraint in filtered.relaxed),
        )
        turn = replace(
            draft,
            message=f"{wording.search_reply(reading, before, state, filtered, len(rows), variant)} {closing}".strip(),
            state=state,
            product_ids=tuple(index.ids[row] for row in rows),
            asked=question.topic,
            answers=question.answers,
            loosenings=loosenings(index, state)
            if settings.policy == "chat" and (filtered.relaxed or not filtered.count)
            else (),
            match_count=filtered.count,
            top_pick=leader,
            moved_by_profile=tuple(index.ids[row] for row in rows if row in ranking.moved_by_profile),
            trace=trace,
        )
        return turn, Funnel(
            filtered.passes, {route.name: route.rows for route in ranking.routes}, ranking.rows, held_back
        )

    def _question(
        self,
        chat: Conversation,
        patch: Patch,
        state: State,
        ranking: Ranking,
        filtered: Filtered,
        belief: Belief | None,
        leader: bool,
    ) -> tuple[dict[str, float], Question]:
        settings = chat.settings
        if not settings.questions or (settings.policy == "agent" and len(chat.turns) + 1 >= CHALLENGE_TURNS):
            return {}, Question(None)
        if belief and ranking.scripted:
            values = showing.script_questions(ranking, belief)
            # The open question wins ties: it is never worse, and it still works if the belief is wrong.
            return values, Question(_TOPICS[max(values, key=lambda name: values[name] + 0.01 * (name == "other"))])
        afresh = patch.command == "start_over" or is_switch(chat.latest.state, patch)
        asked: list[Topic] = [] if afresh else history.asked_in_this_search(chat.searches, state)
        matching = ranking.rows[filtered.matching[ranking.rows]]
        candidates = matching if len(matching) >= LIST_LENGTH else ranking.rows[: 3 * LIST_LENGTH]
        splits = weigh_questions(self._index, state, candidates, asked)
        topic = max(splits, key=lambda name: splits[name].value, default=None)
        if settings.policy == "agent":
            # One shrug does not prove that the script has nothing more to say.
            topic = "other" if topic is None or (belief and asked[-2:] != ["other", "other"]) else topic
        elif leader:
            topic = None
        values = {
            ASK_ATTRIBUTES[name]: split.value for name, split in sorted(splits.items(), key=lambda item: item[1].value)
        }
        return values, pose(self._index, splits, topic, candidates, filtered.matching)

    def _scored(self, ranking: Ranking, rows: np.ndarray) -> tuple[Scored, ...]:
        scored = []
        for row in rows:
            place = np.flatnonzero(ranking.rows == row)
            parts = {name: round(float(part[place].sum()), 3) for name, part in ranking.parts.items()}
            scored.append(Scored(self._index.ids[row], self._index.product(row).title, parts))
        return tuple(scored)

    def _reranked_by_llm(self, llm: Llm, ranking: Ranking, state: State, draft: Turn) -> tuple[Ranking, Turn]:
        """The products trade scores, so the trace shows what the LLM changed as one more part."""
        outcome = llm.rerank(search_text(state), [self._index.product(row) for row in ranking.rows[:_LLM_REACH]])
        draft = replace(
            draft,
            usage=draft.usage + outcome.usage,
            trace=replace(draft.trace, notes=(*draft.trace.notes, outcome.note)),
        )
        if outcome.value is None:
            return ranking, draft
        order = np.concatenate([outcome.value, np.arange(len(outcome.value), len(ranking.rows))]).astype(int)
        parts = {name: part[order] for name, part in ranking.parts.items()} | {
            "LLM": ranking.scores - ranking.scores[order]
        }
        return replace(ranking, rows=ranking.rows[order], parts=parts), draft


def _stages(size: int, filtered: Filtered, available: np.ndarray, ranking: Ranking, shown: int) -> tuple[Stage, ...]:
    stages, left = [Stage("Catalog", size)], np.ones(size, bool)
    for name, passing in (filtered.passes | ({} if available.all() else {"Not shown before": available})).items():
        left &= passing
        stages.append(Stage(name, int(np.count_nonzero(left))))
    return (*stages, Stage("Found by the routes", len(ranking.rows)), Stage("Shown", shown))
