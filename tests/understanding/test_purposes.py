"""Everyday words that say what a product is for, and whom it is for, amid words that say neither."""

import pytest

from tests.boutique import ids, last_reply, open_shop

_LISTINGS = """
plain | Canvas Bag | Bags | 20 | Ardwyn | Roomy
camera | Grey Camera Bag | Bags | 30 | Ardwyn | Roomy
camera-2 | Slim Camera Bag | Bags | 35 | Ardwyn | Roomy
camera-3 | Olive Camera Bag | Bags | 40 | Ardwyn | Roomy
tote | Bag | Bags | 10 | Ardwyn | Roomy
shell | Waterproof Jacket | Jackets | 60 | Ardwyn | Taped seams
denim | Jacket | Jackets | 50 | Ardwyn | Rated best in its class
set | Green Lehenga | Lehengas | 90 | Ardwyn | With skirt and blouse
skirt | Green Skirt | Skirts | 20 | Ardwyn | Plain
blouse | Gold Blouse | Blouses | 20 | Ardwyn | Plain
swim | Green Swimsuit | Suits & Blazers | 20 | Ardwyn | Plain
blazer | Green Blazer | Suits & Blazers | 20 | Ardwyn | Plain
beanie | Ribbed Beanie | Hats | 20 | Ardwyn | Plain
many-named | Ribbed Beanie Hat Cap | Hats & Caps | 20 | Ardwyn | Plain
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return open_shop(tmp_path_factory.mktemp("purposes"), _LISTINGS)


@pytest.mark.parametrize("message", ["a bag to carry my camera in", "a bag, one that my camera goes into"])
def test_a_word_that_titles_put_before_the_kind_leads(shop, message):
    assert set(ids(last_reply(shop, message))[:3]) == {"camera", "camera-2", "camera-3"}


def test_the_verb_of_a_must_have_is_not_required(shop):
    reply = last_reply(shop, "a jacket", "it must be certified waterproof")
    assert [want.value for want in reply.turn.item.wants if want.must] == ["waterproof"]
    assert ids(reply) == ["shell"]


def test_the_pieces_of_a_set_describe_it(shop):
    assert ids(last_reply(shop, "a lehenga", "green skirt, gold blouse and dupatta")) == ["set"]


@pytest.mark.parametrize(
    ("message", "wearers"),
    [
        ("a sweater for my little sister (31)", ["women"]),
        ("a sweater for my nephew (6)", ["boys"]),
        ("a shirt for my little brother, who is at university", ["men"]),
        ("My dad needs nothing, he says. So, a sweater for my wife.", ["women"]),
    ],
)
def test_whom_it_is_for(talk, message, wearers):
    assert talk(message).turn.item.values("audience") == wearers


def test_a_title_in_a_signature_is_only_a_guess_at_the_wearer(talk):
    wants = talk("Good morning, I am Mr Okafor and I would like a sweater").turn.item.wants
    assert [(want.value, want.guessed) for want in wants if want.attribute == "audience"] == [("men", True)]


def test_a_contraction_is_no_typo(understood):
    assert understood("G'day, boots please") == {"boots"}


def test_the_plural_of_size_is_not_size_s(talk):
    assert talk("boots, in UK sizes").turn.item.values("size") == []


def test_a_relative_whom_nothing_of_the_kind_is_for_is_only_told_of(talk):
    reply = talk("my brother is getting married and wants me in a dress")
    assert reply.products and "men" not in reply.turn.item.values("audience")


def test_to_suit_is_a_verb(understood):
    assert "boots" in understood("boots | they have to suit a long walk")


def test_a_title_that_names_the_kind_before_another_is_a_near_miss(shop):
    assert ids(last_reply(shop, "a beanie")) == ["beanie", "many-named"]


def test_a_shelf_of_several_kinds_does_not_make_a_stray_one_of_them(shop):
    assert "swim" not in ids(last_reply(shop, "a green blazer"))


def test_something_for_myself_is_not_for_the_last_relative(talk):
    assert talk("a sweater for my husband", "and I also need boots for myself").turn.item.values("audience") == []


def test_two_cards_prices_are_added_up(talk):
    reply = talk("a dress under $500", "how much are #1 and #2?")
    assert f"${sum(product.price for product in reply.products[:2]):g}" in reply.message
