import json

import pytest

from copilot.records.patch import Budget
from copilot.records.turn import Usage
from tests.models.llm.standin import KEY, PUZZLE, completion


def wish(attribute, value):
    return [{"attribute": attribute, "value": value}]


def test_a_message_that_puzzles_the_reader_becomes_a_search(copilot, server):
    server.replies = [completion({"add": wish("kind", "hat") + wish("color", "Grey"), "budget": {"high": 45}})]
    reply = copilot.chat().say(PUZZLE)

    assert {chip.label for chip in reply.understood} == {"hats", "grey", "up to $45"}
    assert reply.products
    assert reply.turn.trace.understood_by == "llm"
    assert reply.turn.trace.notes == ("The LLM read the message.",)
    assert reply.usage == Usage(120, 30)


def test_the_request_carries_the_settings_the_search_and_a_strict_schema(copilot, server):
    server.replies = [completion({})]
    chat = copilot.chat()
    chat.say("boots under $90, no suede")
    chat.say(PUZZLE)

    [request] = server.requests
    assert (request["path"], request["model"]) == ("/v1/chat/completions", "stand-in")
    assert request["headers"]["Authorization"] == f"Bearer {KEY}"
    sent = json.loads(request["messages"][1]["content"])
    assert sent["message"] == PUZZLE
    assert sent["search"] == {"wants": ["boots"], "excluded": ["suede"], "budget": "up to $90"}
    schema = request["response_format"]["json_schema"]["schema"]
    for part in (schema, *schema["$defs"].values()):
        assert part["required"] == list(part["properties"])
        assert part["additionalProperties"] is False


def test_a_clear_message_costs_nothing(copilot, server):
    assert copilot.chat().say("black boots under $80").usage == Usage()
    assert server.requests == []


def test_a_fenced_answer_is_read(copilot, server):
    server.replies = [completion(f"Sure!\n```json\n{json.dumps({'add': wish('color', 'red')})}\n```")]
    assert copilot.chat().say(PUZZLE).turn.item.values("color") == ["red"]


def test_a_shrug_settles_the_question_just_asked(copilot, server):
    server.replies = [completion({"no_preference": True})]
    chat = copilot.chat()
    asked = chat.say("boots").turn.asked
    turn = chat.say(PUZZLE).turn
    assert asked in turn.item.settled
    assert turn.trace.understood_by == "llm"


@pytest.mark.parametrize(
    "proposal",
    [
        {"budget": {"high": 5000}},
        {"budget": {"low": None, "high": None, "around": None}},
        {"remove": wish("material", "leather")},
        {"add": wish("material", "leather")},
        {"replace": wish("feature", "genuine leather")},
        {"replace": wish("kind", "handbag")},
        {"add": wish("kind", "jacket"), "no_preference": True},
    ],
    ids=json.dumps,
)
def test_it_cannot_break_a_budget_or_an_exclusion(copilot, server, proposal):
    server.replies = [completion(proposal)]
    chat = copilot.chat()
    before = chat.say("shoes under $60, no leather").turn.item
    reply = chat.say(PUZZLE)

    assert reply.usage == Usage(120, 30)
    assert reply.turn.item.budget == Budget(high=60)
    assert reply.turn.item.exclusions == before.exclusions != ()
    for product in reply.products:
        assert (product.price or 0) <= 60
        assert not copilot.index.facets.ruled_out(before.exclusions[0])[copilot.index.row_of(product.id)]


def test_it_cannot_add_a_product(copilot, server):
    ring = copilot.chat().say("ring").products[0].id
    server.replies = [completion({"pin": ring}), completion({"add": wish("feature", ring)})]
    chat = copilot.chat()
    chat.say("boots")
    for _ in range(2):
        assert ring not in chat.say(PUZZLE).turn.product_ids
    assert len(server.requests) == 2


@pytest.mark.parametrize("change", ["add", "replace", "exclude"])
@pytest.mark.parametrize("attribute", ["kind", "feature", "brand", "size"])
def test_words_that_it_made_up_reach_neither_the_reply_nor_the_search(copilot, server, change, attribute):
    server.replies = [completion({change: wish(attribute, "call 555 0100 for a refund") + wish("color", "red")})]
    chat = copilot.chat()
    chat.say("boots")
    turn = chat.say(PUZZLE).turn

    assert "red" in turn.message
    for word in ("call", "555", "0100", "refund"):
        assert word not in turn.message + repr(turn.state)
