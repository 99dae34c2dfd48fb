"""Questions about the products on show."""

import pytest

from tests.boutique import ids, last_reply, open_shop

BY_PRICE = "boots, cheapest first"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("is the second one waterproof?", "Yes. The listing for #2 says: “Waterproof to the ankle”."),
        ("is #4 waterproof?", "No. The listing for #4 says: “Not waterproof”."),
        ("is the first one waterproof?", "The listing for #1 doesn't say anything definite about “waterproof”."),
        ("is #3 suede or leather?", "The listing for #3 says: “Women's Tan Suede Boots”."),
        ("is #2 waterproof enough?", "The listing for #2 says: “Waterproof to the ankle”."),
        (
            "is #1 warm and waterproof?",
            "The listing for #1 doesn't say anything definite about “warm” or “waterproof”.",
        ),
        ("are they true to size?", "None of those listings says anything about fit."),
        ("how much are they?", "#1 is $50. #2 is $75. #3 is $90. Ask about any other by its number."),
        ("how much is the last one?", "#4 is $130."),
        ("who makes number 2?", "#2 is by Fellgate."),
        ("is #9 leather?", "The list only goes up to #4. Which one did you mean?"),
    ],
)
def test_answers_come_from_the_listing(talk, question, expected):
    assert talk(BY_PRICE, question).message == expected


def test_which_of_them(talk):
    assert talk(BY_PRICE, "which ones are waterproof?").message.startswith("#2 matches “waterproof”. ")


def test_a_comparison_gives_what_differs(talk):
    message = talk(BY_PRICE, "compare 1 and 3").message
    assert "#1 $50; #3 $90" in message
    assert "Belcorra" not in message


@pytest.mark.parametrize("question", ["is the second one red?", "compare 1 and 3", "tell me more about #2"])
def test_a_question_leaves_the_search_alone(talk, question):
    before, after = talk(BY_PRICE), talk(BY_PRICE, question)
    assert (ids(after), after.turn.item) == (ids(before), before.turn.item)


@pytest.mark.parametrize(
    ("questions", "expected"),
    [
        (["tell me about the second one", "how much is it?"], "#2 is $75."),
        (["how much is #1?", "what about the second?", "and the third?"], "#3 is $90."),
        (["is #2 black?", "and a zip?"], "Yes. The listing for #2 says: “Side zip”."),
        (
            ["what do you recommend?"],
            "#3 is my pick: $90, 4.9 stars (76). It costs $40 more than #1, but is better rated (#1 has 4.1 stars "
            "(75)). Take #1 to save $40.",
        ),
        (["tell me about #4", "what brand?"], "#4 is by Fellgate."),
        (["which is best rated?", "how much?"], "#3 is $90."),
        (["how heavy is the first one?"], "The listing for #1 doesn't say anything about weight."),
        (["what colours are there?"], "The commonest are black (2), brown (2) and tan (1)."),
        (["what's the price range?"], "Prices run from $50 to $130; a typical one is $90."),
    ],
)
def test_follow_up_questions(talk, questions, expected):
    assert talk(BY_PRICE, *questions).message == expected


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("is the first one in stock?", "doesn't say anything about stock"),
        ("how do I pay", "can't help with orders"),
        ("where can I buy it?", "can't help with orders"),
        ("add to cart", "can't take the order"),
        ("what have I asked for?", "boots and cheapest first"),
        ("why is the sky so far away?", "not sure how to answer"),
        ("thanks, that's all", "Goodbye"),
    ],
)
def test_talk_that_is_no_search_gets_an_honest_answer(talk, message, expected):
    reply = talk(BY_PRICE, message)
    assert expected in reply.message
    assert ids(reply) == ids(talk(BY_PRICE))


def test_yes_is_not_said_of_half_a_question(talk):
    assert talk(BY_PRICE, "is #2 waterproof and warm?").message.startswith("The listing for #2 says: “Waterproof")


@pytest.mark.parametrize("choice", ["I'll take the second one", "let's go with #2", "I want to buy number 2"])
def test_choosing_a_product_gives_its_price_and_promises_no_order(talk, choice):
    assert "It's $75; I can't take the order myself" in talk(BY_PRICE, choice).message


def test_that_one_is_the_one_last_spoken_of(talk):
    assert talk(BY_PRICE, "which is best rated?", "ok that one").turn.item.chosen == "boot-suede"


@pytest.mark.parametrize(
    ("question", "quoted"),
    [
        ("does #1 have a zip?", "Button closure"),
        ("is the sole of #1 rubber?", "Leather sole"),
        ("does #1 come boxed?", "Sent in a gift box"),
    ],
)
def test_the_nearest_line_is_quoted_where_none_settles_it(tmp_path, question, quoted):
    shop = open_shop(
        tmp_path, "a | Brown Boots | Boots | 9 | Ardwyn | Button closure / Leather sole / Sent in a gift box"
    )
    message = last_reply(shop, "boots", question).message
    assert quoted in message and not message.startswith("Yes")
