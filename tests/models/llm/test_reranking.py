import json

import pytest

from copilot.models.llm.client import chat_settings
from copilot.records.turn import Usage
from tests.models.llm.standin import completion, raw

REQUEST = "boots"


@pytest.fixture
def reranked(copilot, monkeypatch):
    monkeypatch.setenv("COPILOT_LLM_RERANK", "1")
    return copilot.chat(settings=chat_settings())


def test_it_is_off_without_its_own_switch(copilot, server):
    assert copilot.chat(settings=chat_settings()).say(REQUEST).products
    assert server.requests == []


def test_it_reorders_the_top_twenty(reranked, server):
    server.replies = [completion({"order": list(range(20, 0, -1))})]
    reply = reranked.say(REQUEST)

    listings = json.loads(server.requests[0]["messages"][1]["content"])["listings"]
    assert len(listings) == 20
    assert listings["20"].startswith(reply.products[0].title)
    assert reply.usage == Usage(120, 30)
    assert reply.turn.trace.notes == ("The LLM reranked the top 20.",)


def test_unknown_repeated_and_missing_numbers_bring_in_nothing_and_lose_nothing(copilot, reranked, server):
    server.replies = [completion({"order": [21, 3, 3, 0, -1, 4000, 1]})]
    first, second, third, *rest = copilot.chat().say(REQUEST).candidates.rows
    assert list(reranked.say(REQUEST).candidates.rows) == [third, first, second, *rest]


def test_it_cannot_lift_an_unpriced_product_over_priced_ones_under_a_budget(reranked, server):
    server.replies = [completion({"order": list(range(20, 0, -1))})]
    prices = [product.price for product in reranked.say("boots under $45").products]
    priced = [price for price in prices if price is not None]
    assert prices[: len(priced)] == priced
    assert max(priced) <= 45


@pytest.mark.parametrize("reply", [raw("{}", 429), completion({"order": ["B000"]}), completion({"order": [99]})])
def test_after_a_fault_the_order_stands(copilot, reranked, server, reply):
    server.replies = [reply]
    turn = reranked.say(REQUEST).turn
    assert turn.product_ids == copilot.chat().say(REQUEST).turn.product_ids
    assert turn.trace.notes[0].endswith("so the order stands.")
