"""Lengths, packs and waists: numbers and limits that are neither a price nor a plain size."""

import pytest

from copilot.records.patch import Budget
from tests.boutique import ids, last_reply, open_shop

_LISTINGS = """
mini | Red Mini Dress | Dresses | 20 | Ardwyn | Plain
knee | Green Knee-Length Dress | Dresses | 20 | Ardwyn | Plain
midi | Blue Midi Dress | Dresses | 20 | Ardwyn | Plain
maxi | Black Maxi Dress | Dresses | 20 | Ardwyn | Plain
ankle-boots | Ankle Boots | Boots | 20 | Ardwyn | Plain
tall-boots | Over the Knee Boots | Boots | 20 | Ardwyn | Plain
one-pair | Wool Socks | Socks | 8 | Ardwyn | Plain
three-pairs | Trail Socks, 3 Pairs | Socks | 8 | Ardwyn | Plain
six-pairs | Pack of 6 Sport Socks | Socks | 8 | Ardwyn | Plain
by-leg | Straight Jeans | Jeans | 20 | Ardwyn | Sizes: 32W x 34L, 34W x 34L
by-waist | Slim Jeans | Jeans | 20 | Ardwyn | Sizes: 30, 32
too-large | Loose Jeans | Jeans | 20 | Ardwyn | Sizes: 38, 40
"""


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    shop = open_shop(tmp_path_factory.mktemp("measures"), _LISTINGS)
    return lambda conversation: last_reply(shop, *conversation.split(" | "))


@pytest.mark.parametrize(
    ("conversation", "shown"),
    [
        ("a dress no longer than the knee", {"mini", "knee"}),
        ("a dress, and I don't want it to go past my knees", {"mini", "knee"}),
        ("a dress, knee-length or shorter", {"mini", "knee"}),
        ("a dress | no shorter than knee length", {"knee", "midi", "maxi"}),
        ("a dress | at least mid-calf", {"midi", "maxi"}),
        ("a dress that covers my knees", {"midi", "maxi"}),
        ("a dress that doesn't cover my knees", {"mini"}),
        ("a mini dress | actually, longer than the knee", {"midi", "maxi"}),
        ("boots no higher than the ankle", {"ankle-boots"}),
        ("boots | a dress no higher than the knee", {"knee", "midi", "maxi"}),
    ],
)
def test_a_limit_rules_out_the_lengths_beyond_it(ask, conversation, shown):
    assert set(ids(ask(conversation))) == shown


@pytest.mark.parametrize(
    ("conversation", "chips"),
    [
        ("heels no higher than 2 inches", {"heels", "no high heel", "low heel"}),
        ("heels | under two inches", {"heels", "no high heel", "low heel"}),
        ("heels, nothing over 4 inches", {"heels", "not too high heel"}),
    ],
)
def test_a_heel_limit_is_no_word_to_exclude(understood, conversation, chips):
    assert understood(conversation) == chips


def test_boots_grow_upwards(ask):
    assert ids(ask("boots that go past the knee"))[0] == "tall-boots"


@pytest.mark.parametrize(
    ("conversation", "shown"),
    [
        ("a 3 pack of socks", ["three-pairs", "one-pair"]),
        ("socks, pack of six", ["six-pairs", "one-pair"]),
        ("a 6-pack of socks | make it a three pack", ["three-pairs", "one-pair"]),
        ("socks, not a multipack", ["one-pair"]),
    ],
)
def test_a_pack_is_found_however_the_listing_counts_it(ask, conversation, shown):
    reply = ask(conversation)
    assert (ids(reply), reply.turn.item.budget) == (shown, Budget())


def test_wanting_two_pairs_asks_for_no_pack(ask):
    assert ask("I need 2 pairs of jeans").turn.item.values("feature") == []


def test_a_waist_matches_with_or_without_a_leg(ask):
    assert set(ids(ask("jeans, waist 32"))) == {"by-leg", "by-waist"}
    reply = ask("jeans W32 L34")
    assert (ids(reply), reply.turn.match_count) == (["by-leg", "by-waist"], 1)
