import itertools
import random

import numpy as np
import pytest

from copilot import lexicon
from copilot.engine.turn_format import StoredTurn
from copilot.lexicon.styling import guess, places_of, situations
from copilot.records.patch import Look, Patch, Want
from copilot.settings import AGENT
from copilot.styling.clicks import can_complete, complete_the_look, leave_out, swap, wear
from copilot.styling.outfits import LEFT_OUT, Rail, best_outfit


def asking(situation, wearer=None, total=None):
    wearers = (Want("audience", wearer),) if wearer else ()
    return Patch(replace=wearers, look=Look(situation, outfit=True), opens=True, total=total)


def proposals(reply):
    return [group.products[0] for group in reply.groups if group.products]


def cost(reply):
    return round(sum(product.price for product in proposals(reply)), 2)


def places(reply):
    items = reply.turn.state.items
    return {
        place for shelf in reply.turn.shelves for kind in items[shelf.item].values("kind") for place in places_of(kind)
    }


def are_for(demo, reply, wearer):
    rows = demo.index.rows_of(reply.turn.product_ids)
    return bool(len(rows)) and demo.index.facets.standing(guess(wearer))[rows].all()


@pytest.fixture
def dressed(demo):
    chat = demo.chat()
    return chat, chat.apply(asking("interview", "women", 300), "An outfit")


def test_an_outfit_from_a_message_is_whole_and_within_its_total(demo):
    reply = demo.chat().say("An outfit for a job interview, I'm a woman, $200 for everything")
    assert reply.turn.is_outfit and reply.turn.look.situation == "interview"
    assert places(reply) >= {"top", "bottom", "feet"} and are_for(demo, reply, "women")
    assert cost(reply) <= 200 and f"${cost(reply):.2f} of your $200" in reply.message


def test_no_sequence_of_changes_breaks_the_total(demo):
    dice, shown = random.Random(7), 0
    for name in dice.sample(sorted(situations()), 25):
        chat, total = demo.chat(), dice.choice([30, 80, 120.5, 200, 400])
        reply = chat.apply(asking(name, dice.choice([None, "women", "men"]), total), "An outfit")
        for _ in range(4):
            assert reply.turn.state.total == total
            if not reply.products:
                break
            shown += 1
            assert cost(reply) <= total and len(reply.products) == len(set(reply.turn.product_ids)) <= 10
            for first, *others in (group.products for group in reply.groups):
                assert all(round(cost(reply) - first.price + other.price, 2) <= total for other in others)
            shelf = dice.choice(reply.turn.shelves)
            black = Patch(goes_to=shelf.item, replace=(Want("color", "black"),))
            lower = Patch(total=total * 0.75)
            change = dice.choice([swap(shelf), wear(shelf, shelf.product_ids[-1]), leave_out(shelf), black, lower])
            reply, total = chat.apply(change, "A change"), change.total or total
    assert shown > 40


def test_the_search_finds_an_outfit_whenever_one_fits():
    dice = np.random.default_rng(3)
    for _ in range(60):
        rails = [
            Rail("", np.arange(4) + 4 * number, dice.normal(size=4), dice.integers(1, 100, 4), [None] * 4)
            for number in range(3)
        ]
        limit = int(dice.integers(20, 200))
        fitting = [
            picks
            for picks in itertools.product(range(4), repeat=3)
            if sum(rail.costs[pick] for rail, pick in zip(rails, picks, strict=True)) <= limit
        ]
        found = best_outfit(rails, limit)
        assert tuple(found) in fitting if fitting else found is None


def test_colours_that_clash_are_kept_apart_and_an_extra_goes_before_the_total():
    def rail(kind, colors, cost, **more):
        rows = np.arange(len(colors)) + cost
        return Rail(kind, rows, -0.5 * np.arange(len(colors)), np.full(len(colors), cost), colors, **more)

    rails = [
        rail("shirts", ["red"], 10),
        rail("pants", ["green", "navy"], 20),
        rail("ties", ["navy"], 30, is_optional=True),
    ]
    assert best_outfit(rails, 60) == [0, 1, 0]
    assert best_outfit(rails, 59) == [0, 1, LEFT_OUT]


def test_a_swap_changes_one_piece(dressed):
    chat, before = dressed
    after = chat.apply(swap(before.turn.shelves[1]), "Swap")
    changed = [old.id != new.id for old, new in zip(proposals(before), proposals(after), strict=True)]
    assert changed == [place == 1 for place in range(len(changed))]


def test_a_piece_with_nothing_left_to_swap_stays(demo, dressed):
    chat, before = dressed
    shelf = before.turn.shelves[0]
    everything = tuple(demo.index.ids)
    after = chat.apply(Patch(goes_to=shelf.item, dismiss=everything), "Swap")
    assert after.turn.product_ids == before.turn.product_ids and "stays as it was" in after.message


def test_when_nothing_fits_the_cheapest_outfit_is_priced_and_can_be_had(demo):
    chat = demo.chat()
    refusal = chat.apply(asking("interview", "men", 5), "An outfit")
    assert not refusal.products
    (way_out,) = refusal.turn.loosenings
    reply = chat.apply(way_out.patch, way_out.label)
    assert places(reply) >= {"top", "bottom", "feet"}
    assert f"costs ${int(way_out.patch.total) - 1}." in refusal.message and cost(reply) <= way_out.patch.total


def test_it_asks_who_an_outfit_is_for_and_dresses_them(demo):
    chat = demo.chat()
    first = chat.apply(asking("wedding-guest", total=500), "An outfit")
    assert first.turn.asked == "audience" and are_for(demo, first, "women")
    men = next(answer for answer in first.turn.answers if answer.label == "Men")
    reply = chat.apply(men.patch, men.label)
    assert are_for(demo, reply, "men") and "Dresses" not in [group.label for group in reply.groups]
    assert reply.turn.state.total == 500 and len(reply.turn.state.items) == len(reply.turn.look.places)


def test_the_total_still_holds_after_a_search_for_something_else(dressed):
    chat, before = dressed
    aside = chat.apply(Patch(replace=(Want("kind", "wallets"),), opens=True), "Wallets")
    assert not aside.turn.look and "total" not in {chip.attribute for chip in aside.understood}
    reply = chat.apply(Patch(goes_to=before.turn.shelves[0].item), "Back")
    assert reply.turn.is_outfit and cost(reply) <= 300 == reply.turn.state.total


def test_named_items_share_a_total(demo):
    shirt, jeans = (Patch(replace=(Want("kind", kind),), opens=True) for kind in ("shirts", "jeans"))
    reply = demo.chat().apply(Patch(replace=shirt.replace, opens=True, others=(jeans,), total=70), "Both")
    assert [group.label for group in reply.groups] == ["Shirts", "Jeans"] and cost(reply) <= 70


def test_completing_the_look_keeps_the_product(demo):
    chat = demo.chat()
    dress = chat.say("women's red dress").products[1]
    assert can_complete(demo.index, dress.id)
    reply = chat.apply(complete_the_look(dress.id), "Complete the look")
    assert proposals(reply)[0].id == dress.id and "feet" in places(reply) and are_for(demo, reply, "women")


def test_an_outfit_is_stored_whole(dressed):
    turn = dressed[1].turn
    assert StoredTurn.model_validate_json(StoredTurn.of(turn).model_dump_json()).live() == turn


def test_the_agent_stays_with_one_item(demo):
    reply = demo.chat(settings=AGENT).say("An outfit for a job interview, I'm a woman, $200 for everything")
    assert len(reply.turn.state.items) == 1 and reply.turn.state.look is None and reply.products


@pytest.mark.parametrize("message", ["swap the shoes", "not those shoes", "I don't like the shoes"])
def test_a_piece_that_is_named_is_the_one_in_the_outfit(demo, message):
    chat = demo.chat()
    before = chat.say("an outfit for a job interview, I'm a man")
    after = chat.say(message)
    assert len(before.groups[-1].products) > 1
    assert after.groups[-1].products[0].id != before.groups[-1].products[0].id


@pytest.mark.parametrize("message", ["how much is it altogether?", "what does the whole outfit cost?"])
def test_the_price_of_the_whole_is_its_sum(dressed, message):
    chat, before = dressed
    after = chat.say(message)
    assert proposals(after) == proposals(before)
    assert f"{sum(piece.price for piece in proposals(before)):.2f}" in after.message


def test_taking_the_whole_outfit_takes_every_piece(dressed):
    chat, before = dressed
    after = chat.say("perfect, I'll take them all")
    assert {item.chosen for item in after.turn.state.items} == {piece.id for piece in proposals(before)}
    assert f"{sum(piece.price for piece in proposals(before)):.2f}" in after.message


def test_asking_whether_a_piece_could_be_a_colour_makes_it_so(dressed):
    chat, _ = dressed
    items = chat.say("could the shoes be brown?").turn.state.items
    assert [item.values("color", firm=True) for item in items if item.values("color", firm=True)] == [["brown"]]


def test_no_and_a_piece_leaves_it_out_until_undone(dressed):
    chat, before = dressed
    after = chat.say(f"no {before.turn.state.items[before.turn.shelves[1].item].values('kind')[0]}")
    assert [group.label for group in after.groups] == [
        group.label for group in before.groups if group != before.groups[1]
    ]
    undone = chat.say("undo")
    assert proposals(undone) == proposals(before) and "dropped" not in undone.message


def test_a_department_in_an_outfit_is_the_sort_that_the_occasion_calls_for(demo):
    def kinds(message):
        return {kind for item in demo.chat().say(message).turn.state.items for kind in item.values("kind", firm=True)}

    footwear = lexicon.family("shoes")
    named = kinds("a whole outfit for a job interview, I'm a man: shirt, pants and shoes") & footwear
    assert named == kinds("a whole outfit for a job interview, I'm a man") & footwear != {"shoes"}


@pytest.mark.parametrize(
    "message",
    [
        "an outfit for the office, 140 in total",
        "a skirt, boots and a small bag, no more than $140 altogether",
        "a shirt and shoes, total at most $140",
    ],
)
def test_a_total_holds_however_it_is_worded(demo, message):
    reply = demo.chat().say(message)
    assert reply.turn.state.total == 140 and len(reply.groups) > 1
    assert sum(piece.price for piece in proposals(reply)) <= 140


def test_a_colour_said_of_all_comes_before_the_list(demo):
    items = demo.chat().say("all navy please: a shirt, pants and a jacket").turn.state.items
    assert [item.values("color") for item in items] == [["navy"]] * 3
