from copilot.index.levels import Level
from copilot.records.patch import Budget, Want
from tests.boutique import ids


def test_matches_lead_silent_listings_follow_and_contradictions_go(talk):
    reply = talk("black dress")
    assert set(ids(reply)[:3]) == {"dress-black", "dress-gown", "dress-unpriced"}
    assert ids(reply)[3:] == ["dress-plain"]
    assert reply.turn.match_count == 3


def test_a_colour_that_it_goes_with_is_not_its_colour(talk):
    assert talk("black shirt").turn.relaxed == ("black",)


def test_a_listing_of_other_sizes_is_dropped_and_one_of_none_is_kept(talk):
    shown = ids(talk("t-shirt size M"))
    assert shown[:2] == ["tee-men", "tee-boys"]
    assert "tee-large" not in shown


def test_letter_sizes_do_not_contradict_a_number(boutique):
    assert set(boutique.index.facets.standing(Want("size", "8"))) == {Level.SILENT}


def test_only_the_kind_asked_for_and_near_ones_are_shown(talk):
    assert set(ids(talk("a bag"))) == {"backpack", "tote"}
    assert ids(talk("a watch")) == ["watch"]


def test_dropping_what_is_already_set_aside_adds_nothing_and_is_not_offered(talk):
    assert talk("a skirt in silk with pockets").turn.loosenings == ()


def test_a_denied_feature_is_a_contradiction(talk):
    shown = ids(talk("waterproof boots"))
    assert shown[0] == "boot-black"
    assert "boot-brown" not in shown


def test_an_exclusion_sees_a_word_glued_to_the_one_before(talk):
    assert talk("a skirt, no viscose").products == ()


def test_a_near_kind_stands_in_and_the_reply_says_so(talk):
    reply = talk("a parka")
    assert set(ids(reply)) == {"jacket-denim"}
    assert "no parkas as such" in reply.message


def test_the_least_important_constraint_is_relaxed_and_named(talk):
    reply = talk("a navy dress with pockets")
    assert (ids(reply)[0], reply.turn.relaxed) == ("dress-navy", ("pockets",))
    assert "set aside pockets" in reply.message


def test_under_a_budget_unpriced_products_come_last(talk):
    assert ids(talk("black dress under $50")) == ["dress-black", "dress-plain", "dress-unpriced"]


def test_around_is_a_preference_with_a_stated_tolerance(talk):
    reply = talk("boots around $90")
    assert (ids(reply)[0], len(reply.products)) == ("boot-suede", 4)
    assert "within 20% of $90" in reply.message


def test_a_budget_is_offered_for_loosening_but_never_relaxed(talk):
    reply = talk("boots under $20")
    assert reply.products == ()
    (offer,) = reply.turn.loosenings
    assert (offer.patch.budget, offer.count) == (Budget(high=130), 4)


def test_an_exclusion_is_offered_for_loosening_but_never_relaxed(talk):
    reply = talk("a skirt, not black")
    assert reply.products == ()
    assert [(offer.label, offer.count) for offer in reply.turn.loosenings] == [("Allow black", 1)]
