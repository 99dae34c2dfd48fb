from dataclasses import replace

import numpy as np
import pytest

from copilot import Copilot
from copilot.dialogue.questions import ANSWER_LIKELIHOOD, weigh_questions
from copilot.records.patch import Want
from copilot.records.state import Item
from copilot.search.weights import Calibration, shipped
from copilot.settings import CHAT
from tests.boutique import LISTINGS, write_catalog


def weights(boutique, names, state):
    splits = weigh_questions(boutique.index, state, np.array(boutique.index.rows_of(names)), [])
    return {topic: split.value for topic, split in splits.items()}


def test_a_question_is_worth_its_split_times_the_chance_of_an_answer(boutique):
    # Black, black, navy and no colour: (1 - 2/3) x (3/4).
    values = weights(boutique, ["dress-black", "dress-gown", "dress-navy", "dress-plain"], Item())
    assert values["color"] == pytest.approx(0.25 * ANSWER_LIKELIHOOD["color"])


def test_what_all_share_or_is_known_or_was_declined_is_not_asked(boutique):
    names = ["dress-black", "dress-navy", "dress-red"]
    assert {"color", "material"} <= weights(boutique, names, Item()).keys()
    assert {"kind", "audience"}.isdisjoint(weights(boutique, names, Item()))
    assert {"color", "material"}.isdisjoint(
        weights(boutique, names, Item(wants=(Want("color", "black"),), settled=("material",)))
    )


def test_with_no_product_named_it_asks_for_the_kind(talk):
    reply = talk("just looking")
    assert (reply.ask_attribute, len(reply.products)) == ("category", 10)


def test_each_answer_counts_what_it_would_leave(demo):
    *answers, _ = demo.chat().say("a jacket").turn.answers
    assert len(answers) > 1
    for choice in answers:
        chat = demo.chat()
        chat.say("a jacket")
        assert chat.apply(choice.patch, choice.label).turn.match_count == choice.count


def test_shrugs_never_bring_the_same_question_again(demo):
    chat = demo.chat()
    asked = [chat.say(message).turn.asked for message in ("a jacket", *["no preference"] * 12)]
    topics = [topic for topic in asked if topic]
    assert len(topics) == len(set(topics)) > 3
    assert asked[-1] is None


def test_a_clear_leader_is_announced_instead_of_a_question(talk, boutique, monkeypatch):
    def replied(clear):
        weights = replace(shipped(encoder=False), calibration=Calibration(clear=clear))
        monkeypatch.setattr(boutique.pipeline.ranker, "weights", weights)
        return talk("a red silk dress")

    assert not replied(clear=1.1).turn.top_pick
    reply = replied(clear=0.9)
    assert (reply.ask_attribute, reply.turn.top_pick) == (None, True)
    assert "Red Silk Cocktail Dress" in reply.message


def test_questions_can_be_switched_off(talk):
    assert talk("just looking", settings=replace(CHAT, questions=False)).ask_attribute is None


def own_shop(tmp_path, titles, details):
    colours = ["Black", "Red", "Blue", "Green", "Grey", "White"]
    rows = [
        LISTINGS[0]
        | {
            "parent_asin": str(number),
            "title": f"{colours[number % 6]} {titles[number // 6 % len(titles)]}",
            "features": [],
            "categories": [],
            "details": details[number // 6 % len(details)],
        }
        for number in range(24)
    ]
    return Copilot.open(write_catalog(tmp_path / "own.jsonl", rows)).chat()


def test_it_asks_by_the_catalogs_own_attribute_rather_than_the_colour(tmp_path):
    chat = own_shop(tmp_path, ["Gloves"], [{"Warmth": "Mild"}, {"Warmth": "Arctic"}])
    reply = chat.say("gloves")
    assert "warmth: mild or arctic?" in reply.message
    choice = reply.turn.answers[1]
    shown = chat.apply(choice.patch, choice.label)
    assert shown.turn.match_count == choice.count == 12
    assert {product.details["Warmth"] for product in shown.products} == {choice.label}


def test_it_asks_by_the_words_that_titles_differ_in(tmp_path):
    reply = own_shop(tmp_path, ["Road Running Shoes", "Trail Running Shoes"], [{}]).say("running shoes")
    assert {choice.label for choice in reply.turn.answers} == {"Road", "Trail", "No preference"}


def test_a_shop_outside_the_word_lists_is_asked_about_its_own_kinds(tmp_path):
    chat = own_shop(tmp_path, ["Mug", "Teapot"], [{}])
    mugs, teapots, _ = chat.say("just looking").turn.answers
    assert (mugs.label, teapots.label) == ("Mugs", "Teapots")
    assert all(product.title.endswith("Teapot") for product in chat.apply(teapots.patch, teapots.label).products)


@pytest.mark.parametrize("message", ["a scarf as a gift", "a watch for my dad's birthday"])
def test_a_gift_buyer_is_asked_for_the_budget(demo, message):
    assert demo.chat().say(message).ask_attribute == "budget"
