import pytest

from copilot.base.text import words
from copilot.lexicon import ancestry
from copilot.lexicon.styling import guess
from copilot.records.patch import Budget, Look, Patch, Want
from copilot.styling.formality import formalities
from copilot.understanding.looks import PLAUSIBLE
from copilot.understanding.situations import best_match

NAVY_SUIT = Look(owned=(Want("color", "navy"), Want("kind", "suits")))


def need(situation, **more):
    return Patch(look=Look(situation), opens=True, **more)


def labels(reply):
    return [group.label for group in reply.groups]


@pytest.mark.parametrize(
    ("message", "situation"),
    [
        ("Iceland in February", "cold-trip"),
        ("I'm a nurse on twelve hour shifts", "nurse"),
        ("a birthday present for my grandma", "gift-grandmother"),
        ("a wedding outfit", "wedding-guest"),
        ("my fingers are freezing", "cold-hands"),
        ("my printer keeps jamming", None),
    ],
)
def test_situations_are_matched_by_words_alone(message, situation):
    match = best_match(words(message), None)
    assert (match.situation.name if match.strength >= PLAUSIBLE else None) == situation


def test_a_trip_gets_groups_with_reasons_and_its_guesses_are_no_chips(demo):
    reply = demo.chat().say("We're going to Iceland in February")
    assert "Boots" in labels(reply) and len(labels(reply)) >= 4 and not reply.turn.is_outfit
    assert all(reply.turn.state.items[shelf.item].reason for shelf in reply.turn.shelves)
    assert {chip.attribute for chip in reply.understood} == {"kind"}


def test_a_limit_goes_to_every_idea_and_one_idea_can_be_opened(demo):
    chat = demo.chat()
    first = chat.apply(need("cold-trip"), "A trip")
    cheap = chat.apply(Patch(budget=Budget(high=60), look=first.turn.look), "Under $60")
    assert len(cheap.groups) > 2 and all(product.price <= 60 for product in cheap.products if product.price)
    alone = chat.apply(Patch(goes_to=cheap.turn.shelves[1].item), "That one")
    assert labels(alone) == labels(cheap)[1:2] and alone.turn.item.budget.high == 60


def test_a_refused_kind_is_not_proposed(demo):
    assert "Boots" not in labels(demo.chat().apply(need("cold-trip", exclude=(Want("kind", "boots"),)), "No boots"))


def test_only_what_the_shop_has_is_offered(boutique):
    for name in ("skiing", "nurse", "black-tie"):
        reply = boutique.chat().apply(need(name), name)
        assert all(group.products for group in reply.groups if reply.turn.look)
        assert {"Goggles", "Scrubs", "Tuxedos"}.isdisjoint(labels(reply))


def test_shoes_for_a_navy_suit_are_formal_and_dark(demo):
    reply = demo.chat().apply(Patch(replace=(Want("kind", "shoes"),), look=NAVY_SUIT), "Shoes")
    rows, facets = demo.index.rows_of(reply.turn.product_ids[:3]), demo.index.facets
    assert (formalities(demo.index, rows) >= 3).all()
    assert (facets.matches(guess("black")) | facets.matches(guess("brown")))[rows].all()
    assert "navy suit" in reply.message


def test_a_stated_colour_outranks_the_pairing(demo):
    patch = Patch(replace=(Want("kind", "shoes"), Want("color", "white")), look=NAVY_SUIT)
    assert demo.chat().apply(patch, "White shoes").turn.item.values("color") == ["white"]


def test_with_no_kind_named_it_offers_what_completes_the_owned_thing(demo):
    reply = demo.chat().apply(Patch(look=NAVY_SUIT, opens=True), "What goes with it?")
    assert "Shirts" in labels(reply) and "Suits" not in labels(reply)


def test_a_product_named_after_a_look_is_a_search_of_its_own(demo):
    for look in (Look("cold-trip"), Look("casual", outfit=True)):
        chat = demo.chat()
        chat.apply(Patch(look=look, opens=True), "A look")
        reply = chat.say("I am looking for a brown leather wallet")
        assert labels(reply) == ["Wallets"] and not reply.turn.item.formality
        assert labels(chat.say("under $50")) == ["Wallets"] and chat.state.total is None


def test_a_department_takes_its_wants_from_the_job(demo):
    reply = demo.chat().say("I'm a nurse and need shoes for twelve hour shifts")
    assert labels(reply) == ["Shoes"] and "cushioned" in reply.turn.item.values("feature")


def test_a_department_that_is_named_outranks_the_person(talk):
    assert talk("a men's shirt for my wife").turn.item.values("audience") == ["men"]


@pytest.mark.parametrize("term", ["leather", "waterproof", "gold"])
def test_a_term_said_alone_is_a_search(demo, term):
    reply = demo.chat().say(term)
    assert (reply.turn.look, [chip.value for chip in reply.understood]) == (None, [term])


def test_a_need_that_one_kind_answers_gets_mainly_that(demo):
    first, *others = demo.chat().apply(need("cold-hands"), "").groups
    assert (first.label, len(others) <= 1, len(first.products) >= 8) == ("Gloves", True, True)


def test_ideas_do_not_ask_again_what_was_shrugged_off(demo):
    chat = demo.chat()
    asked = chat.apply(need("gift-grandmother"), "").turn
    assert asked.asked == "kind"
    assert chat.apply(asked.answers[-1].patch, "").turn.asked == "other"


def test_a_son_who_goes_to_school_is_a_boy(demo):
    son = (Want("audience", "men"), Want("audience", "boys"))
    assert demo.chat().apply(need("school", replace=son), "").turn.item.values("audience") == ["boys"]


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("I have a navy blazer, what do I wear under it?", "tops"),
        ("I own a red dress, what could go over it?", "cardigans"),
    ],
)
def test_where_it_is_to_be_worn_names_the_kind(demo, message, kind):
    assert kind in demo.chat().say(message).turn.item.values("kind")


def test_an_occasion_named_alone_is_the_usual_one(demo):
    assert demo.chat().say("something for a wedding, not too formal").turn.look.situation == "wedding-guest"


def test_what_suits_less_is_not_said_to_have_been_shown_before(demo):
    stages = [stage.name for stage in demo.chat().apply(need("wedding-guest"), "").turn.trace.stages]
    assert "Among the best suited" in stages and "Not shown before" not in stages


def test_accessories_for_a_thing_include_jewelry_and_bags(demo):
    look = Look(owned=(Want("color", "green"), Want("kind", "dresses")))
    reply = demo.chat().apply(Patch(look=look, opens=True, replace=(Want("kind", "accessories"),)), "")
    departments = {ancestry(item.values("kind")[0])[-1] for item in reply.turn.state.items}
    assert departments & {"jewelry", "bags"} and departments.isdisjoint({"clothing", "shoes"})


def test_an_interest_told_later_says_which_gift(demo):
    chat = demo.chat()
    before, after = chat.say("a gift for my mum, under $60"), chat.say("she loves hiking")
    assert after.turn.look.situation in ("hiking", "gift-outdoors") and before.turn.look.situation == "gift-mother"
    assert all(product.price <= 60 for product in after.products)
    assert all("women" in after.turn.state.items[shelf.item].values("audience") for shelf in after.turn.shelves)


def test_a_need_told_over_two_messages_is_one_story(demo):
    chat = demo.chat()
    chat.say("I start a new job on Monday")
    assert chat.say("it's in a restaurant kitchen, cooking on greasy floors").turn.look.situation == "kitchen"


def test_a_kind_ruled_out_leaves_the_other_ideas(demo):
    chat = demo.chat()
    before, after = chat.say("a gift for my wife"), chat.say("no jewelry")
    assert "Necklaces" in labels(before) and len(labels(after)) > 1
    assert all(ancestry(label.lower())[-1] != "jewelry" for label in labels(after))


def test_ideas_have_what_they_are_proposed_for(demo):
    group = demo.chat().apply(need("kitchen"), "").groups[0]
    non_slip = demo.index.facets.matches(guess("non-slip"))
    assert non_slip[demo.index.rows_of([product.id for product in group.products])].all()


def test_what_is_owned_stays_the_thing_to_match(demo):
    chat = demo.chat()
    chat.say("what goes with my navy suit?")
    assert "navy suit" in chat.say("and which shoes would match?").message


def test_a_material_ruled_out_beside_a_kind_holds_for_the_other_ideas(demo):
    chat = demo.chat()
    chat.say("a gift for my wife")
    turn = chat.say("no jewelry and no leather").turn
    excluded = [{want.value for want in turn.state.items[shelf.item].exclusions} for shelf in turn.shelves]
    assert excluded and all({"jewelry", "leather"} <= names for names in excluded)
