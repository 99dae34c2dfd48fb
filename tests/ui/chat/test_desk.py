from concurrent.futures import ThreadPoolExecutor
from functools import partial

from copilot.engine.chats import load_chat, save_chat
from copilot.records.saved_chat import SavedChat
from copilot.ui.chat.actions import Action, perform
from copilot.ui.chat.desk import Desk


def test_two_tabs_on_one_chat_lose_no_turn_and_hold_none_in_memory(demo):
    chat = perform(demo, SavedChat(catalog=demo.catalog.fingerprint), Action("say", "boots"))
    save_chat(chat)
    tabs = [Desk("chat"), Desk("chat")]
    for number in range(12):
        tabs[number % 2].take(Action("say", f"under ${50 + number}"))
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda desk: desk.work(chat, partial(perform, demo)), tabs))
    assert sorted(turn.said for turn in load_chat(chat.id).turns[1:]) == [f"under ${50 + n}" for n in range(12)]
    assert [desk.held for desk in tabs] == [None, None]
