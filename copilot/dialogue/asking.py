"""Whether to ask, and about what, under each policy."""

import numpy as np

from copilot.dialogue import showing
from copilot.dialogue.questions import Question, pose, weigh_questions
from copilot.index.catalog_index import Index
from copilot.memory import history
from copilot.memory.conversation import Conversation
from copilot.memory.reducer import is_switch
from copilot.records.patch import Patch, Topic
from copilot.records.turn import ASK_ATTRIBUTES
from copilot.search.ranking import Ranking
from copilot.settings import LIST_LENGTH

_TOPICS = {attribute: topic for topic, attribute in ASK_ATTRIBUTES.items()}
# The open question wins ties: it is never worse, and it still works if the shopper is not the script after all.
_TIE = 0.01


def choose_question(
    index: Index, chat: Conversation, patch: Patch, ranking: Ranking, *, has_leader: bool
) -> tuple[Question, dict[str, float]]:
    """The question, and the value of each one that could have been asked."""
    if not chat.may_ask:
        return Question(None), {}
    if ranking.belief and ranking.scripted:
        values = showing.script_questions(ranking, ranking.belief)
        return Question(_TOPICS[max(values, key=lambda name: values[name] + _TIE * (name == "other"))]), values
    afresh = patch.command == "start_over" or is_switch(chat.latest.state, patch)
    asked = [] if afresh else history.asked_in_this_search(chat.searches, ranking.state)
    if patch == Patch() and chat.settings.policy == "chat":
        asked = asked[:-1]  # A change of profile answers nothing, so the question stands.
    topics = [turn.asked for turn in asked if turn.asked]
    candidates = _candidates(ranking)
    splits = weigh_questions(index, ranking.state, candidates, topics)
    topic: Topic | None = max(splits, key=lambda name: splits[name].value, default=None)
    if chat.settings.policy == "agent":
        # One shrug does not prove that the script has nothing more to say.
        topic = "other" if topic is None or (ranking.belief and topics[-2:] != ["other", "other"]) else topic
    elif has_leader:
        topic = None
    by_value = sorted(splits, key=lambda name: splits[name].value)
    values = {ASK_ATTRIBUTES[name]: splits[name].value for name in by_value}
    hinted = {hint for turn in asked for hint in turn.topics}
    fresh = {name: split for name, split in splits.items() if name == topic or name not in hinted}
    return pose(index, fresh, topic, candidates, ranking.filtered.matching), values


def _candidates(ranking: Ranking) -> np.ndarray:
    matching = ranking.rows[ranking.filtered.matching[ranking.rows]]
    return matching if len(matching) >= LIST_LENGTH else ranking.rows[: 3 * LIST_LENGTH]
