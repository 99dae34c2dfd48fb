"""What a shop assistant would leave on the rail without being told."""

import pytest

from copilot import lexicon
from tests.boutique import ids, open_shop

_SEARCH_TERMS = " ".join(concept.name for concept in lexicon.concepts().values() if concept.attribute == "feature")
_LISTINGS = f"""
adult | Seductive Pirate Girl Costume for Halloween | Costumes | 20 | Ardwyn | A pirate costume for a Halloween party
child | Girls' Ladybird Outfit | Costumes | 20 | Ardwyn | Halloween
baby | Baby Boys' First Shoes | Shoes | 20 | Ardwyn | Shoes for boys, with soft soles and room for growing feet
school | Boys' Trainers | Shoes | 20 | Ardwyn | Grey
party | Formal Floral Party Dress | Dresses | 20 | Ardwyn | A formal dress with a full skirt and a wide sash
sober | Formal Black Dress | Dresses | 20 | Ardwyn | Plain
stuffed | Wool Coat | Coats | 20 | Ardwyn | {_SEARCH_TERMS}
honest | Long Coat | Coats | 20 | Ardwyn | Windproof
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return open_shop(tmp_path_factory.mktemp("rail"), _LISTINGS)


@pytest.mark.parametrize(
    ("message", "first"),
    [
        ("a halloween costume for my 6 year old daughter", "child"),
        ("shoes for my 10 year old son", "school"),
        ("shoes for my baby boy", "baby"),
        ("a dress for a funeral", "sober"),
        ("a floral dress for a funeral", "party"),
    ],
)
def test_what_suits_the_wearer_and_the_occasion_leads(shop, message, first):
    assert ids(shop.chat().say(message))[0] == first


def test_a_list_of_search_terms_confirms_nothing(shop):
    reply = shop.chat().say("a windproof coat")
    assert (ids(reply), reply.turn.match_count) == (["honest", "stuffed"], 1)


def test_the_lexicon_favours_and_avoids_only_what_it_defines():
    named = {name for concept in lexicon.concepts().values() for name in concept.favours + concept.avoids}
    assert named and named <= lexicon.concepts().keys()
