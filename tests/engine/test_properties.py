"""What holds for any conversation. Every test is seeded."""

import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from copilot.base.limits import MESSAGE_CHARACTERS
from copilot.records.turn import ASK_ATTRIBUTES
from copilot.settings import AGENT, CHAT
from tests.boutique import ids

seeded = settings(derandomize=True, max_examples=120, deadline=None, database=None)
policies = st.sampled_from([CHAT, AGENT])

REFINEMENTS = [
    *("black", "red or navy", "cotton", "for my wife", "size 8", "with pockets", "waterproof", "for a wedding"),
    *("no preference", "show me more", "none of those", "best rated", "more like #1", "the second one", "thanks"),
    *("is the first one warm?", "compare 1 and 2", "not too formal", "forget black", "blorp"),
]
MESSAGES = [
    *REFINEMENTS,
    *("a dress", "boots", "running shoes", "a jacket instead", "just looking", "under $40", "no leather", "cheaper"),
    *("$20 to $90", "around $70", "not black", "start over", "yes", "do you sell laptops?"),
]
FRAGMENTS = [*MESSAGES, *",.;:$#01-\"'?", "no", "not", "or", "and", "99", "undo", "the", "one", "like", "size", "for"]
texts = st.text(max_size=60) | st.lists(st.sampled_from(FRAGMENTS), max_size=8).map(" ".join)


@seeded
@given(st.lists(texts, min_size=1, max_size=5), policies)
def test_any_text_gets_a_legal_reply(boutique, messages, policy):
    chat = boutique.chat(settings=policy)
    for reply in map(chat.say, messages):
        assert reply.message.strip()
        assert reply.ask_attribute in {None, *ASK_ATTRIBUTES.values()}
        assert len(set(ids(reply))) == len(reply.products) <= 10


@seeded
@given(
    st.sampled_from(["a dress", "boots", "a jacket", "something nice"]),
    st.integers(15, 120),
    st.sampled_from(["wool", "polyester", "silk", "green"]),
    st.lists(st.sampled_from(REFINEMENTS), max_size=5),
    policies,
)
def test_no_product_breaks_a_budget_or_an_exclusion(demo, kind, limit, excluded, later, policy):
    chat = demo.chat(settings=policy)
    for reply in map(chat.say, [f"{kind} under ${limit}, no {excluded}", *later]):
        for product in reply.products:
            assert (product.price or 0) <= limit
            assert not re.search(rf"\b{excluded}\b", " ".join([product.title, *product.features]), re.IGNORECASE)


@seeded
@given(st.lists(st.sampled_from(MESSAGES), max_size=4), st.sampled_from(MESSAGES))
def test_undo_restores_the_state(boutique, earlier, regretted):
    chat = boutique.chat()
    for message in ["clothes", *earlier]:
        chat.say(message)
    before = chat.state
    turn = chat.say(regretted).turn
    assume(not turn.patch.choose)  # Choosing a product is remembered, and is no search to undo.
    if turn.searched:
        chat.say("undo")
    assert chat.state == before


def conversations(count):
    chance = random.Random(7)
    return [chance.choices(MESSAGES, k=6) for _ in range(count)]


def transcript(copilot, messages):
    return [(reply.message, ids(reply)) for reply in map(copilot.chat({"preference_tags": ["fit"]}).say, messages)]


def test_twenty_visitors_at_once_get_what_they_would_get_alone(demo):
    with ThreadPoolExecutor(20) as visitors:
        together = list(visitors.map(lambda messages: transcript(demo, messages), conversations(20)))
    assert together == [transcript(demo, messages) for messages in conversations(20)]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_hash_seed_changes_nothing(boutique, boutique_file, tmp_path, hash_seed):
    code = (
        "import sys; from copilot import Copilot; from tests.engine.test_properties import conversations, transcript; "
        "copilot = Copilot.open(sys.argv[1]); print(ascii([transcript(copilot, said) for said in conversations(40)]))"
    )
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "COPILOT_HOME": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", code, boutique_file], env=environment, text=True)
    assert output.strip() == ascii([transcript(boutique, said) for said in conversations(40)])


def test_a_message_past_the_limit_is_refused_and_loses_nothing(talk):
    reply = talk("boots", "red " * MESSAGE_CHARACTERS)
    assert "over 2,000 characters" in reply.message
    assert ids(reply) == ids(talk("boots"))
