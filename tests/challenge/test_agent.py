"""The challenge's contract."""

import os
import socket
import subprocess
import sys

import pytest

from copilot.records.turn import ASK_ATTRIBUTES
from starter.agent import Agent
from tests.boutique import LISTINGS, write_catalog

IDS = {listing["parent_asin"] for listing in LISTINGS}


@pytest.fixture(scope="module")
def agent(boutique_file):
    return Agent(str(boutique_file))


def shown(reply):
    return [item["parent_asin"] for item in reply["recommendations"]]


def play(agent, name, messages):
    agent.reset(name, {})
    return [agent.respond(name, message, turn, 10) for turn, message in enumerate(messages, 1)]


@pytest.mark.parametrize(
    "message", ["boots", "", None, 42, "\ud800", "x" * 100_000, "undo", "'; DROP TABLE listings; --"]
)
def test_any_message_gets_a_legal_reply(agent, message):
    for reply in play(agent, "legal", [message, "a dress", message]):
        assert reply.keys() == {"message", "ask_attribute", "recommendations", "usage"}
        assert isinstance(reply["message"], str)
        assert reply["ask_attribute"] in {None, *ASK_ATTRIBUTES.values()}
        assert len(set(shown(reply)) & IDS) == len(shown(reply)) <= 10
        assert reply["usage"] == {"prompt_tokens": 0, "completion_tokens": 0}


@pytest.mark.parametrize("profile", [None, {}, {"preference_tags": None}, {"preference_tags": [3, "fit"]}, "text"])
def test_any_profile_is_accepted(agent, profile):
    agent.reset("profile", profile)
    assert shown(agent.respond("profile", "a watch", 1, 10))[0] == "watch"


def test_interleaved_sessions_get_what_they_would_get_alone(agent):
    scripts = {"a": ["boots", "black", "no leather"], "b": ["a dress", "red", "under $200"]}
    alone = {name: play(agent, name, messages) for name, messages in scripts.items()}
    for name in scripts:
        agent.reset(name, {})
    for turn in range(3):
        for name, messages in scripts.items():
            assert agent.respond(name, messages[turn], turn + 1, 10) == alone[name][turn]


def test_no_question_on_turn_ten(agent):
    replies = play(agent, "long", ["just looking"] + ["Those are not right yet."] * 9)
    assert replies[0]["ask_attribute"] is not None
    assert replies[9]["ask_attribute"] is None
    assert "?" not in replies[9]["message"]


def test_without_the_shortlist_it_shows_ten(agent, boutique_file):
    opening = "I'm looking for Shoes & Jewelry Dresses. A key requirement is: cotton."
    assert len(shown(play(agent, "short", [opening])[0])) < 10
    assert len(shown(play(Agent(boutique_file, shortlist=False), "full", ["clothes"])[0])) == 10


def test_it_uses_no_network_even_with_an_llm_configured(boutique_file, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as endpoint:
        monkeypatch.setenv("COPILOT_LLM_BASE_URL", f"http://127.0.0.1:{endpoint.getsockname()[1]}/v1")
        monkeypatch.setenv("COPILOT_LLM_MODEL", "any")
        play(Agent(boutique_file), "offline", ["that zany whatsit from the telly", "hmm, you know the one"])
        endpoint.setblocking(False)
        with pytest.raises(BlockingIOError):
            endpoint.accept()


def test_the_official_files_oddities(tmp_path):
    boots = next(listing for listing in LISTINGS if listing["parent_asin"] == "boot-black")
    oddities = [
        {"title": ""},
        {"price": "—"},
        {"price": "from 12.99"},
        {"price": 0},
        {"store": None, "features": [], "categories": []},
        {"details": {"Best Sellers Rank": {"Boots": 12}, "Department": "Mens"}},
        {"features": ["Lens: Non-Polarized; frame: metal"]},
        {"title": "Icefield", "categories": ["Clothing, Shoes & Jewelry", "Boot Shop", "Women", "Snow & Cold Weather"]},
    ]
    rows = [boots | oddity | {"parent_asin": f"odd{number}"} for number, oddity in enumerate(oddities)]
    agent = Agent(write_catalog(tmp_path / "odd.jsonl", rows), shortlist=False)
    assert set(shown(play(agent, "all", ["boots"])[0])) == {row["parent_asin"] for row in rows}
    quoted = play(agent, "quote", ["I'm looking for Boots. A key requirement is: Lens: Non-Polarized; frame: metal."])
    assert shown(quoted[0])[0] == "odd6"


def test_it_starts_where_only_a_temporary_folder_can_be_written(boutique_file, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "tmp").mkdir()
    # A folder under a file cannot be made, even by root.
    places = {
        "HOME": str(tmp_path / "file"),
        "COPILOT_HOME": str(tmp_path / "file/home"),
        "TMPDIR": str(tmp_path / "tmp"),
    }
    code = "import sys; from starter.agent import Agent; print(Agent(sys.argv[1]).respond('s', 'a watch', 1, 10))"
    output = subprocess.check_output([sys.executable, "-c", code, boutique_file], env=os.environ | places, text=True)
    assert "'parent_asin': 'watch'" in output
    assert list((tmp_path / "tmp").glob("shopping-copilot-*/indexes/*/manifest.json"))
