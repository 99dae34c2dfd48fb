from dataclasses import replace

import pytest

from copilot import CopilotError
from copilot.base.limits import CHAT_TURNS
from copilot.records.saved_chat import SavedChat
from copilot.search.profile import PREFERENCE_TAGS
from copilot.ui.chat.actions import MOST_COMPARED, Action, perform


@pytest.fixture
def chat(demo):
    return perform(demo, SavedChat(catalog=demo.catalog.fingerprint), Action("say", "black dress"))


def test_the_same_click_twice_is_one_turn(demo, chat):
    click = Action("more", seen=1)
    once = perform(demo, chat, click)
    assert len(once.turns) == 2
    assert perform(demo, once, click) == once
    assert len(perform(demo, once, Action("more", seen=2)).turns) == 3


def test_a_click_made_before_a_reply_arrived_still_counts(demo, chat):
    moved_on = perform(demo, chat, Action("say", "under $60"))
    state = perform(demo, moved_on, Action("remove", "0:black", seen=1)).turns[-1].item
    assert (state.values("color"), state.budget.high) == ([], 60)


def test_cards_can_be_dismissed_or_followed(demo, chat):
    second = chat.turns[0].product_ids[1]
    assert second not in perform(demo, chat, Action("dismiss", second, seen=1)).turns[-1].product_ids
    assert perform(demo, chat, Action("like", second, seen=1)).turns[-1].item.like == second


@pytest.mark.parametrize(
    "verb", ["answer", "remove", "flip", "like", "dismiss", "compare", "go", "open", "swap", "complete", "unheard-of"]
)
def test_a_click_on_nothing_does_nothing(demo, chat, verb):
    assert perform(demo, chat, Action(verb, "not on the page", seen=1)) == chat


def test_a_profile_reorders_the_list_and_marks_what_moved(demo, chat):
    turns = (perform(demo, chat, Action("profile", tag)).turns[-1] for tag in PREFERENCE_TAGS)
    turn = next(turn for turn in turns if turn.moved_by_profile)
    assert turn.product_ids != chat.turns[0].product_ids
    assert turn.item.wants == chat.turns[0].item.wants


def test_limits_are_refused_in_words(demo, chat):
    with pytest.raises(CopilotError, match=f"limit of {CHAT_TURNS} turns"):
        perform(demo, replace(chat, turns=chat.turns * CHAT_TURNS), Action("say", "navy"))
    ids = chat.turns[0].product_ids
    with pytest.raises(CopilotError, match="take one out"):
        perform(demo, replace(chat, compared=ids[:MOST_COMPARED]), Action("compare", ids[-1]))
