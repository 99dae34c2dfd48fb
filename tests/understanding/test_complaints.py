"""Remarks on the products on show that ask for something else."""

import pytest

from tests.boutique import ids

BY_PRICE = "boots, cheapest first"


@pytest.mark.parametrize(
    ("conversation", "expected"),
    [
        ("black dress | these aren't black", {"dresses", "black"}),
        ("sweater | that's not a sweater", {"sweaters"}),
        ("boots | none of these are waterproof", {"boots", "waterproof"}),
        ("boots | these aren't right", {"boots"}),
        ("boots | those are mens, I'm a woman", {"boots", "for women", "not for men"}),
        ("black boots | these are all black", {"boots", "black"}),
        ("boots | why are you showing me women's stuff?", {"boots", "not for women"}),
        ("dress | too long", {"dresses", "ideally not maxi"}),
        ("boots under 100 | a bit more is ok", {"boots", "up to $125"}),
        ("boots | a bit more is ok", {"boots"}),
        (f"{BY_PRICE} | the second one is too expensive", {"boots", "cheapest first", "up to $74.99"}),
        (f"{BY_PRICE} | #3 but cheaper", {"boots", "cheapest first", "up to $89.99", "similar to your pick"}),
    ],
)
def test_a_complaint_asks_for_what_would_put_it_right(understood, conversation, expected):
    assert understood(conversation) == expected


def test_a_product_that_is_found_fault_with_goes(talk):
    assert ids(talk(BY_PRICE, "the first one is too clunky")) == ids(talk(BY_PRICE))[1:]


def test_a_colour_that_there_is_too_much_of_goes_last_or_away(talk):
    reply = talk("boots", "these are all black")
    assert [want.value for want in reply.turn.item.exclusions] == ["black"]
    assert reply.products[0].id != "boot-black"
