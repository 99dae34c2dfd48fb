"""Whether to ask, and about what."""

import numpy as np

from copilot.dialogue.policy import Policy
from copilot.dialogue.questions import Question, pose, weigh_questions
from copilot.dialogue.showing import Search
from copilot.index.catalog_index import Index
from copilot.memory import history
from copilot.memory.conversation import Conversation
from copilot.memory.labels import exclusion_label, want_label
from copilot.records.candidates import Candidates
from copilot.records.patch import Patch, Want
from copilot.records.turn import ASK_ATTRIBUTES, Choice
from copilot.settings import LIST_LENGTH

_SAMPLE = 80
# With fewer matches than this, the near misses are worth telling apart too.
_FEW = LIST_LENGTH


def choose_question(
    index: Index, chat: Conversation, policy: Policy, patch: Patch, search: Search
) -> tuple[Question, dict[str, float]]:
    """The question, and the value of each one that could have been asked."""
    if not policy.may_ask:
        return Question(None), {}
    if own := policy.own_question(search.item, search.ranked):
        return Question(own[0]), own[1]
    afresh = history.starts_afresh(chat.latest.item, patch)
    asked = policy.answered(patch, [] if afresh else history.asked_in_this_search(chat.searches, search.item))
    topics = [turn.asked for turn in asked if turn.asked]
    candidates = _candidates(search.ranked)
    splits = weigh_questions(index, search.item, candidates, topics, gift=policy.buys_a_gift)
    best = max(splits, key=lambda name: splits[name].value, default=None)
    topic = policy.settle_topic(best, topics, is_settled=search.is_settled)
    by_value = sorted(splits, key=lambda name: splits[name].value)
    values = {ASK_ATTRIBUTES[name]: splits[name].value for name in by_value}
    hinted = {hint for turn in asked for hint in turn.topics}
    fresh = {name: split for name, split in splits.items() if name == topic or name not in hinted}
    return pose(index, fresh, topic, candidates, search.filtered), values


def doubt_question(want: Want) -> Question:
    """ "Wool, or no wool?" """
    wanted, avoided = want_label(want), exclusion_label(want)
    answers = (
        Choice(wanted[0].upper() + wanted[1:], Patch(replace=(want,))),
        Choice(avoided[0].upper() + avoided[1:], Patch(exclude=(want,))),
    )
    return Question(want.attribute, answers=answers, text=f"{answers[0].label}, or {avoided}?")


def _candidates(ranked: Candidates) -> np.ndarray:
    likeliest = ranked.likeliest(len(ranked))
    matching = likeliest[ranked.matching[likeliest]]
    return ranked.rows[matching[:_SAMPLE] if len(matching) >= _FEW else likeliest[: 3 * LIST_LENGTH]]
