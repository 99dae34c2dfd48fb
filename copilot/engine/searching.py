"""The part of a turn that searches: for each item, filter -> routes -> rank -> show; then one question."""

from dataclasses import replace

import numpy as np

from copilot.dialogue import items_wording, look_wording, showing, wording
from copilot.dialogue.asking import choose_question, doubt_question
from copilot.dialogue.policy import Policy
from copilot.dialogue.questions import Question
from copilot.dialogue.showing import Search
from copilot.engine import dressing
from copilot.engine.tracing import Stopwatch, traced
from copilot.index.catalog_index import Index
from copilot.lexicon.styling import situations
from copilot.memory.conversation import Conversation
from copilot.memory.labels import search_text
from copilot.memory.reducer import reduce_state
from copilot.models.llm.client import Llm
from copilot.records.candidates import Candidates
from copilot.records.patch import Look, Patch
from copilot.records.state import Item
from copilot.records.turn import Turn, Usage
from copilot.search.filters import apply_filters
from copilot.search.loosening import loosenings
from copilot.search.ranking import Ranker, reordered
from copilot.search.variants import offered
from copilot.styling.fit import Fit, fit_of
from copilot.styling.planning import planned
from copilot.understanding.reading import Reading

_LLM_REACH = 20
# Against the search's own score, which knows nothing of what suits.
_FIT = 2.0


class Searching:
    """Made anew for each turn."""

    def __init__(
        self, index: Index, ranker: Ranker, llm: Llm | None, chat: Conversation, policy: Policy, watch: Stopwatch
    ) -> None:
        self._index, self._ranker, self._chat, self._policy, self._watch = index, ranker, chat, policy, watch
        self._llm = llm if chat.settings.llm_rerank else None
        self._usage, self._notes = Usage(), list[str]()
        self._fits: dict[Item, Fit] = {}

    def respond(self, draft: Turn, reading: Reading) -> tuple[Turn, Candidates]:
        """The turn, and the candidates of the item in focus."""
        reading = replace(reading, patch=planned(self._index, reading.patch, self._chat.state, self._chat.latest))
        state, changed = reduce_state(self._chat.state, reading.patch)
        state = replace(state, items=tuple(replace(item, currency=self._index.currency) for item in state.items))
        look = state.look if state.look and state.focus in state.look.places else None
        if look and (look.outfit or state.total):
            changed = dict.fromkeys(look.places, Patch())
        elif look and reading.patch.look:
            changed = {place: changed.get(place, Patch()) for place in look.places}
        else:
            look = None
        self._watch.lap("remember")
        searches = {
            place: self._search(state.items[place], patch, is_a_piece=bool(look)) for place, patch in changed.items()
        }
        draft = replace(draft, patch=reading.patch, state=state, usage=draft.usage + self._usage)
        if look and (look.is_proposed or state.total):
            turn = self._of_a_look(draft, look, reading, searches)
        elif len(searches) > 1:
            turn = self._of_several(draft, reading, searches)
        else:
            turn = self._of_one(draft, reading, searches[state.focus])
        self._watch.lap("ask")
        search = searches[state.focus]
        trace = replace(
            turn.trace, keyword_engine=self._chat.settings.keyword_engine, notes=(*turn.trace.notes, *self._notes)
        )
        trace = traced(
            trace,
            self._index,
            search.ranked,
            search.top,
            sum(len(shelf.product_ids) for shelf in turn.shelves if shelf.item == state.focus),
        )
        return replace(turn, trace=trace, moved_by_profile=self._raised(turn, searches)), search.ranked

    def _search(self, item: Item, patch: Patch, *, is_a_piece: bool) -> Search:
        index, chat = offered(self._index, item), self._chat
        filtered = apply_filters(index, item)
        guidance = self._policy.guide(patch, item, filtered)
        self._watch.lap("filter")
        fit = fit_of(index, item, filtered.survivors) if item.formality or is_a_piece else None
        if fit:
            self._fits[item] = fit
            # What a need's message means is not what any one piece looks like.
            messages = guidance.messages * (not is_a_piece)
            guidance = replace(guidance, suited=fit.shortlist(guidance.available, filtered), messages=messages)
        ranked = self._ranker.rank(item, chat.settings, filtered, guidance, chat.tags)
        if fit:
            ranked = ranked.with_parts({"fit": _FIT * fit.scores[ranked.rows]}).best_first()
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
        pairing = look_wording.pairing_remarks(search.item) if reading.patch.reason else []
        reading = replace(reading, remarks=(*opening, *pairing, *reading.remarks))
        return replace(
            turn, message=wording.search_reply(before, turn, search, question, reading, title, len(chat.turns))
        )

    def _of_several(self, draft: Turn, reading: Reading, searches: dict[int, Search]) -> Turn:
        turn = self._shelved(draft, searches, dressing.ideas(searches).rows)
        return replace(turn, message=items_wording.several_reply(turn, searches, reading))

    def _of_a_look(self, draft: Turn, look: Look, reading: Reading, searches: dict[int, Search]) -> Turn:
        index, state, before = self._index, draft.state, replace(self._chat.latest, state=self._chat.state)
        if look.outfit or state.total:
            fits = {place: self._fits[search.item] for place, search in searches.items()}
            is_of_one = not draft.patch.others and bool(draft.patch.goes_to is not None or draft.patch.opens)
            dressed = dressing.outfit(index, state, searches, fits, before, focused=is_of_one and not draft.patch.total)
        else:
            sound = {place: dressing.only_sound(search, self._fits[search.item]) for place, search in searches.items()}
            dressed = dressing.ideas(sound, first_leads=len(searches) == 2 and _has_one_answer(look))
        rows = {place: shown for place, shown in dressed.rows.items() if len(shown)}
        is_a_swap = before.is_outfit and before.product_ids and draft.patch.dismiss and not draft.patch.others
        if is_a_swap and state.focus not in rows:
            message = look_wording.no_swap(state.item, state.total, index.currency)
            return replace(draft, state=before.state, shelves=before.shelves, message=message)
        turn = self._shelved(draft, searches, rows or dict.fromkeys(searches, np.empty(0, int)))
        if not rows and dressed.cost:
            message, way_out = look_wording.over_the_total(turn, look, dressed.cost, index.currency)
            return replace(turn, message=message, loosenings=(way_out,))
        if rows and turn.is_outfit:
            proposed = {place: offered(index, state.items[place]).product(shown[0]) for place, shown in rows.items()}
            main = look_wording.outfit_reply(turn, look, proposed, dressed.cost, before)
        else:
            main = look_wording.ideas_reply(turn, look, before)
        lacking = [place for place in searches if rows and place not in (*rows, *dressed.left_out)]
        question = look_wording.question_for(index, turn, look) if self._policy.may_ask else Question(None)
        sentences = (*reading.remarks, main, look_wording.gaps(turn, lacking, dressed.left_out), question.text)
        return replace(turn, message=" ".join(filter(None, sentences)), asked=question.topic, answers=question.answers)

    def _shelved(self, draft: Turn, searches: dict[int, Search], rows: dict[int, np.ndarray]) -> Turn:
        shelves = (replace(searches[place], top=top).shelf(self._index, place) for place, top in rows.items())
        return replace(draft, shelves=tuple(shelves))

    def _raised(self, turn: Turn, searches: dict[int, Search]) -> tuple[str, ...]:
        rows = (one.ranked.rows[one.ranked.columns.get("raised_by_profile", slice(0))] for one in searches.values())
        raised = {self._index.ids[row] for some in rows for row in some}
        return tuple(name for name in turn.product_ids if name in raised)


def _has_one_answer(look: Look) -> bool:
    return look.situation in situations() and situations()[look.situation].mainly
