import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from copilot import Copilot
from copilot.engine.core import DEMO_CATALOG
from copilot.records.turn import Usage
from starter.agent import Agent
from tests.models.llm.standin import KEY, PUZZLE, completion, flood, hang_up, raw, silence, trickle

ECHO = json.dumps({"error": {"message": f"Incorrect API key provided: {KEY}"}})
RED = completion({"add": [{"attribute": "color", "value": "red"}]})


def assert_falls_back(copilot, demo, cause):
    chat, plain = copilot.chat(), demo.chat()
    for message in ("boots", PUZZLE):
        turn, expected = chat.say(message).turn, plain.say(message).turn
    assert (turn.message, turn.item, turn.product_ids) == (expected.message, expected.item, expected.product_ids)
    assert turn.trace.understood_by == "rules"
    [note] = turn.trace.notes
    assert cause in note
    assert KEY not in repr(turn) + repr(copilot.pipeline.llm.endpoint)
    return turn


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (raw(ECHO, 429), "rate limit"),
        (raw(ECHO, 401), "did not accept the key"),
        (raw(ECHO, 404), "was not found"),
        (raw(ECHO, 500), "HTTP 500"),
        (raw("<html>Sign in</html>"), "other than a chat completion"),
        (raw('{"choices": []}'), "other than a chat completion"),
        (raw("[]"), "other than a chat completion"),
        (hang_up, "could not be reached"),
        (flood, "too long"),
    ],
)
def test_a_failing_server_is_asked_once_and_the_rules_answer(copilot, demo, server, reply, cause):
    server.replies = [reply]
    assert assert_falls_back(copilot, demo, cause).usage == Usage()
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (completion(None, refusal="I can't help with that."), "refused"),
        (completion("", "content_filter"), "refused"),
        (completion("I'm sorry, I can't help with that."), "JSON"),
        (completion('{"add": [{"attribute": "color", "val', "length"), "JSON"),
        (completion({"add": [{"attribute": "quote", "value": "red"}]}), "JSON"),
        (completion({"command": "start_over"}), "JSON"),
        (completion({"budget": {"low": 90, "high": 10}}), "JSON"),
        (completion({"budget": {"high": -5}}), "JSON"),
        (completion('{"budget": {"high": NaN}}'), "JSON"),
    ],
)
def test_a_useless_answer_is_set_aside_but_its_tokens_are_counted(copilot, demo, server, reply, cause):
    server.replies = [reply]
    assert assert_falls_back(copilot, demo, cause).usage == Usage(120, 30)


@pytest.mark.parametrize("reply", [silence, trickle])
def test_an_answer_that_never_ends_is_given_up(copilot, demo, server, reply):
    server.replies, copilot.pipeline.llm.endpoint.seconds = [reply], 0.5
    assert_falls_back(copilot, demo, "did not answer within 0.5 seconds")


def test_a_server_that_rejects_the_options_is_asked_without_them_from_then_on(copilot, server):
    server.replies = [raw(ECHO, 400), RED, RED]
    for _ in range(2):
        assert copilot.chat().say(PUZZLE).turn.item.values("color") == ["red"]
    assert ["response_format" in request for request in server.requests] == [True, False, False]


def test_half_a_configuration_is_named(demo, server, monkeypatch):
    monkeypatch.delenv("COPILOT_LLM_MODEL")
    assert_falls_back(Copilot(demo.catalog), demo, "COPILOT_LLM_MODEL")


def test_a_missing_library_is_named(copilot, demo, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    assert_falls_back(copilot, demo, "openai library")


def test_a_key_meant_for_openai_is_not_sent_elsewhere(demo, server, monkeypatch):
    monkeypatch.delenv("COPILOT_LLM_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.replies = [RED]
    Copilot(demo.catalog).chat().say(PUZZLE)
    assert KEY not in server.requests[0]["authorization"]


def test_it_works_inside_a_running_event_loop(copilot, server):
    async def notebook_cell():
        return copilot.chat().say(PUZZLE)

    server.replies = [RED]
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, notebook_cell()).result().turn.trace.understood_by == "llm"


def test_the_challenges_agent_never_calls_it(server):
    assert Agent(DEMO_CATALOG).respond("session", PUZZLE)["usage"] == {"prompt_tokens": 0, "completion_tokens": 0}
    assert server.requests == []
