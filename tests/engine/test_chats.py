import json
import shutil
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copilot import CopilotError
from copilot.base import storage
from copilot.engine.chats import FORMAT, Game, SavedChat, load_chat, save_chat
from copilot.records.turn import Turn
from copilot.search.profile import PREFERENCE_TAGS
from copilot.ui.chat.actions import Action, perform

SAMPLE = Path(__file__).with_name("samples") / "chat-format-1.json"
MESSAGES = st.one_of(
    st.sampled_from(
        [
            *("black stilettos under $80", "a gift for my dad, around $50", "no leather", "size 8", "silk, under $3"),
            *("snaekers", "more", "undo", "start over", "compare 1 and 2", "more like #2", "thanks", "laptops"),
            f"boots under ${'9' * 400}",
        ]
    ),
    st.text(st.characters()),
)


def path_of(chat):
    return storage.folder("chats") / f"{chat.id}.json"


def saved_chat():
    chat = SavedChat(catalog="0" * 16, turns=(Turn("boots", "Here are some."),))
    save_chat(chat)
    return chat


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(MESSAGES, max_size=6), st.sets(st.sampled_from(PREFERENCE_TAGS)), st.none() | st.builds(Game))
def test_a_saved_chat_reads_back_equal(demo, messages, tags, game):
    chat = SavedChat(catalog=demo.catalog.fingerprint, tags=tuple(sorted(tags)), saved=("a", "b"), game=game)
    for message in messages:
        chat = perform(demo, chat, Action("say", message))
    save_chat(chat)
    # As dictionaries, so that fields which equality leaves out are compared too.
    assert asdict(load_chat(chat.id)) == asdict(chat)


def holds(opened, stored):
    """A later release may add fields, but must lose none."""
    if isinstance(stored, dict):
        return all(name in opened and holds(opened[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(opened) == len(stored) and all(map(holds, opened, stored))
    return opened == stored


def test_the_kept_sample_opens_whole_and_can_be_continued(demo):
    stored = json.loads(SAMPLE.read_bytes())
    shutil.copy(SAMPLE, storage.folder("chats") / f"{stored['id']}.json")
    chat = load_chat(stored["id"])
    assert holds(asdict(chat), stored)
    assert perform(demo, chat, Action("say", "under $100")).turns[-1].state.values("kind") == ["boots"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[: len(content) // 2], "is damaged"),
        (lambda content: b"", "is damaged"),
        (lambda content: b"\xff" + content, "is damaged"),
        (lambda content: b"[" * 100_000, "is damaged"),
        (lambda content: content.replace(b'"said"', b'"sad"'), "is damaged"),
        (lambda content: content.replace(b'"turns"', b'"tunrs"'), "is damaged"),
        (lambda content: content.replace(b'"id":"', b'"id":"0'), "is damaged"),
        (lambda content: json.dumps({"format": FORMAT + 1}).encode(), "is from a newer release"),
    ],
)
def test_an_unreadable_file_is_named_and_never_overwritten(spoil, cause):
    chat = saved_chat()
    path_of(chat).write_bytes(spoiled := spoil(path_of(chat).read_bytes()))
    for attempt in (lambda: load_chat(chat.id), lambda: save_chat(chat)):
        with pytest.raises(CopilotError, match=f"{chat.id}.json {cause}"):
            attempt()
    assert path_of(chat).read_bytes() == spoiled


@pytest.mark.parametrize("chat_id", ["", "../chats/x", "A" * 32, "0" * 32 + "\n"])
def test_only_an_id_can_name_a_file(chat_id):
    with pytest.raises(CopilotError, match="not a link to a chat"):
        load_chat(chat_id)


def test_an_unknown_id_is_said_to_be_unknown():
    with pytest.raises(CopilotError, match="no chat with that link"):
        load_chat("f" * 32)


def test_a_kill_during_a_save_keeps_the_last_finished_one():
    chat = saved_chat()
    # It dies with the new turn written but not yet in place.
    script = f"""
import dataclasses, os
from copilot.engine.chats import load_chat, save_chat
chat = load_chat("{chat.id}")
os.fsync = lambda handle: os._exit(9)
save_chat(dataclasses.replace(chat, turns=chat.turns * 2))
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=storage.bundled(".")).returncode == 9
    assert load_chat(chat.id) == chat
    save_chat(longer := replace(chat, turns=chat.turns * 3))
    assert load_chat(chat.id) == longer
