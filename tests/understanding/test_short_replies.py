"""Bare answers, shrugs, small talk and commands about the list."""

from statistics import median

import pytest

from copilot.records.patch import Budget, Want
from copilot.understanding.reader import Reader
from copilot.understanding.reading import Context
from tests.boutique import ids


@pytest.fixture
def answer(boutique):
    return lambda topic, message: Reader(boutique.index).read(message, Context(asked=topic, topics=(topic,))).patch


def test_a_bare_number_is_read_against_the_question(answer):
    assert answer("size", "10").replace == (Want("size", "10"),)
    assert answer("size", "10").budget is None
    assert answer("budget", "10").budget == Budget(around=10)


def test_a_bare_relative_answers_who_it_is_for(answer):
    assert answer("audience", "my dad").replace == (Want("audience", "men"),)


def test_yes_accepts_the_loosening_on_offer(talk):
    assert talk("a watch under $20").products == ()
    assert ids(talk("a watch under $20", "yes please"))[0] == "watch"


@pytest.mark.parametrize(
    "shrug", ["no preference", "idk", "you pick", "not fussed really", "whatever works, my wife decides these things"]
)
def test_a_shrug_sets_nothing_and_settles_the_question(boutique, shrug):
    chat = boutique.chat()
    before, after = chat.say("a dress").turn, chat.say(shrug).turn
    assert after.item.wants == before.item.wants
    assert before.asked in after.item.settled
    assert after.asked != before.asked


def test_life_detail_is_no_constraint(talk):
    state = talk("I need boots because my red car broke down last week").turn.item
    assert [want.value for want in state.wants if not want.soft] == ["boots"]


def test_a_greeting_asks_what_is_wanted(talk):
    reply = talk("hi there")
    assert (reply.products, reply.ask_attribute) == ((), "category")


def test_a_greeting_with_a_request_searches(understood):
    assert understood("hello! black boots please") == {"boots", "black"}


def test_thanks_change_nothing(talk):
    assert ids(talk("boots", "thanks, that's great")) == ids(talk("boots"))


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("I need black boots, size 8", "buying"),
        ("just looking", "browsing"),
        ("just browsing, show me around", "browsing"),
    ],
)
def test_intent(talk, message, intent):
    assert talk(message).turn.item.intent == intent


def test_cheaper_is_below_the_middle_of_what_was_shown(talk):
    middle = median(product.price for product in talk("boots").products)
    assert sorted(product.price for product in talk("boots", "anything cheaper?").products) == [50, 75]
    assert middle == 82.5


@pytest.mark.parametrize("message", ["show me more", "none of those"])
def test_more_and_a_rejection_replace_the_whole_list(talk, message):
    before, after = ids(talk("clothes")), ids(talk("clothes", message))
    assert len(after) == 10
    assert set(before).isdisjoint(after)


def test_orders(talk):
    assert ids(talk("boots", "best rated"))[0] == "boot-suede"
    assert [product.price for product in talk("boots", "cheapest first").products] == [50, 75, 90, 130]


def test_more_like_a_numbered_product(talk):
    liked = talk("just looking").products[1]
    reply = talk("just looking", "more like #2")
    assert reply.turn.item.like == liked.id
    assert liked not in reply.products


def test_a_product_pointed_at_by_its_colour(talk):
    reply = talk("boots", "I'll take the brown one")
    assert (reply.turn.item.chosen, ids(reply)) == ("boot-brown", ids(talk("boots")))


def test_a_card_that_is_not_there_leaves_the_list_alone(talk):
    reply = talk("boots", "how much is the purple one?")
    assert ids(reply) == ids(talk("boots"))
    assert "don't see one like that" in reply.message


def test_a_pasted_id(talk):
    assert ids(talk("run-blue"))[0] == "run-blue"
