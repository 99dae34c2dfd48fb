import pytest

from copilot.records.patch import Budget
from copilot.understanding.currencies import RATES_DATE, converted


@pytest.mark.parametrize(
    ("words", "budget"),
    [
        ("under $50", Budget(high=50)),
        ("no more than 49.99", Budget(high=49.99)),
        ("nothing over fifty bucks", Budget(high=50)),
        ("80 bucks tops", Budget(high=80)),
        ("my budget is $1,200", Budget(high=1200)),
        ("under a hundred and twenty dollars", Budget(high=120)),
        ("I don't want to spend more than 60", Budget(high=60)),
        ("$20 to $40", Budget(low=20, high=40)),
        ("between 40 and 20 dollars", Budget(low=20, high=40)),
        ("$20-40", Budget(low=20, high=40)),
        ("20-35", Budget(low=20, high=35)),
        ("black, tops 30 dollars", Budget(high=30)),
        ("under 1.000 dollars", Budget(high=1000)),
        ("under 2 500 dollars", Budget(high=2500)),
        ("under 49,99", Budget(high=49.99)),
        ("over $30 but under $90", Budget(low=30, high=90)),
        ("sub-$30", Budget(high=30)),
        ("south of 30", Budget(high=30)),
        ("80 cap", Budget(high=80)),
        ("in the 20-35 range", Budget(low=20, high=35)),
        ("somewhere in the twenties", Budget(around=25)),
        ("undr 200", Budget(high=200)),
        ("budget is 2k", Budget(high=2000)),
        ("at least $100", Budget(low=100)),
        ("$100+", Budget(low=100)),
        ("around $50", Budget(around=50)),
        ("50ish", Budget(around=50)),
        ("size 8 under 70", Budget(high=70)),
    ],
)
def test_a_budget(talk, words, budget):
    assert talk(f"boots, {words}").turn.item.budget == budget


@pytest.mark.parametrize(
    "message",
    [
        "boots size 10",
        "501 jeans",
        "jeans 32-34",
        "Nike Air Max 270",
        "a 14k gold necklace",
        "socks, a pack of 12",
        "heels under 3 inches",
        "a backpack over 20 liters",
        "a t-shirt for a 12 year old",
        "at least 90% cotton shirt",
        "shoes for my first 5k",
    ],
)
def test_other_numbers_are_not_prices(talk, message):
    assert talk(message).turn.item.budget == Budget()


def test_a_later_budget_replaces_the_earlier(talk):
    assert talk("boots under $60", "actually I can go to $100").turn.item.budget == Budget(high=100)


def test_a_mended_number_is_still_a_limit(talk):
    assert talk("boots under $90", "make that 60").turn.item.budget == Budget(high=60)


@pytest.mark.parametrize(
    ("words", "amount", "code"),
    [
        ("under £80", 80, "GBP"),
        ("80 quid tops", 80, "GBP"),
        ("under a tenner", 10, "GBP"),
        ("below 9000 rupees", 9000, "INR"),
        ("under €70", 70, "EUR"),
    ],
)
def test_other_money_is_converted_at_a_dated_rate_and_the_reply_says_so(talk, words, amount, code):
    reply = talk(f"boots, {words}")
    assert reply.turn.item.budget == Budget(high=converted(amount, code, "USD")) != Budget(high=amount)
    assert "converted" in reply.message
    assert RATES_DATE in reply.message


def test_a_rate_is_applied_the_right_way_round():
    assert 5 < converted(1000, "INR", "USD") < 20


def test_a_budget_can_be_lifted(talk):
    assert talk("boots under $60", "price doesn't matter").turn.item.budget == Budget()


@pytest.mark.parametrize(
    ("message", "limits"),
    [
        ("boots and a belt, none of them over $40", (None, 40, None)),
        ("boots, about $50, max $70", (None, 70, 50)),
        ("boots for forty-something dollars", (None, None, 40)),
    ],
)
def test_a_ceiling_is_not_taken_for_a_floor_or_for_its_neighbour(talk, message, limits):
    budget = talk(message).turn.item.budget
    assert (budget.low, budget.high, budget.around) == limits


def test_a_limit_that_is_said_to_matter_stays(talk):
    reply = talk("black boots under $90", "the price is what counts, the colour can go")
    assert reply.turn.item.budget.high == 90
