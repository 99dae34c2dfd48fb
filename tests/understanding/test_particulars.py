"""Measures, part numbers, ratings, emoji and brands that are ordinary words."""

import pytest

from tests.boutique import ids, last_reply, open_shop

_LISTINGS = """
strap-20 | Leather Watch Strap 20mm | Watch Straps | 20 | Ardwyn | Plain
strap-22 | Leather Watch Strap 22mm | Watch Straps | 20 | Ardwyn | Plain
chain-16 | Silver Necklace, 16 Inch | Necklaces | 20 | Ardwyn | Plain
chain-18 | Silver Necklace 18" | Necklaces | 20 | Ardwyn | Plain
joined | Field Watch QX4410B | Watches | 20 | Ardwyn | Plain
hyphened | Diver Watch TRM-5520-K | Watches | 20 | Ardwyn | Plain
plain | Plain Watch | Watches | 20 | Ardwyn | Plain
branded | ALSO Slim Jeans | Jeans | 20 | ALSO | Plain
unbranded | Slim Jeans | Jeans | 20 | Ardwyn | Plain
colour-brand | Green Gate Loafers | Loafers | 20 | Green Gate | Plain
colour | Green Loafers | Loafers | 20 | Ardwyn | Plain
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return open_shop(tmp_path_factory.mktemp("particulars"), _LISTINGS)


@pytest.mark.parametrize(
    ("message", "first"),
    [
        *((f"a {width} watch strap", "strap-22") for width in ("22 mm", "22mm", "22-millimetre")),
        *((f"{length} necklace", "chain-18") for length in ("18 inch", '18"', "18in")),
        *((f"watch {code}", "joined") for code in ("qx4410b", "QX-4410-B", "qx-4410b")),
        *((code, "hyphened") for code in ("TRM5520K", "trm-5520", "the trm5520 watch")),
        ("jeans by the brand ALSO", "branded"),
        ("Green Gate loafers", "colour-brand"),
    ],
)
def test_a_particular_is_found_however_it_is_written(shop, message, first):
    reply = last_reply(shop, message)
    assert (ids(reply)[0], reply.turn.match_count) == (first, 1)


@pytest.mark.parametrize(
    "words", ["4.5 stars and up", "rated at least 4.5", "nothing rated below 4.5", "4,5 stars or more"]
)
def test_a_rating_floor_filters_and_is_no_price(talk, words):
    reply = talk("boots", words)
    assert (ids(reply), [chip.label for chip in reply.understood]) == (["boot-suede"], ["boots", "4.5 stars or more"])


@pytest.mark.parametrize(
    ("words", "size"), [("size 10 1/2", "10.5"), ("size 10½", "10.5"), ("size 10,5", "10.5"), ("UK 8", "UK 8")]
)
def test_sizes_as_people_write_them(talk, words, size):
    assert talk(f"boots, {words}").turn.item.values("size") == [size]


def test_emoji_are_words(understood):
    assert understood("🔴 👢 under $90") == {"red", "boots", "up to $90"}
