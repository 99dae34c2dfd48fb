"""A listing that only borrows a kind's name or shelf comes after the real thing, however full its text."""

import pytest

from copilot.index.levels import Level
from copilot.records.patch import Want
from tests.boutique import ids, open_shop

_FULL = " / ".join(["Made with care in a small workshop from good materials that last for years"] * 8)
_LISTINGS = f"""
key-ring | Steel Key Ring, Split Ring for Keys | Rings | 5 | Ardwyn | {_FULL}
binder | Paper Wallet in a 3 Ring Binder Print | Rings | 5 | Ardwyn | {_FULL}
navel | Belly Button Ring | Rings | 5 | Ardwyn | {_FULL}
ring | Opal Ring | Rings | 5 | Ardwyn | Plain
organizer | Felt Backpack Organizer for Any Backpack | Backpacks | 5 | Ardwyn | {_FULL}
backpack | Grey Backpack | Backpacks | 5 | Ardwyn | Front organizer
sleeve | Name Sleeve that Fits Your Watch | Watches | 5 | Ardwyn | {_FULL}
strap | Replacement Silicone Watch Strap | Watches | 5 | Ardwyn | {_FULL}
watch | Field Watch | Watches | 5 | Ardwyn | Plain
tie-top | Knitted Tie-Detail Top | Tops | 5 | Ardwyn | {_FULL}
tie | Silk Tie | Neckties | 5 | Ardwyn | Plain
studs | Firm Ground Boots | Boots | 5 | Ardwyn | {_FULL}
boots | Chelsea Boots | Boots | 5 | Ardwyn | Plain
outfit | Printed Shirt with Trousers | Shirts | 5 | Ardwyn | {_FULL}
shirt | Linen Shirt with Pocket | Shirts | 5 | Ardwyn | Plain
tee-set | Striped T-Shirt with Shorts | T-Shirts | 5 | Ardwyn | Plain
coat | Wool Coat with Coat Hanger | Coats | 5 | Ardwyn | Plain
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return open_shop(tmp_path_factory.mktemp("kinds"), _LISTINGS)


@pytest.mark.parametrize(
    ("message", "first"),
    [
        ("a ring", "ring"),
        ("a backpack", "backpack"),
        ("a watch", "watch"),
        ("a tie", "tie"),
        ("boots", "boots"),
        ("a shirt", "shirt"),
    ],
)
def test_the_real_thing_leads(shop, message, first):
    assert ids(shop.chat().say(message))[0] == first


@pytest.mark.parametrize(
    ("message", "first"),
    [
        ("a key ring", "key-ring"),
        ("a wallet", "binder"),
        ("a navel ring", "navel"),
        ("a backpack organizer", "organizer"),
        ("a watch strap", "strap"),
        ("a top", "tie-top"),
        ("football boots", "studs"),
        ("a shirt with trousers", "outfit"),
    ],
)
def test_the_others_are_found_by_their_own_names(shop, message, first):
    assert ids(shop.chat().say(message))[0] == first


def test_a_doubtful_kind_is_still_near_its_neighbours(shop):
    assert "tee-set" in ids(shop.chat().say("a striped shirt"))


def test_an_add_on_that_only_comes_with_a_product_is_not_carried(shop):
    assert ids(shop.chat().say("a coat hanger")) == []


@pytest.mark.parametrize(
    ("listing", "kind", "level"),
    [
        ("Clear Bag, Stadium Tote | Handbags | 5 | Ardwyn | Plain", "totes", Level.LISTED),
        ("Beaded Handbag | Handbags | 5 | Ardwyn | A clutch for evenings", "clutches", Level.MENTIONED),
        ("Court Shoes | Shoes | 5 | Ardwyn | Slide them on", "slides", Level.NEAR),
        ("Red Polo Collar T-shirt | T-Shirts | 5 | Ardwyn | Plain", "polo shirts", Level.TITLED),
        ("Grey Laptop Backpack | Backpacks | 5 | Ardwyn | Plain", "backpacks", Level.TITLED),
        ("Teal Lehenga & Blouse | Tops & Blouses | 5 | Ardwyn | Plain", "lehengas", Level.TITLED),
        ("Teal Lehenga & Blouse | Tops & Blouses | 5 | Ardwyn | Plain", "blouses", Level.NEAR),
        ("Brass Tacks for Slippers | Slippers | 5 | Ardwyn | Plain", "slippers", Level.MENTIONED),
        ("Ideal for Women Slippers | Slippers | 5 | Ardwyn | Plain", "slippers", Level.TITLED),
        ("Necklace Clasps, Jewelry Making | Necklaces | 5 | Ardwyn | Plain", "necklaces", Level.MENTIONED),
    ],
)
def test_how_plainly_a_listing_is_of_a_kind(tmp_path, listing, kind, level):
    assert open_shop(tmp_path, f"one | {listing}").index.facets.standing(Want("kind", kind))[0] == level
