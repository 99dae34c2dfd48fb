"""Colour, size, price and stock hold together, on one variant."""

import random
from datetime import date

import pytest

from copilot import Copilot
from copilot.dialogue.cards import cards_for
from copilot.dialogue.comparison import differences, price_label
from copilot.dialogue.offers import availability, settled_options, variant_choices, variant_fact
from copilot.evaluation.sessions import draw_sessions
from copilot.records.patch import Budget, Patch, Want
from copilot.search.variants import offered
from tests.catalog.files import table

COLORS, SIZES = ("red", "blue", "green"), ("S", "M", "XL")
# Title, then colour, size, price and quantity for each variant.
SHOP = {
    "Harbour Tee": ["Red S 20 1", "Blue XL 34 1"],
    "Meadow Tee": ["Red XL 27 1", "Red S 18 1", "Green S 18 1", "Green M 18 0"],
    "Pebble Tee": ["Navy XL 15 1"],
    "Raven Tee": ["Phantom S 9 1", "Black S 40 1"],
    "Juniper Wrap Dress": ["Black S 70 0"],
    "Shell Dress": ["White S 90 1"],
    "Cinder Dress": ["Black S 95 1"],
}


def opened(folder, shop):
    rows = [
        {
            "Handle": title,
            "Title": title,
            "Body (HTML)": "Also available in black.",
            "Variant SKU": f"{title[:2]}-10{n}",
        }
        | {"Option1 Name": "Colour", "Option2 Name": "Size", "Variant Image": f"https://shop.test/{line.split()[0]}"}
        | dict(
            zip(("Option1 Value", "Option2 Value", "Variant Price", "Variant Inventory Qty"), line.split(), strict=True)
        )
        for title, lines in shop.items()
        for n, line in enumerate(lines)
    ]
    (folder / "shop.csv").write_text(table(*rows))
    return Copilot.open(folder / "shop.csv")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return opened(tmp_path_factory.mktemp("variants"), SHOP)


def prices(reply):
    return {product.title.split()[0]: price_label(product) for product in reply.products}


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("a tee", {"Harbour": "from $20", "Meadow": "from $18", "Pebble": "$15", "Raven": "from $9"}),
        ("a red tee in size XL", {"Meadow": "$27"}),
        ("a tee in size XL under $30", {"Meadow": "$27", "Pebble": "$15"}),
        ("a tee, not blue", {"Harbour": "$20", "Meadow": "from $18", "Raven": "from $9"}),
        ("a black tee", {"Raven": "$40"}),
        ("a black dress", {"Cinder": "$95"}),
        ("a dress, not black", {"Shell": "$90"}),
    ],
)
def test_each_product_is_shown_as_the_variant_that_matched(shop, message, shown):
    assert prices(shop.chat().say(message)) == shown


def test_a_sold_out_variant_matches_nothing(shop):
    assert shop.chat().say("a green tee in size M").turn.relaxed == ("size M",)


@pytest.mark.parametrize("message", ["the Juniper Wrap Dress", "do you have the juniper dress?"])
def test_a_sold_out_product_is_shown_only_by_name_and_marked(shop, message):
    assert "Juniper" not in prices(shop.chat().say("a wrap dress"))
    reply = shop.chat().say(message)
    assert prices(reply)["Juniper"] == "sold out"
    assert "“Juniper Wrap Dress” is sold out." in reply.message


def test_a_sku_picks_its_variant(shop):
    first = shop.chat().apply(Patch(add=(Want("word", "ha-101"),)), "").products[0]
    assert (first.title, first.price, first.image_url) == ("Harbour Tee", 34, "https://shop.test/Blue")


def test_the_card_the_details_and_the_comparison_use_that_variant(shop):
    turn = shop.chat().say("a tee in size XL").turn
    cards = {card.product.title: card for card in cards_for(shop.index, turn)}
    harbour, meadow = cards["Harbour Tee"], cards["Meadow Tee"]
    assert (settled_options(harbour.product), harbour.reasons) == ("Blue · XL", ("Sizes: XL",))
    assert harbour.color_hex != meadow.color_hex
    assert availability(meadow.product)[::3] == [("Red · XL", "$27", True, True), ("Green · M", "$18", False, False)]
    compared = differences(shop.index, [harbour.product, meadow.product])
    assert (compared["Price"], compared["Colour"]) == (["$34", "$27"], ["Blue", "Red"])


def test_answers_hold_the_rest_of_the_request(shop):
    view = offered(shop.index, shop.chat().say("a red tee").turn.item)
    assert [
        variant_fact(view, 1, row, Want("size", size)) for row, size in [(1, "XL"), (0, "XL"), (1, "M"), (0, "L")]
    ] == [
        "Yes, #1 comes in size XL, at $27.",
        "#1 comes in size XL, at $34, but then not in red.",
        "#1 is sold out in size M.",
        "No, #1 doesn't come in size L. With the rest as you asked, #1 is in stock in S.",
    ]
    assert variant_choices(view, 1, 1, "color") == "#1 is in stock in Red and Green."
    chat = shop.chat()
    chat.say("a red tee in size XL")
    assert "$27" in chat.say("how much is #1?").message


@pytest.mark.parametrize(("day", "price"), [(9, 80), (10, 50), (20, 50), (21, 80)])
def test_a_sale_applies_between_its_dates_on_the_day_of_the_chat(save, monkeypatch, day, price):
    copilot = Copilot.open(save("Name,Price,Sale price,Sale starts,Sale ends\nParka,80,50,2091-01-10,2091-01-20\n"))
    assert copilot.chat().say("a parka").products[0].price == 80
    monkeypatch.setattr("copilot.search.variants.date", type("Day", (), {"today": lambda: date(2091, 1, day)}))
    assert copilot.chat().say("a parka").products[0].price == price
    assert len(copilot.chat().say("a parka under $60").products) == (price < 60)


def test_no_cards_price_size_and_colour_come_from_different_variants(tmp_path):
    chance, pairs = random.Random(0), [(color, size) for color in COLORS for size in SIZES]
    stock = {
        f"Number{number} Tee": [
            (color, size, chance.randint(10, 60), chance.choice([0, 1, 1]))
            for color, size in chance.sample(pairs, chance.randint(1, 4))
        ]
        for number in range(9)
    }
    copilot = opened(tmp_path, {title: [" ".join(map(str, each)) for each in rows] for title, rows in stock.items()})
    settled = 0
    for _ in range(150):
        color, unwanted = chance.sample([*COLORS, None, None], 2)
        size, limit = chance.choice([*SIZES, None]), chance.choice([None, 25, 45])
        wants = [Want(*pair) for pair in (("kind", "t-shirts"), ("color", color), ("size", size)) if pair[1]]
        patch = Patch(tuple(wants), exclude=(Want("color", unwanted),) * bool(unwanted), budget=Budget(high=limit))
        reply = copilot.chat().apply(patch, "")
        for card in cards_for(copilot.index, reply.turn):
            own = card.product.matched[0].options
            assert (own["Color"], own["Size"], card.product.price, 1) in stock[card.product.title]
            assert own["Color"] != unwanted
            assert card.product.price <= (limit or 60)
            assert (f"size {size}" in card.lacks, color in card.lacks) == (
                size not in (None, own["Size"]),
                color not in (None, own["Color"]),
            )
        fitting = {
            title: [p for c, s, p, left in rows if left and color in (None, c) and size in (None, s) and c != unwanted]
            for title, rows in stock.items()
        }
        if cheapest := {title: min(found) for title, found in fitting.items() if found and min(found) <= (limit or 60)}:
            assert {product.title: product.price for product in reply.products} == cheapest
            settled += 1
    assert settled > 100


@pytest.mark.parametrize("message", ["HA-101", "do you have ha101?", "I'm looking for HA-101"])
def test_a_message_with_a_sku_finds_that_variant(shop, message):
    first = shop.chat().say(message).products[0]
    assert (first.title, first.price) == ("Harbour Tee", 34)


def test_a_sold_out_product_is_never_a_sessions_target(shop):
    assert {session.target_id for session in draw_sessions(shop.index, 100)} == set(SHOP) - {"Juniper Wrap Dress"}


def test_a_sku_lasts_until_something_else_is_asked_for(shop):
    chat = shop.chat()
    shown = [list(prices(chat.say(message))) for message in ("HA-101", "PE-100", "a black dress")]
    assert shown == [["Harbour"], ["Pebble"], ["Cinder"]]


def test_questions_about_sizes_and_stock_are_answered_from_the_variants(shop):
    chat = shop.chat()
    chat.say("a green tee")
    assert chat.say("does #1 come in M?").message == "#1 is sold out in size M."
    assert "#1 was in stock" in chat.say("is #1 in stock?").message
