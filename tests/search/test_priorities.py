"""What gives way, what may be a near miss, and what a loosening brings. Clicks leave the reader out of it."""

import pytest

from copilot.records.patch import Budget, Patch, Want
from tests.boutique import ids, open_shop

_LISTINGS = """
grip | Women's Black Clogs | Shoes | 40 | Ardwyn | Non-slip sole
red | Women's Red Clogs | Shoes | 30 | Ardwyn | Smooth sole
red-too | Women's Red Garden Clogs | Shoes | 90 | Ardwyn | Easy to rinse
quiet | Garden Clogs | Shoes | 10 | Ardwyn | Easy to rinse
mens | Men's Green Clogs | Shoes | 20 | Ardwyn | Non-slip sole
tiny | Toddler Yellow Dress | Dresses | 9 | Ardwyn | The gift that women love to give to their little ones
belt | Leather Belt | Belts | 25 | Ardwyn | Plain
watch | Field Watch with Belt | Watches | 5 | Ardwyn | Plain
fridge | Compact Fridge | Kitchen | 99 | Ardwyn | Cools water
skirt | Blue Mini Skirt | Skirts | 9 | Ardwyn | Wash in cold water
"""
SHOES, WOMEN, RED = Want("kind", "shoes"), Want("audience", "women"), Want("color", "red")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return open_shop(tmp_path_factory.mktemp("priorities"), _LISTINGS)


@pytest.fixture
def search(shop):
    return lambda *wants, **more: shop.chat().apply(Patch(add=wants, **more), "")


def test_a_must_have_outlasts_a_more_important_sort_of_want(search):
    reply = search(SHOES, WOMEN, RED, Want("feature", "non-slip", must=True))
    assert (ids(reply), reply.turn.relaxed) == (["grip"], ("red",))


def test_a_must_have_that_nothing_has_leaves_the_shelf_empty_and_is_offered_for_loosening(search):
    reply = search(SHOES, WOMEN, Want("feature", "waterproof", must=True))
    assert ids(reply) == []
    assert ("Drop waterproof", 3) in [(offer.label, offer.count) for offer in reply.turn.loosenings]


def test_a_nice_to_have_ranks_and_is_the_first_to_go(search):
    hope = Want("color", "red", soft=True)
    assert set(ids(search(SHOES, hope))[:2]) == {"red", "red-too"}
    reply = search(SHOES, WOMEN, hope, Want("feature", "non-slip"))
    assert (ids(reply)[0], reply.turn.relaxed) == ("grip", ())
    assert "No match confirms red" in reply.message


def test_a_guess_filters_nothing(search):
    assert len(ids(search(SHOES, Want("audience", "men", soft=True, guessed=True)))) == 5


def test_the_wrong_wearer_is_no_near_miss_even_when_nothing_else_is_left(search):
    assert ids(search(Want("kind", "dresses"), WOMEN)) == []
    assert "mens" not in ids(search(SHOES, WOMEN, Want("color", "green")))


def test_a_sort_orders_the_matches_alone(search):
    reply = search(SHOES, WOMEN, sort="price_low")
    assert (ids(reply), reply.turn.shelves[0].near_misses) == (["red", "grip", "red-too", "quiet"], 1)
    assert "only 3" in reply.message


def test_a_product_that_borrows_the_kinds_name_is_no_near_miss(search):
    assert ids(search(Want("kind", "belts"), sort="price_low")) == ["belt"]


def test_the_word_that_names_the_product_outlasts_its_colour(search):
    reply = search(Want("color", "blue"), Want("style", "mini"), Want("word", "fridge"))
    assert (ids(reply), reply.turn.relaxed) == (["fridge"], ("blue", "mini"))


def test_of_two_words_the_one_that_says_least_is_given_up(search):
    assert search(Want("word", "rinse"), Want("word", "fridge")).turn.relaxed == ("rinse",)


@pytest.mark.parametrize(
    "patch",
    [
        Patch(add=(SHOES, WOMEN, RED, Want("feature", "non-slip"))),
        Patch(add=(SHOES, WOMEN, RED), budget=Budget(high=5)),
        Patch(add=(SHOES, WOMEN, RED, Want("word", "garden")), budget=Budget(high=50)),
        Patch(add=(SHOES, RED), least_rating=4.5),
    ],
)
def test_a_loosening_adds_the_number_on_its_button(shop, patch):
    def matches(reply):
        return set(ids(reply)[: reply.turn.match_count])

    before = shop.chat().apply(patch, "")
    assert before.turn.loosenings
    for offer in before.turn.loosenings:
        chat = shop.chat()
        chat.apply(patch, "")
        assert len(matches(chat.apply(offer.patch, offer.label)) - matches(before)) == offer.count


def test_more_says_when_the_matches_have_run_out_and_keeps_the_cards(shop):
    chat = shop.chat()
    first = chat.apply(Patch(add=(SHOES, WOMEN)), "")
    for _ in range(2):
        reply = chat.apply(Patch(command="more"), "")
        assert ids(reply) == ids(first)
        assert "no more matches" in reply.message


def test_an_occasion_only_ranks_beside_something_definite(search):
    reply = search(SHOES, RED, Want("use", "wedding"))
    assert (reply.turn.match_count, reply.turn.relaxed) == (2, ())


def test_a_listing_need_not_name_the_wearer_that_all_of_its_kind_are_for(tmp_path):
    lines = [f"{number} | Women's Saree {number} | Sarees | 9 | Ardwyn | Plain" for number in range(20)]
    shop = open_shop(tmp_path, "\n".join([*lines, "quiet | Saree | Sarees | 9 | Ardwyn | Plain"]))
    assert shop.index.facets.matches(WOMEN).all()
    assert not shop.index.facets.matches(Want("audience", "men")).any()


@pytest.mark.parametrize("want", [Want("feature", "comfortable"), Want("word", "rinse")])
def test_taste_and_words_used_in_passing_only_rank_beside_something_definite(search, want):
    reply = search(SHOES, RED, want)
    assert (reply.turn.match_count, reply.turn.relaxed) == (2, ())


def test_a_word_that_titles_use_decides_a_match(search):
    reply = search(SHOES, RED, Want("word", "garden"))
    assert (reply.turn.match_count, ids(reply)[0]) == (1, "red-too")


def test_what_comes_in_no_sizes_is_for_any_adult_and_kids_are_boys_and_girls(tmp_path):
    lines = [
        f"{kind}{number} | {('Men', 'Women')[number % 2]}'s {kind} {number} | {kind}s | 9 | Ardwyn | Plain"
        for kind in ("Wallet", "Shirt")
        for number in range(20)
    ]
    lines += [f"{kind} | {kind} | {kind}s | 9 | Ardwyn | Plain" for kind in ("Wallet", "Shirt")]
    lines += [f"{name} | {name} Mittens | Gloves | 9 | Ardwyn | Plain" for name in ("Kids", "Girls")]
    index = open_shop(tmp_path, "\n".join(lines)).index

    def matching(wearer, *names):
        return [name for name in names if index.facets.matches(Want("audience", wearer))[index.row_of(name)]]

    assert matching("women", "Wallet", "Shirt") == ["Wallet"]
    assert matching("boys", "Kids", "Girls") == ["Kids"]
