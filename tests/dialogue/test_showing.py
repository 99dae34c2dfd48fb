"""What stays on show from turn to turn, and what the cards say."""

from dataclasses import replace

from copilot.dialogue.cards import cards_for
from copilot.dialogue.policy import KEPT_AFTER_SHRUG
from copilot.settings import AGENT
from tests.boutique import ids


def test_products_stay_while_the_shopper_refines(talk):
    assert "dress-black" in set(ids(talk("a dress"))) & set(ids(talk("a dress", "with pockets")))


def test_after_a_shrug_the_best_few_stay_and_the_rest_are_new(demo):
    chat = demo.chat()
    before, after = ids(chat.say("a jacket")), ids(chat.say("no preference"))
    assert set(before) & set(after) == set(before[:KEPT_AFTER_SHRUG])
    assert len(after) == 10


def test_browsing_shows_several_kinds_and_no_title_twice(demo):
    reply = demo.chat().say("something for a wedding, not too formal")
    assert len({card.kind for card in cards_for(demo.index, reply.turn)}) >= 4
    assert len({product.title for product in reply.products}) == 10


def test_the_agent_drops_proven_misses_until_a_change_of_mind(boutique):
    chat = boutique.chat(settings=replace(AGENT, shortlist=False))
    first = ids(chat.say("women's cotton dress"))
    assert set(first).isdisjoint(ids(chat.say("those are not quite right")))
    assert first[0] in ids(chat.say("forget cotton"))


def test_rejected_products_stay_away_until_earlier_wishes_are_withdrawn(talk):
    rejected = set(ids(talk("black boots")))
    assert rejected.isdisjoint(ids(talk("black boots", "none of these", "under $200")))
    assert rejected <= set(ids(talk("black boots", "none of these", "ignore what I said earlier")))


def test_a_card_quotes_why_it_matched_and_names_what_is_unstated(boutique, talk):
    cards = {card.product.id: card for card in cards_for(boutique.index, talk("black dress with pockets").turn)}
    assert "Two side pockets" in cards["dress-black"].reasons
    assert cards["dress-black"].unstated == ()
    assert cards["dress-plain"].unstated == ("black", "pockets")


def test_a_card_names_what_the_listing_contradicts(boutique, talk):
    (card,) = cards_for(boutique.index, talk("a red skirt").turn)
    assert card.lacks == ("red",)
