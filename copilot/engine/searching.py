"""The part of a turn that searches: for each item, filter -> routes -> rank -> show; then one question."""

from dataclasses import replace

import numpy as np

from copilot.dialogue import items_wording, showing, wording
from copilot.dialogue.asking import choose_question, doubt_question
from copilot.dialogue.policy import Policy
from copilot.dialogue.showing import Search
from copilot.engine.tracing import Stopwatch, traced
from copilot.index.catalog_index import Index
from copilot.memory.conversation import Conversation
from copilot.memory.labels import search_text
from copilot.memory.reducer import reduce_state
from copilot.models.llm.client import Llm
from copilot.records.candidates import Candidates
from copilot.records.patch import Patch
from copilot.records.state import Item
from copilot.records.turn import Turn, Usage
from copilot.search.filters import apply_filters
from copilot.search.loosening import loosenings
from copilot.search.ranking import Ranker, reordered
from copilot.search.variants import offered
from copilot.settings import LIST_LENGTH
from copilot.understanding.reading import Reading

_LLM_REACH = 20


class Searching:
    """Made anew for each turn."""

    def __init__(
        self, index: Index, ranker: Ranker, llm: Llm | None, chat: Conversation, policy: Policy, watch: Stopwatch
    ) -> None:
        self._index, self._ranker, self._chat, self._policy, self._watch = index, ranker, chat, policy, watch
        self._llm = llm if chat.settings.llm_rerank else None
        self._usage, self._notes = Usage(), list[str]()

    def respond(self, draft: Turn, reading: Reading) -> tuple[Turn, Candidates]:
        """The turn, and the candidates of the item in focus."""
        state, changed = reduce_state(self._chat.state, reading.patch)
        state = replace(state, items=tuple(replace(item, currency=self._index.currency) for item in state.items))
        self._watch.lap("remember")
        searches = {place: self._search(state.items[place], patch) for place, patch in changed.items()}
        draft = replace(draft, state=state, usage=draft.usage + self._usage)
        turn = (
            self._of_several(draft, reading, searches)
            if len(searches) > 1
            else self._of_one(draft, reading, searches[state.focus])
        )
        self._watch.lap("ask")
        search = searches[state.focus]
        trace = replace(
            turn.trace, keyword_engine=self._chat.settings.keyword_engine, notes=(*turn.trace.notes, *self._notes)
        )
        trace = traced(trace, self._index, search.ranked, search.top, len(turn.shelves[0].product_ids))
        return replace(turn, trace=trace, moved_by_profile=self._raised(turn, searches)), search.ranked

    def _search(self, item: Item, patch: Patch) -> Search:
        index, chat = offered(self._index, item), self._chat
        filtered = apply_filters(index, item)
        guidance = self._policy.guide(patch, item, filtered)
        self._watch.lap("filter")
        ranked = self._ranker.rank(item, chat.settings, filtered, guidance, chat.tags)
        self._watch.lap("rank")
        if self._llm and len(ranked) > 1:
            outcome = self._llm.rerank(search_text(item), [index.product(row) for row in ranked.rows[:_LLM_REACH]])
            ranked = ranked if outcome.value is None else reordered(ranked, outcome.value, by="LLM")
            self._usage += outcome.usage
            self._notes.append(outcome.note)
            self._llm = None  # A turn reranks once, for the item in focus.
            self._watch.lap("LLM rerank")
        return showing.shown(index, item, filtered, ranked, guidance)

    def _of_one(self, draft: Turn, reading: Reading, search: Search) -> Turn:
        index, chat, policy, filtered = offered(self._index, search.item), self._chat, self._policy, search.filtered
        question, values = choose_question(index, chat, policy, reading.patch, search)
        if reading.doubt and policy.may_ask:
            question = doubt_question(reading.doubt)
        stuck = policy.offers_loosenings and (filtered.relaxed or not filtered.count)
        turn = replace(
            draft,
            shelves=(search.shelf(index, draft.state.focus, policy.list_length(search.ranked, question.topic)),),
            asked=question.topic,
            answers=question.answers,
            loosenings=loosenings(index, search.item, filtered) if stuck else (),
            top_pick=search.has_leader,
            trace=replace(draft.trace, question_values={name: round(value, 3) for name, value in values.items()}),
        )
        before, opening = items_wording.before_in_this_item(chat, turn)
        title = index.product(search.top[0]).title if len(search.top) else ""
        reading = replace(reading, remarks=(*opening, *reading.remarks))
        return replace(
            turn, message=wording.search_reply(before, turn, search, question, reading, title, len(chat.turns))
        )

    def _of_several(self, draft: Turn, reading: Reading, searches: dict[int, Search]) -> Turn:
        """They share the ten places, and no product stands on two shelves."""
        shelves, taken = [], np.empty(0, int)
        for place, search in searches.items():
            top = search.top[~np.isin(search.top, taken)][: LIST_LENGTH // len(searches)]
            shelves.append(replace(search, top=top).shelf(self._index, place))
            taken = np.concatenate([taken, top])
        turn = replace(draft, shelves=tuple(shelves))
        return replace(turn, message=items_wording.several_reply(turn, searches, reading))

    def _raised(self, turn: Turn, searches: dict[int, Search]) -> tuple[str, ...]:
        rows = (one.ranked.rows[one.ranked.columns.get("raised_by_profile", slice(0))] for one in searches.values())
        raised = {self._index.ids[row] for some in rows for row in some}
        return tuple(name for name in turn.product_ids if name in raised)
