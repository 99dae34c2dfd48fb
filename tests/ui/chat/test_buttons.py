from dataclasses import replace

import pytest

from copilot import Product
from copilot.records.saved_chat import SavedChat
from copilot.ui.chat.actions import Action, perform
from copilot.ui.chat.rows import Bill, bill_for, tabs_of

OUTFIT = "An outfit for a job interview, I'm a woman, $200 for everything"


@pytest.fixture
def after(demo):
    """The chat after some messages and clicks."""

    def play(*steps, chat=None):
        chat = chat or SavedChat(catalog=demo.catalog.fingerprint)
        for step in steps:
            action = Action("say", step) if isinstance(step, str) else Action(*step, seen=len(chat.turns))
            chat = perform(demo, chat, action)
        return chat

    return play


def tabs(chat):
    return [(tab.label, tab.is_on_show) for tab in tabs_of(chat.turns[-1])]


def proposed(chat):
    return [shelf.product_ids[0] for shelf in chat.turns[-1].shelves]


def test_a_chip_is_flipped_both_ways(after):
    chat = after("wool sweaters", ("flip", "0:wool"))
    item = chat.turns[-1].item
    assert (item.values("material"), [want.value for want in item.exclusions]) == ([], ["wool"])
    item = after(("flip", "0:no wool"), chat=chat).turns[-1].item
    assert (item.values("material", firm=True), item.exclusions) == (["wool"], ())


def test_a_chip_that_two_items_have_is_removed_from_its_own(after):
    state = after("a black shirt and black pants", ("remove", "1:black")).turns[-1].state
    assert [item.values("color") for item in state.items] == [["black"], []]


def test_a_cards_buttons_go_to_its_item(after):
    chat = after("a blue shirt and black pants")
    pants = proposed(chat)[1]
    assert [item.like for item in after(("like", pants), chat=chat).turns[-1].state.items] == [None, pants]
    assert [item.dismissed for item in after(("dismiss", pants), chat=chat).turns[-1].state.items] == [(), (pants,)]


def test_a_late_click_goes_to_the_item_that_was_on_show(demo, after):
    chat = after("black boots", "and a black bag as well")
    state = perform(demo, chat, Action("remove", "0:black", seen=1)).turns[-1].state
    assert [item.values("color") for item in state.items] == [[], ["black"]]


def test_an_outfit_is_one_tab_and_comes_back_as_it_was(after):
    outfit = after(OUTFIT)
    assert tabs(outfit) == []
    chat = after("I also need a watch for my dad", chat=outfit)
    assert tabs(chat) == [("Outfit for a job interview", False), ("Watches", True)]
    assert proposed(after(("go", "0"), chat=chat)) == proposed(outfit)


def test_an_alternative_takes_a_pieces_place_and_a_piece_can_be_left_out(after):
    outfit = after(OUTFIT)
    first, *others = proposed(outfit)
    worn, alternative, *_ = max((shelf.product_ids for shelf in outfit.turns[-1].shelves), key=len)
    changed = [alternative if name == worn else name for name in proposed(outfit)]
    assert proposed(after(("wear", alternative), chat=outfit)) == changed
    assert proposed(after(("leave-out", first), chat=outfit)) == others


def test_a_saved_product_starts_a_look_in_an_empty_chat(after):
    dress = proposed(after("black dress"))[0]
    assert after(("complete", dress)).turns[-1].look.product == dress


def test_a_bill_counts_what_has_no_price():
    hat = Product("hat", price=10.1, currency="EUR")
    assert bill_for([hat, replace(hat, price=20.2), replace(hat, price=None)]) == Bill(30.3, "€30.30", 1)
    assert bill_for([replace(hat, price=None)]) is None
