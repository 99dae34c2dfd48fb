from dataclasses import replace

import numpy as np
import pytest

from copilot import Copilot, Settings
from copilot.records.patch import Patch, Want
from copilot.records.state import Item
from copilot.search.features import FEATURES
from copilot.search.reranker import rerank
from copilot.search.routes import ROUTE_DEPTH, found_by, fuse, precision_weight
from copilot.search.weights import shipped, table
from copilot.settings import AGENT, CHAT
from tests.boutique import LISTINGS, ids, open_shop, write_catalog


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


@pytest.mark.parametrize("scale", [-1000, 0.001, 1000])
@pytest.mark.parametrize("settings", [CHAT, AGENT])
def test_a_reranker_cannot_upset_the_list_length_or_the_question(demo, scale, settings):
    def scaled(index, item, settings, pool):
        return {name: scale * part for name, part in rerank(index, item, settings, pool).items()}

    other = Copilot(demo.catalog, reranker=scaled)
    for message in ("a jacket", "women's red wool scarf under $40"):
        usual, custom = (shop.chat(settings=settings).say(message) for shop in (demo, other))
        assert (len(custom.products), custom.turn.answers) == (len(usual.products), usual.turn.answers)


def test_every_weight_is_for_a_named_feature_and_has_its_sign():
    for name in ("set", "without_encoder", "with_encoder"):
        assert all(weight * FEATURES[feature].sign > 0 for feature, weight in table(name).items())
    assert table("precision_route").keys() | table("diversity_route").keys() <= FEATURES.keys()


def test_the_score_is_the_features_times_their_weights(demo):
    pool = demo.chat().say("a warm wool coat for my wife, around $90").candidates
    weighed = [weight * pool.columns.get(name, 0) for name, weight in shipped(encoder=False).features.items()]
    assert pool.scores == pytest.approx(sum(weighed), abs=1e-3)
    assert 0.5 < pool.chances.sum() <= 1


def test_the_diversity_route_brings_more_kinds_to_browsing(tmp_path):
    lines = [
        f"{number} | Wedding Dress {number} | Dresses | 9 | Ardwyn | For a wedding" for number in range(ROUTE_DEPTH)
    ]
    lines += [f"{kind} | Satin {kind} | {kind} | 9 | Ardwyn | For a wedding" for kind in ("Heels", "Ties", "Blazers")]
    shop = open_shop(tmp_path, "\n".join(lines))

    def kinds(settings):
        reply = shop.chat(settings=settings).apply(Patch(add=(Want("use", "wedding"),)), "")
        return len({product.categories[-1] for product in reply.products})

    assert (kinds(CHAT), kinds(replace(CHAT, diversity_route=False))) == (4, 1)


def twins(tmp_path, **differences):
    dress = next(listing for listing in LISTINGS if listing["parent_asin"] == "dress-black")
    other = dress | {"parent_asin": "other"} | differences
    return Copilot.open(write_catalog(tmp_path / "twins.jsonl", [dress, other])).chat()


@pytest.mark.parametrize("difference", [{"price": 20}, {"description": ["It is well made and arrives soon. " * 20]}])
def test_a_price_near_the_limit_or_a_long_listing_is_no_merit(tmp_path, difference):
    pool = twins(tmp_path, **difference).say("black dress under $50").candidates
    scores = dict(zip(pool.rows.tolist(), pool.scores, strict=True))
    assert scores[0] == pytest.approx(scores[1], abs=0.05) if "price" in difference else scores[0] >= scores[1]


def test_a_poorly_rated_product_is_never_the_pick(tmp_path):
    reply = twins(tmp_path, title="Women's Red Silk Dress", average_rating=2.3).say("a red silk dress")
    assert (ids(reply), reply.turn.top_pick) == (["other"], False)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ("Black and Orange Tote", "a black tote"),
        ("Black Floral Tote", "a black canvas tote with a zip"),
        ("Black Sturdy Market Tote", "a black sturdy color block tote"),
    ],
)
def test_the_product_with_no_more_and_no_less_than_was_asked_leads(tmp_path, other, message):
    titles = {"other": other, "meant": "Black Sturdy Colorblock Tote" if "block" in message else "Black Oblong Tote"}
    lines = (f"{name} | {title} | Totes | 9 | Ardwyn | Canvas, with a zip" for name, title in titles.items())
    assert ids(open_shop(tmp_path, "\n".join(lines)).chat().say(message))[0] == "meant"
