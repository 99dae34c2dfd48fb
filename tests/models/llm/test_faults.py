import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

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
    assert turn.trace.understood_by == "words"
    [note] = turn.trace.notes
    assert cause in note
    assert KEY not in repr(turn) + repr(copilot.pipeline.llm.endpoint)
    return turn


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (raw(ECHO, 429), "rate limit"),
        (raw(ECHO, 401), "did not accept the key"),
        (raw(ECHO, 402), "no credit"),
        (raw(ECHO, 403), "moderation or its access rules (HTTP 403)"),
        (raw(ECHO, 400), "did not accept the key"),
        (raw('{"error": {"code": "context_length_exceeded"}}', 400), "more text than its model can read"),
        (raw('{"error": {"code": 402, "message": "Add credits"}}'), "no credit left (error 402 inside an HTTP 200)"),
        (raw('{"choices": [{"error": {"code": "429"}, "message": {"content": "{}"}}]}'), "rate limit"),
        (raw('{"choices": [{"finish_reason": "error", "message": {"content": "{}"}}]}'), "an error inside"),
        (raw(ECHO), "an error inside"),
        (partial(flood, status=400), "too long a reply (HTTP 400)"),
        (partial(flood, status=429), "rate limit"),
        (raw("[" * 100_000), "other than a chat completion"),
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
        (completion('{"add": [{"attribute": "color", "val', "length"), "ran out of tokens"),
        (completion(None, "length"), "ran out of tokens"),
        (completion('<think>Perhaps {"no_preference": true}'), "ran out of tokens"),
        (completion('Perhaps {"no_preference": true}, or', "length"), "ran out of tokens"),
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
def test_an_answer_that_never_ends_is_given_up(demo, server, monkeypatch, reply):
    monkeypatch.setenv("COPILOT_LLM_SECONDS", "0.5")
    server.replies = [reply]
    assert_falls_back(Copilot(demo.catalog), demo, "did not answer within 0.5 seconds")


@pytest.mark.parametrize("value", ["soon", "0", "-1", "nan", "inf"])
def test_a_time_limit_that_is_no_such_thing_is_named(demo, server, monkeypatch, value):
    monkeypatch.setenv("COPILOT_LLM_SECONDS", value)
    assert_falls_back(Copilot(demo.catalog), demo, "COPILOT_LLM_SECONDS to be a plain number")
    assert server.requests == []


def test_half_a_configuration_is_named(demo, server, monkeypatch):
    monkeypatch.delenv("COPILOT_LLM_MODEL")
    assert_falls_back(Copilot(demo.catalog), demo, "COPILOT_LLM_MODEL")


def test_a_missing_library_is_named(copilot, demo, monkeypatch):
    monkeypatch.setitem(sys.modules, "httpx2", None)
    assert_falls_back(copilot, demo, "httpx2 library")


@pytest.mark.parametrize("key", [KEY, ""])
def test_nothing_meant_for_openai_is_sent(demo, server, monkeypatch, key):
    monkeypatch.setenv("COPILOT_LLM_API_KEY", key)
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer private\nX-Team: private")
    server.replies = [RED]
    Copilot(demo.catalog).chat().say(PUZZLE)
    [request] = server.requests
    assert "private" not in json.dumps(request)
    assert request["headers"].get("Authorization") == (f"Bearer {key}" if key else None)


def test_a_redirect_is_followed_without_reading_its_body(copilot, server):
    server.replies = [lambda handler: handler.begin(308, 10**12, Location="/v2/chat/completions"), RED]
    assert copilot.chat().say(PUZZLE).turn.trace.understood_by == "llm"
    assert server.requests[1]["path"] == "/v2/chat/completions"


def test_it_works_inside_a_running_event_loop(copilot, server):
    async def notebook_cell():
        return copilot.chat().say(PUZZLE)

    server.replies = [RED]
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, notebook_cell()).result().turn.trace.understood_by == "llm"


def test_the_challenges_agent_never_calls_it(server):
    assert Agent(DEMO_CATALOG).respond("session", PUZZLE)["usage"] == {"prompt_tokens": 0, "completion_tokens": 0}
    assert server.requests == []
