import random

import pytest

from copilot import CopilotError, Product
from copilot.evaluation.frames import REWORDED, SCRIPTED
from copilot.evaluation.shoppers import shopper_for, usual_shopper
from tests.evaluation.shop import session

# Its hard facts are "leather" and "color: black"; its soft ones "Wide toe box" and "Rubber sole".
BOOT = Product(
    "P00",
    "Black Leather Boot",
    features=("Wide toe box.", " Rubber  sole", "Never told"),
    categories=("Clothing, Shoes & Jewelry", "Women", "Boots"),
)
NUDGE = "Those options are not quite right yet. Ask me about one specific attribute."


def talk(row, *asked, name="scripted", target=BOOT, seed=0):
    shopper = shopper_for(name, row, target, seed)
    return [shopper.speak(turn, attribute) for turn, attribute in enumerate([None, *asked], 1)]


def test_a_buyer_opens_with_a_hard_fact_and_tells_each_of_the_rest_once():
    assert talk(session("buying"), "material", None, "size", "other", "other") == [
        "I'm looking for Women Boots. A key requirement is: leather.",
        "I don't have an additional preference for material.",
        NUDGE,
        "For that, what matters is: Wide toe box.",
        "For that, what matters is: color: black; Rubber sole.",
        "I don't have an additional preference for other.",
    ]


def test_a_browser_opens_with_no_fact_and_takes_an_unknown_attribute_as_other():
    assert talk(session("browsing"), "mood", "brand") == [
        "I'm looking for Women Boots, but I'm still exploring.",
        "For that, what matters is: leather; color: black.",
        "I don't have an additional preference for brand.",
    ]


def test_a_boundary_shopper_declines_only_the_first_question():
    assert talk(session("boundary"), None, "mood", "color")[1:] == [
        NUDGE,
        "I don't have a preference for mood; please use your judgment.",
        "For that, what matters is: color: black.",
    ]


@pytest.mark.parametrize("sample_id", [f"public_000{number}" for number in range(1, 7)])
def test_the_override_comes_on_the_seeded_turn_and_the_opening_fact_stays_untold(sample_id):
    turn = random.Random(sample_id + "\0intent_override").choice([3, 4])
    row = session("intent_override", sample_id=sample_id)
    said = talk(row, "brand", "brand", "brand", "material", "feature")
    assert said[0] == "I'm looking for Women Boots. Rubber sole"
    assert said[turn - 1] == "Actually, ignore my earlier preference. What I need is: leather."
    assert said[4:] == [
        "I don't have an additional preference for material.",
        "For that, what matters is: Rubber sole.",
    ]
    assert shopper_for("scripted", row, BOOT).first_counting_turn == turn


def test_a_fact_that_is_both_hard_and_soft_comes_twice():
    assert talk(session("browsing"), "other", target=Product("P00", "Plain {thing}")) == [
        "I'm looking for clothing item, but I'm still exploring.",
        "For that, what matters is: Plain {thing}; Plain {thing}.",
    ]


def test_a_rows_own_card_is_used_only_together_with_its_behavior():
    card = {"hard_constraints": ["vegan", "under $40"], "soft_preferences": ["zip"]}
    override = {"turn": 2, "old_value": "laces", "new_value": "vegan", "message": "Make that vegan."}
    both = session("intent_override", intent_card=card, behavior={"override": override})
    assert talk(both, "other", "other") == [
        "I'm looking for Women Boots. laces",
        "Make that vegan.",
        "For that, what matters is: under $40; zip.",
    ]
    assert talk(session("buying", intent_card=card, behavior={}))[0].endswith("is: vegan.")
    assert talk(session("buying", intent_card=card))[0].endswith("is: leather.")


@pytest.mark.parametrize("scenario", ["buying", "browsing", "intent_override", "boundary"])
def test_the_reworded_shopper_tells_the_same_facts_on_the_same_turns_in_other_sentences(scenario):
    asked, facts = ["other", None, "size", "other", "other"], ["Women Boots", "leather", "black", "toe box", "sole"]
    scripted = talk(session(scenario), *asked)
    voices = [talk(session(scenario), *asked, name="reworded", seed=seed) for seed in range(10)]
    for voice in voices:
        assert not set(voice) & set(scripted)
        assert [[fact in said for fact in facts] for said in voice] == [[f in said for f in facts] for said in scripted]
    assert len(set(map(tuple, voices))) == 10
    assert voices[3] == talk(session(scenario), *asked, name="reworded", seed=3)


@pytest.mark.parametrize("move", ["require", "mention", "explore", "override", "tell"])
def test_every_frame_carries_what_the_scripts_does(move):
    for slot in ("{category}", "{fact}"):
        assert {slot in frame for frame in getattr(REWORDED, move)} == {slot in getattr(SCRIPTED, move)[0]}


WORDS = {"opening": "boots", "volunteers": ["flat", "warm"], "answers": {"color": "dark"}, "shrug": "dunno"}


def test_a_written_shopper_answers_once_volunteers_in_order_and_then_shrugs():
    said = talk(session(**WORDS), "color", "color", None, "size", "other", "other", name="written")
    assert said == ["boots", "dark", "dunno", "flat", "dunno", "warm", "dunno"]


def test_a_written_boundary_shopper_shrugs_off_the_first_question_and_keeps_its_answer():
    assert talk(session("boundary", **WORDS), None, "color", "color", name="written")[1:] == ["flat", "dunno", "dark"]


def test_a_written_override_comes_on_turn_three():
    row = session("intent_override", override="no, sandals", **WORDS)
    assert talk(row, "other", "color", "color", name="written")[1:] == ["flat", "no, sandals", "dark"]
    assert shopper_for("written", row, BOOT).first_counting_turn == 3


def test_only_rows_with_words_of_their_own_are_written_shoppers():
    assert (usual_shopper([session()]), usual_shopper([session(**WORDS)])) == ("scripted", "written")
    with pytest.raises(CopilotError, match="s1 has no opening"):
        shopper_for("written", session(), BOOT)
