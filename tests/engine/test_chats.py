import json
import subprocess
import sys
from dataclasses import asdict, fields, is_dataclass, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copilot import CopilotError
from copilot.base import storage
from copilot.engine import chat_format
from copilot.engine.chats import load_chat, save_chat
from copilot.engine.turn_format import FORMAT, Stored
from copilot.records.saved_chat import Game, SavedChat
from copilot.records.turn import Turn
from copilot.search.profile import PREFERENCE_TAGS
from copilot.ui.chat.actions import Action, perform
from tests.engine.format_1 import as_format_1, holds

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
    return storage.folder("chats") / f"{chat.id}.jsonl"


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
    assert asdict(chat_format.parse(path_of(chat).read_bytes())[0]) == asdict(chat)


def sample_chat(change=lambda content: content):
    chat_id = json.loads(SAMPLE.read_bytes())["id"]
    (storage.folder("chats") / f"{chat_id}.json").write_bytes(change(SAMPLE.read_bytes()))
    return load_chat(chat_id)


def test_a_chat_of_format_1_opens_whole_and_can_be_continued(demo, home):
    chat, stored = sample_chat(), json.loads(SAMPLE.read_bytes())
    assert holds(asdict(chat) | {"format": 1, "turns": list(map(as_format_1, chat.turns))}, stored)
    save_chat(longer := perform(demo, chat, Action("say", "under $100")))
    assert longer.turns[-1].item.values("kind") == ["boots"]
    assert asdict(chat_format.parse(path_of(chat).read_bytes())[0]) == asdict(longer)


@pytest.mark.parametrize(
    "change", [(b'"exclusions"', b'"ruled_out"'), (b'"retract":false', b'"retract":false,"new":1')]
)
def test_an_unknown_or_missing_field_of_format_1_is_an_error(home, change):
    with pytest.raises(CopilotError, match="is damaged"):
        sample_chat(lambda content: content.replace(*change))


def test_the_kept_chat_of_format_2_opens_whole():
    chat = chat_format.parse(SAMPLE.with_name("chat-format-2.jsonl").read_bytes())[0]
    several, question, outfit = chat.turns
    assert [item.values("kind") for item in several.state.items] == [["dresses"], ["boots"]]
    assert question.inquiry.places == (0,)
    assert (outfit.state.total, outfit.state.look.outfit) == (300, True)


def test_every_field_of_every_stored_class_is_stored():
    forms = [form for form in Stored.__subclasses__() if is_dataclass(getattr(form, "record", None))]
    assert len(forms) > 10
    for form in forms:
        assert set(form.model_fields) == {field.name for field in fields(form.record)}, form
        assert all(field.is_required() for field in form.model_fields.values()), form


def test_a_turn_neither_reads_nor_rewrites_the_earlier_ones(monkeypatch):
    chat = saved_chat()
    before = path_of(chat).read_bytes()
    monkeypatch.delattr(chat_format, "parse")
    save_chat(longer := replace(load_chat(chat.id), turns=chat.turns * 2))
    assert load_chat(chat.id) == longer
    assert path_of(chat).read_bytes() == before + before.partition(b"\n")[2]


def test_two_processes_that_continue_one_chat_keep_every_turn():
    chat = saved_chat()
    script = f"""
import dataclasses, sys
from copilot.engine.chats import load_chat, locked_chat, save_chat
from copilot.records.turn import Turn
for number in range(20):
    with locked_chat("{chat.id}"):
        chat = load_chat("{chat.id}")
        save_chat(dataclasses.replace(chat, turns=(*chat.turns, Turn(f"{{sys.argv[1]}} {{number}}", ""))))
"""
    both = [subprocess.Popen([sys.executable, "-c", script, name], cwd=storage.bundled(".")) for name in "ab"]
    assert [process.wait() for process in both] == [0, 0]
    assert len({turn.said for turn in load_chat(chat.id).turns}) == 41


def test_a_stale_copy_is_never_saved_over_newer_turns():
    chat = saved_chat()
    save_chat(newer := replace(chat, turns=(*chat.turns, Turn("red", ""))))
    with pytest.raises(CopilotError, match="continued elsewhere"):
        save_chat(replace(chat, turns=(*chat.turns, Turn("blue", ""))))
    assert load_chat(chat.id) == newer


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[: len(content) // 2], "is damaged"),
        (lambda content: b"", "is damaged"),
        (lambda content: b"\xff" + content, "is damaged"),
        (lambda content: b"[" * 100_000, "is damaged"),
        (lambda content: content.replace(b'"said"', b'"sad"'), "is damaged"),
        (lambda content: content.replace(b'"exclusions":[],', b""), "is damaged"),
        (lambda content: content.replace(b'"turns"', b'"tunrs"'), "is damaged"),
        (lambda content: content.replace(b'"id":"', b'"id":"0'), "is damaged"),
        (lambda content: json.dumps({"format": FORMAT + 1}).encode(), "is from a newer release"),
    ],
)
def test_an_unreadable_file_is_named_and_never_overwritten(spoil, cause):
    chat = saved_chat()
    path_of(chat).write_bytes(spoiled := spoil(path_of(chat).read_bytes()))
    for attempt in (lambda: load_chat(chat.id), lambda: save_chat(chat)):
        with pytest.raises(CopilotError, match=f"{chat.id}.jsonl {cause}"):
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
    # It dies with the new turn written only in part.
    script = f"""
import dataclasses, os
from copilot.engine.chats import load_chat, save_chat
chat = load_chat("{chat.id}")
os.fsync = lambda handle: (os.ftruncate(handle, os.fstat(handle).st_size - 9), os._exit(9))
save_chat(dataclasses.replace(chat, turns=chat.turns * 2))
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=storage.bundled(".")).returncode == 9
    assert load_chat(chat.id) == chat
    save_chat(longer := replace(chat, turns=chat.turns * 3))
    assert load_chat(chat.id) == longer
