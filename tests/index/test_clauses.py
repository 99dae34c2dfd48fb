"""An exclusion drops what is the thing, and keeps what only speaks of it."""

import pytest

from copilot.records.patch import Want
from tests.boutique import open_shop

_KEPT = [
    "Contains no animal leather",
    "Made without real leather",
    "No wool, fur or leather",
    "Completely free of leather",
    "This bag does not contain any leather",
    "Looks great with leather boots",
    "Pair it with a leather jacket for the evening",
    "Can be worn with leather trousers",
    "Also available in leather",
    "A kind alternative to leather",
    "Canvas that feels like leather",
]
_DROPPED = [
    "A classic look with leather trim",
    "Canvas paired with leather handles",
    "Goes with jeans. Leather base",
    "Pair it with jeans to show off the leather strap",
    "No fuss leather",
    "Canvas as well as leather",
    "Contains no nickel, only leather",
    "A pair with leather straps",
]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    lines = [f"{text} | Tote | Handbags | 9 | Ardwyn | {text}" for text in _KEPT + _DROPPED]
    lines += ["brand | Red Kite Black Tote | Handbags | 9 | Red Kite | Plain"]
    lines += ["white | White Tote | Handbags | 9 | Ardwyn | Made in the same workshop as our black bags"]
    return open_shop(tmp_path_factory.mktemp("clauses"), "\n".join(lines))


def dropped_by(shop, want):
    return {name for name, out in zip(shop.index.ids, shop.index.facets.ruled_out(want), strict=True) if out}


def test_only_what_is_leather_or_may_be_is_dropped(shop):
    assert dropped_by(shop, Want("material", "leather")) == set(_DROPPED)


def test_what_only_speaks_of_leather_is_no_match_for_it(shop):
    assert not shop.index.facets.matches(Want("material", "leather"))[shop.index.rows_of(_KEPT)].any()


def test_a_brand_is_not_a_colour(shop):
    assert dropped_by(shop, Want("color", "red")) == set()


def test_a_stated_colour_beats_prose(shop):
    assert not shop.index.facets.matches(Want("color", "black"))[shop.index.row_of("white")]
