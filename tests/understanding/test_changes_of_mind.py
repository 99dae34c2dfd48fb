import pytest

from tests.boutique import ids


@pytest.mark.parametrize(
    ("conversation", "expected"),
    [
        ("black dress | actually, forget black, I want navy", {"dresses", "navy"}),
        ("black cotton dress | red instead", {"dresses", "cotton", "red"}),
        ("black dress | navy too", {"dresses", "black", "navy"}),
        ("black cotton dress | colour doesn't matter", {"dresses", "cotton"}),
        ("black dress | cotton | scratch that", {"dresses", "black"}),
        ("long sleeve cotton shirt | make it short sleeve", {"shirts", "cotton", "short sleeve"}),
        ("running shoes | Actually, no Nike, make it red", {"shoes", "running", "no Nike", "red"}),
        ("boots, no leather | leather is fine after all", {"boots"}),
        ("a dress, nothing blue | navy", {"dresses", "navy"}),
        ("black dress | not black", {"dresses", "no black"}),
        ("a beige sweater under $120 | no, I meant a cardigan", {"cardigans", "beige", "up to $120"}),
        ("a dress | actually, not pink. navy or red", {"dresses", "no pink", "navy", "red"}),
        ("a hat, no wait, gloves", {"gloves"}),
        ("cardigans | I said cardigans not sweaters", {"cardigans"}),
        ("a cardigan | make it a sweater", {"sweaters"}),
        ("gloves for grandma | sorry I meant grandpa", {"gloves", "for men"}),
        ("boots under $80 | no limit", {"boots"}),
        ("nike shoes | any brand but Fellgate", {"shoes", "no Fellgate"}),
        ("black leather boots | vegan though", {"boots", "black", "vegan", "no leather"}),
        ("a wedding dress, not white | now a watch for my dad", {"watches", "for men"}),
        ("black boots under $80 | start over", set()),
        ("black boots | start over, I need a watch", {"watches"}),
    ],
)
def test_only_what_conflicts_is_cleared(understood, conversation, expected):
    assert understood(conversation) == expected


@pytest.mark.parametrize(
    ("conversation", "expected"),
    [
        ("sneakers under $50, no black | actually I want boots", {"boots", "up to $50", "no black"}),
        ("a red top, size 8, for a wedding | make it a dress", {"dresses", "red", "size 8", "wedding"}),
        ("brown boots, size 8 | a backpack instead", {"backpacks", "brown"}),
        ("running shoes under $60 | actually sandals | no, running shoes after all", {"shoes", "running", "up to $60"}),
    ],
)
def test_instead_keeps_all_that_still_applies(understood, conversation, expected):
    assert understood(conversation) == expected


def test_as_well_keeps_the_wearer_and_the_occasion_and_leaves_the_earlier_item(talk, understood):
    conversation = "a women's dress for a wedding, size 8, under $100 | now I need heels"
    assert understood(conversation) == {"heels", "for women", "wedding"}
    assert understood(f"{conversation}, same budget") == {"heels", "for women", "wedding", "up to $100"}
    opening, later = conversation.split(" | ")
    back, first = talk(opening, later, "back to the dress"), talk(opening)
    assert (ids(back), back.turn.item.wants) == (ids(first), first.turn.item.wants)
    assert back.message.startswith("Back to the dresses.")


def test_undo_goes_back_one_search_at_a_time(boutique):
    chat = boutique.chat()
    first, second, _ = (chat.say(message) for message in ("dress", "black", "under $50"))
    assert ids(chat.say("undo")) == ids(second)
    assert ids(chat.say("go back")) == ids(first)
    assert chat.state == first.turn.state


def test_a_matching_product_takes_the_colour_of_the_first(talk):
    reply = talk("a gold watch", "do you have a matching necklace?")
    assert reply.turn.item.values("kind") == ["necklaces"]
    assert "gold" in reply.turn.item.values("color") + reply.turn.item.values("material")


def test_nothing_to_undo(talk):
    assert talk("undo").message == "There's nothing to undo yet."


@pytest.mark.parametrize(
    ("conversation", "expected"),
    [
        ("red dress | another colour please", {"dresses", "no red"}),
        ("red dress | do you have it in a different color?", {"dresses", "no red"}),
        ("leather boots | try a different material", {"boots", "no leather"}),
        ("black boots | the sole is a different colour", {"boots", "black"}),
        ("skirts | try dresses", {"dresses"}),
        ("red dress | navy | go back to the first ones", {"dresses", "red"}),
        ("red dress | what shoes would go with that?", {"shoes"}),
        ("dresses | I like #2, do you have it in navy?", {"dresses", "navy", "similar to your pick"}),
    ],
)
def test_asking_for_something_other(understood, conversation, expected):
    assert understood(conversation) == expected


def test_another_colour_where_none_was_named_lists_the_colours(talk):
    assert talk("boots", "another colour?").message.startswith("The commonest are black")


def test_going_back_to_the_first_of_three(talk):
    reply = talk("boots", "and a necklace as well", "I also need gloves", "go back to the first thing I asked for")
    assert reply.turn.item.values("kind") == ["boots"]


def test_giving_up_one_of_two_items_leaves_the_other(talk):
    assert [group.label for group in talk("I need a necklace and gloves", "forget the necklace").groups] == ["Gloves"]


def test_asking_for_a_colour_that_no_card_has_searches_for_it(demo):
    chat = demo.chat()
    chat.say("a black dress")
    assert chat.say("does it come in green?").turn.item.values("color") == ["green"]


def test_giving_up_an_item_that_is_out_of_sight_keeps_the_one_in_focus(understood):
    assert understood("a dress | and also black boots | forget the dress") == {"boots", "black"}
