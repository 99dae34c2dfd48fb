"""How the challenge's agent plays one turn: for the score, against a shopper who quotes a listing."""

from dataclasses import replace

import numpy as np

from copilot.base.text import words
from copilot.challenge import shortlist
from copilot.challenge.script_evidence import RANGE, Belief, Exchange, ScriptEvidence
from copilot.index.catalog_index import Index
from copilot.memory import history
from copilot.memory.conversation import Conversation
from copilot.records.candidates import Candidates
from copilot.records.patch import Patch, Topic
from copilot.records.state import Item
from copilot.records.turn import ASK_ATTRIBUTES, Turn
from copilot.search.filters import Filtered
from copilot.search.guidance import Evidence, Guidance
from copilot.search.query import messages_behind
from copilot.settings import CHALLENGE_TURNS, LIST_LENGTH
from copilot.understanding.reading import Reading

_TOPICS = {attribute: topic for topic, attribute in ASK_ATTRIBUTES.items()}
# The open question wins ties: it is never worse, and it still works if the shopper is not the script after all.
_TIE = 0.01
# Without the script to go by, assume that the next answer will split the candidates this many ways.
_ASSUMED_SPLIT = 2
# However a shopper words it, the challenge's targets are mostly much-rated, full listings.
_PRIOR_OFF_SCRIPT = 0.3


class AgentPolicy:
    needs_embeddings = True
    offers_loosenings = buys_a_gift = False

    def __init__(self, index: Index, script: ScriptEvidence, chat: Conversation, said: str) -> None:
        self._index, self._script, self._chat, self._said = index, script, chat, said
        self.may_ask = chat.settings.questions and chat.turn_number < CHALLENGE_TURNS
        believes = chat.settings.script_evidence and chat.turn_number <= CHALLENGE_TURNS
        self._belief = script.believe(self._exchanges(said)) if believes else None

    def heed(self, reading: Reading) -> Reading:
        """Every turn is scored, so small talk does not pause the search; nor is a quoted fact taken for a command."""
        # It stays with one item, and the script could not answer a question about its own meaning.
        reading = reading.without_look or reading
        one_item = replace(reading.patch, opens=False, goes_to=None, others=(), total=None, choose=None)
        reading = replace(reading, patch=one_item, doubt=None)
        if reading.patch.command == "reject":
            # It holds back what it has shown anyway, and must be free to show it again after a change of mind.
            reading = replace(reading, patch=replace(reading.patch, dismiss=()))
        chatter = bool(self._chat.searches) and reading.aside not in (None, "not_carried", "inquiry", "too_long")
        misread = self._belief is not None and (reading.aside or reading.patch.command in ("undo", "start_over"))
        return (
            replace(reading, patch=replace(reading.patch, command=None), aside=None, inquiry=None)
            if chatter or misread
            else reading
        )

    def guide(self, patch: Patch, item: Item, filtered: Filtered) -> Guidance:
        available, belief, evidence = np.ones(len(self._index), bool), self._belief, None
        available[self._proven_misses(patch, item)] = False
        if belief:
            about = "the facts quoted so far"
            evidence = Evidence("script", about, belief.rows, belief.evidence, _explains(belief, item))
        messages = messages_behind(item, [*self._chat.searches, Turn(self._said, "", patch=patch)])
        prior = self._script.prior if belief else _PRIOR_OFF_SCRIPT * self._script.prior
        return Guidance(available, messages, evidence, prior, heeds_withdrawn=True, matches_first=False)

    def own_question(self, item: Item, ranked: Candidates) -> tuple[Topic, dict[str, float]] | None:
        """Each attribute's value is the chance that its answer tells the wanted product from another."""
        if not (belief := self._belief) or not _explains(belief, item):
            return None
        rows, chances = _likeliest(ranked)
        answers = _by_rank(rows, belief, np.array(list(belief.answers.values())))
        alike = answers[:, :, None] == answers[:, None, :]
        values = dict(zip(belief.answers, (1 - alike @ chances @ chances).tolist(), strict=True))
        return _TOPICS[max(values, key=lambda name: values[name] + _TIE * (name == "other"))], values

    def answered(self, patch: Patch, asked: list[Turn]) -> list[Turn]:
        return asked

    def settle_topic(self, best: Topic | None, asked: list[Topic], *, is_settled: bool) -> Topic | None:
        # One shrug does not prove that the script has nothing more to say.
        return "other" if best is None or (self._belief and asked[-2:] != ["other", "other"]) else best

    def list_length(self, ranked: Candidates, topic: Topic | None) -> int:
        if not self._chat.settings.shortlist:
            return LIST_LENGTH
        (rows, chances), belief, turn = _likeliest(ranked), self._belief, self._chat.turn_number
        if not len(chances):
            return 0
        if belief is None:
            return shortlist.best_length(chances, np.arange(len(chances)) % _ASSUMED_SPLIT, turn)
        if chances @ _by_rank(rows, belief, belief.counts_now) < 0.01:
            return LIST_LENGTH  # No hit can count before the change of mind, so a full list costs nothing.
        answers = belief.answers.get(ASK_ATTRIBUTES[topic]) if topic else None
        groups = np.zeros(len(chances)) if answers is None else _by_rank(rows, belief, answers)
        return shortlist.best_length(chances, groups, turn)

    def _exchanges(self, said: str) -> list[Exchange]:
        turns = self._chat.turns
        messages = [*(turn.said for turn in turns), said]
        asked = [None, *(turn.ask_attribute for turn in turns)]
        shown = [*(tuple(self._index.rows_of(turn.product_ids).tolist()) for turn in turns), ()]
        return list(map(Exchange, messages, asked, shown))

    def _proven_misses(self, patch: Patch, item: Item) -> np.ndarray:
        chat, belief = self._chat, self._belief
        fresh_start = patch.retract or history.changed_mind(chat.latest.item, item)
        seen = self._index.rows_of([] if fresh_start else history.seen_since_change_of_mind(chat.searches))
        # What was shown before a change of mind is not a proven miss, however the change was worded.
        return seen[~np.isin(seen, belief.rows[belief.evidence > RANGE / 2])] if belief else seen


def _explains(belief: Belief, item: Item) -> bool:
    definite = (want for want in item.wants if want.attribute not in ("word", "budget", "size"))
    return all(belief.explained.issuperset(words(want.said)) for want in definite)


def _likeliest(ranked: Candidates) -> tuple[np.ndarray, np.ndarray]:
    """Their rows and their chances."""
    places = ranked.likeliest(shortlist.HORIZON)
    return ranked.rows[places], ranked.chances[places]


def _by_rank(rows: np.ndarray, belief: Belief, values: np.ndarray) -> np.ndarray:
    """A value of the belief's for each row; 0 where it has none."""
    order = np.argsort(belief.rows)
    places = order[np.minimum(belief.rows.searchsorted(rows, sorter=order), len(order) - 1)]
    return np.where(belief.rows[places] == rows, values[..., places], 0)
