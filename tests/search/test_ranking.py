from dataclasses import replace

import numpy as np
import pytest

from copilot import Copilot, Settings
from copilot.records.state import Item
from copilot.search.routes import found_by, fuse, precision_weight
from copilot.settings import CHAT
from tests.boutique import LISTINGS, ids, write_catalog


def queries(reply):
    return " ".join(route.query for route in reply.turn.trace.routes)


def test_reciprocal_rank_fusion():
    fused = fuse([found_by("a", "", 0.75, np.array([7, 3])), found_by("b", "", 0.25, np.array([3]))])
    assert fused.rows.tolist() == [3, 7]
    assert fused.fusion == pytest.approx([0.75 * 61 / 62 + 0.25, 0.75])


def test_the_weight_moves_to_precision_as_constraints_pile_up():
    browsing, buying = Item(), Item(intent="buying")
    assert precision_weight(browsing, 1) < 0.5 < precision_weight(buying, 1) < precision_weight(buying, 3) < 1


def test_excluded_words_and_the_profile_never_enter_the_query(talk):
    reply = talk("black leather boots", "no leather", profile={"preference_tags": ["warmth"]})
    assert set(queries(reply).split()) == {"black", "boots"}


def test_the_profile_reorders_only_the_top_twenty(demo):
    plain, warm = (demo.chat(profile).say("a women's jacket") for profile in (None, {"preference_tags": ["warmth"]}))
    assert plain.candidates.rows[20:].tolist() == warm.candidates.rows[20:].tolist()
    assert plain.candidates.rows[:20].tolist() != warm.candidates.rows[:20].tolist()
    assert warm.turn.moved_by_profile


def test_popularity_breaks_a_tie_but_does_not_beat_a_match(tmp_path):
    quiet = next(listing for listing in LISTINGS if listing["parent_asin"] == "dress-black")
    famous = quiet | {
        "parent_asin": "famous",
        "rating_number": 10**9,
        "features": ["Two side seams", "Machine washable"],
    }
    copilot = Copilot.open(write_catalog(tmp_path / "twins.jsonl", [quiet, famous]))
    assert ids(copilot.chat().say("black dress"))[0] == "famous"
    assert ids(copilot.chat().say("black dress with pockets"))[0] == "dress-black"


def test_a_reranker_reads_the_fields_that_it_always_has(boutique_file):
    def by_every_field(index, state, settings, pool):
        assert (state.values("kind"), state.exclusions, state.budget.high, state.like) == (["boots"], (), 99, None)
        assert (settings.policy, pool.cosine) == ("chat", None)
        return {"mine": index.prices[pool.rows] * pool.matching + 0 * (pool.fusion + pool.bm25)}

    reply = Copilot.open(boutique_file, reranker=by_every_field).chat(settings=Settings()).say("boots under $99")
    assert [(group.label, group.products[0].id) for group in reply.groups] == [("Boots", "boot-suede")]


def test_the_reranker_can_be_replaced(boutique):
    def dearest_first(index, state, settings, pool):
        return {"price": 100 * index.prices[pool.rows]}

    reply = Copilot(boutique.catalog, reranker=dearest_first).chat().say("boots")
    assert [product.price for product in reply.products] == [130, 90, 75, 50]


@pytest.mark.parametrize(("switch", "left"), [("precision_route", "diversity"), ("diversity_route", "precision")])
def test_either_route_works_alone(talk, switch, left):
    reply = talk("red dress", settings=replace(CHAT, **{switch: False}))
    assert [route.name for route in reply.turn.trace.routes] == [left]
    assert ids(reply)[0] == "dress-red"
