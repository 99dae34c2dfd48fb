"""Servers as they differ: in the options that they refuse, and in how a reasoning model's answer arrives."""

import json

import pytest

from copilot.models.llm.endpoint import Endpoint, Prompt
from copilot.records.turn import Usage
from tests.models.llm.standin import KEY, completion, raw

PROMPT = Prompt("Answer in JSON.", {"message": "a coat for a low temperature"}, {"type": "object"})
WORDINGS = {
    "named": lambda option, request: raw(json.dumps({"error": {"message": f"Unsupported: '{option}'"}}), 400),
    "vague": lambda option, request: raw('{"error": "Bad request"}', 400),
    "echoed": lambda option, request: raw(json.dumps({"detail": [{"input": request, "loc": ["body", option]}]}), 422),
    "inside a 200": lambda option, request: raw(json.dumps({"error": {"code": 400, "param": option}})),
}


@pytest.fixture
def endpoint(server):
    return Endpoint(server.url, "stand-in", KEY, 120)


def options_in(request):
    named = request.keys() & {"temperature", "max_tokens", "max_completion_tokens"}
    return named | ({request["response_format"]["type"]} if "response_format" in request else set())


def refusing(refused, wording="named"):
    def reply(handler):
        found = sorted(options_in(handler.asked) & refused)
        (WORDINGS[wording](found[0], handler.asked) if found else completion({}))(handler)

    return [reply] * 20


@pytest.mark.parametrize("wording", WORDINGS)
@pytest.mark.parametrize(
    ("refused", "kept"),
    [
        (set(), {"temperature", "max_tokens", "json_schema"}),
        ({"temperature"}, {"max_tokens", "json_schema"}),
        ({"max_tokens"}, {"temperature", "max_completion_tokens", "json_schema"}),
        ({"temperature", "max_tokens"}, {"max_completion_tokens", "json_schema"}),
        ({"json_schema"}, {"temperature", "max_tokens", "json_object"}),
        ({"json_schema", "json_object"}, {"temperature", "max_tokens"}),
    ],
)
def test_only_what_is_refused_is_dropped_and_that_is_learned_once(endpoint, server, refused, kept, wording):
    server.replies = refusing(refused, wording)
    assert endpoint.complete(PROMPT).text == "{}"
    learning = len(server.requests)
    assert endpoint.complete(PROMPT).text == "{}"
    assert [options_in(request) for request in server.requests[learning:]] == [kept]


@pytest.mark.parametrize("wording", WORDINGS)
def test_no_request_goes_without_a_cap(endpoint, server, wording):
    caps = {"max_tokens", "max_completion_tokens"}
    server.replies = refusing(caps, wording)
    assert endpoint.complete(PROMPT).fault
    assert 2 <= len(server.requests) <= 8
    assert all(options_in(request) & caps for request in server.requests)


def test_a_cap_that_is_too_high_is_lowered_under_the_same_name(endpoint, server):
    server.replies = [raw('{"error": {"message": "max_tokens must be at most 512"}}', 400), completion({})]
    assert not endpoint.complete(PROMPT).fault
    assert server.requests[1]["max_tokens"] == 500


@pytest.mark.parametrize("refusals", [1, 8])
def test_a_passing_refusal_costs_no_option(endpoint, server, refusals):
    server.replies = [raw("Bad request", 400)] * refusals + [completion({})] * 2
    for _ in range(2):
        endpoint.complete(PROMPT)
    assert server.requests[-1] == server.requests[0]


@pytest.mark.parametrize(
    "reply",
    [
        completion('<think>Not {"a": 2}, so</think>\n{"a": 1}'),
        completion('Not {"a": 2}, so</think>{"a": 1}'),
        completion('<thought>{"a": 2}</thought>{"a": 1}'),
        completion('{"a": 1}', reasoning_content='{"a": 2}'),
        completion('{"a": 1}\n\n\n', "length"),
        raw(
            '{"choices": [{"message": {"content": [{"type": "thinking"}, {"type": "text", "text": "{\\"a\\": 1}"}]}}]}'
        ),
    ],
)
def test_the_answer_is_told_from_the_reasoning(endpoint, server, reply):
    server.replies = [reply]
    assert json.loads(endpoint.complete(PROMPT).text) == {"a": 1}


def test_a_model_that_was_cut_off_gets_more_room_once(endpoint, server):
    server.replies = [completion("", "length")] * 3
    for _ in range(3):
        endpoint.complete(PROMPT)
    assert [request["max_tokens"] for request in server.requests] == [1_000, 4_000, 4_000]


def test_reasoning_that_shows_only_in_the_total_is_counted(endpoint, server):
    server.replies = [completion({}, usage={"prompt_tokens": 120, "completion_tokens": 30, "total_tokens": 900})]
    assert endpoint.complete(PROMPT).usage == Usage(120, 780)
