"""Which product is meant, for whom, and in which words."""

import pytest

from copilot import Copilot
from copilot.dialogue.wording import describe
from copilot.records.patch import Want
from tests.boutique import ids, last_reply, open_shop


@pytest.mark.parametrize(
    ("message", "kinds"),
    [
        ("shirt dress", ["dresses"]),
        ("dress shirt", ["shirts"]),
        ("a dress with a belt", ["dresses"]),
        ("boots or sandals", ["boots", "sandals"]),
        ("my boots fell apart so I need sandals", ["sandals"]),
        ("jean jacket", ["jackets"]),
        ("boot cut jean", ["jeans"]),
        ("boyfriend jeans", ["jeans"]),
        ("a down jacket", ["jackets"]),
        ("kitten heels", ["heels"]),
        ("boots | low heels", ["boots"]),
        ("matching socks", ["socks"]),
        ("a laptop backpack", ["backpacks"]),
        ("I'm tired of jeans that bag at the knee", ["jeans"]),
        ("dress | that's sorted, on to backpacks", ["backpacks"]),
        ("I got a new bike and need gloves", ["gloves"]),
    ],
)
def test_the_head_noun(talk, message, kinds):
    assert talk(*message.split(" | ")).turn.item.values("kind") == kinds


@pytest.mark.parametrize(
    "message", ["shoes for my blue dress", "shoes to go with a blue dress", "I bought a red dress and need shoes"]
)
def test_what_it_goes_with_is_not_wanted(understood, message):
    assert understood(message) == {"shoes"}


def test_a_kind_in_a_story_is_only_a_hint(talk):
    assert "jeans" not in talk("my jeans keep getting soaked on the way in").turn.item.values("kind", firm=True)
    hinted = talk("I was wearing my jeans when I heard about you")
    assert (hinted.turn.item.values("kind", firm=True), hinted.turn.asked) == ([], "kind")
    assert "jeans" in ids(hinted)[:3]
    assert talk("I have plenty of skirts", "a warm wool sweater would be great").turn.item.values("kind") == [
        "sweaters"
    ]


def test_yes_confirms_a_hinted_kind(talk):
    assert talk("my boots fell apart", "yes").turn.item.values("kind", firm=True) == ["boots"]


def test_goods_that_no_word_list_has_take_over_from_the_kind_in_hand(save):
    titles = ("Wool Socks", "Dinosaur Socks", "Dinosaur T-Shirt", "Tartan Sporran", "Linen Apron")
    rows = "".join(f"{number},{title},20\n" for number, title in enumerate(titles))
    shop = Copilot.open(save(f"id,title,price\n{rows}"))
    for message, first in [
        ("now I need a sporran", "Tartan Sporran"),
        ("how about an apron", "Linen Apron"),
        ("make it dinosaur instead", "Dinosaur Socks"),
    ]:
        assert last_reply(shop, "socks", message).products[0].title == first


def test_each_entry_of_a_list_is_an_item(talk):
    assert [group.label for group in talk("boots, gloves, watch").groups] == ["Boots", "Gloves", "Watches"]


def test_two_items_each_have_their_own_wants(talk):
    reply = talk("a red dress and black boots, no suede")
    assert [(group.label, group.products[0].id) for group in reply.groups] == [
        ("Dresses", "dress-red"),
        ("Boots", ids(talk("black boots"))[0]),
    ]
    assert [[want.value for want in item.exclusions] for item in reply.turn.state.items] == [["suede"], ["suede"]]


def test_a_follow_up_goes_to_the_item_that_it_names(talk):
    reply = talk("a red dress and black boots", "make the boots brown")
    assert [item.values("color") for item in reply.turn.state.items] == [["red"], ["brown"]]
    assert [group.label for group in reply.groups] == ["Boots"]


def test_listings_are_read_by_their_head_noun_too(talk):
    assert ids(talk("shirt dress"))[0] == "dress-shirt"
    assert ids(talk("dress shirt"))[0] == "shirt-white"


def test_either_of_two_colours_matches(talk):
    assert talk("a black or navy dress").turn.match_count == 4


@pytest.mark.parametrize(
    ("message", "first"),
    [
        ("a jumper", "sweater-wool"),
        ("blue trainers", "run-blue"),
        ("trousers", "trousers"),
        ("a rucksack", "backpack"),
        ("a dark red sweater", "sweater-wool"),
        ("a crimson frock", "dress-red"),
        ("gray tshirts", "tee-men"),
        ("a rain-jacket", "jacket-rain"),
        ("jacket with applique", "jacket-denim"),
        ("my hands are always freezing", "gloves"),
        ("something to carry my laptop", "backpack"),
    ],
)
def test_everyday_words(talk, message, first):
    assert ids(talk(message))[0] == first


@pytest.mark.parametrize(
    ("message", "audience"),
    [
        ("a watch for my dad", ["men"]),
        ("my wife needs boots", ["women"]),
        ("boots for hikes with the boys", []),
        ("christmas gift for my mom", ["women"]),
        ("a t-shirt for our 6 year old", ["kids"]),
        ("a dress for my 6 year old daughter", ["girls"]),
        ("a t-shirt for my son | he's 7", ["boys"]),
        ("a necklace for my girlfreind", ["women"]),
        ("my wife says that I need boots", []),
    ],
)
def test_who_it_is_for(talk, message, audience):
    assert talk(*message.split(" | ")).turn.item.values("audience") == audience


@pytest.mark.parametrize(
    ("message", "sizes"),
    [
        ("boots size 8.5", ["8.5"]),
        ("boots in a 7", ["7"]),
        ("an extra large t-shirt", ["XL"]),
        ("a large black hoodie", ["L"]),
        ("boots | mens 11", ["11"]),
        ("boots | 10 and a half", ["10.5"]),
        ("jeans | 34 waist 32 leg", ["34"]),
        ("jeans W32 L34", ["32X34"]),
        ("jeans in size 32w x 34l", ["32X34"]),
        ("jeans | 32 by 34", ["32X34"]),
        ("chinos 34/32", ["34X32"]),
        ("jeans, my waist is 34 inches", ["34"]),
        ("high waist 30 dollar jeans", []),
        ("jeans 25/30 dollars", []),
        ("a scarf 40 x 30", []),
        ("a necklace | small", []),
        ("a large tote", []),
        ("a large print shirt", []),
    ],
)
def test_sizes(talk, message, sizes):
    assert talk(*message.split(" | ")).turn.item.values("size") == sizes


def test_one_message_sets_several_attributes(understood):
    assert understood("boots | leather; color: black") == {"boots", "leather", "black"}


def test_a_typo_is_corrected_and_shown(talk):
    reply = talk("lether bootz")
    assert reply.turn.trace.corrections == (("lether", "leather"), ("bootz", "boots"))
    assert "“lether” as “leather”" in reply.message


@pytest.mark.parametrize("message", ["skirt", "shirt", "502 jeans", "a shire jacket"])
def test_numbers_and_real_words_are_never_corrected(talk, message):
    assert talk(message).turn.trace.corrections == ()


def test_joined_words_are_split(understood):
    assert understood("blackdress") == {"black", "dresses"}


@pytest.mark.parametrize(
    "message", ["botas negras de cuero", "des bottes noires en cuir", "sepatu bot kulit hitam", "黑色皮革靴子"]
)
def test_other_languages(understood, message):
    assert understood(message) == {"boots", "black", "leather"}


def test_an_untranslated_word_is_not_taken_for_a_typo(talk):
    assert talk("je cherche une robe noire, pas trop voyante").turn.trace.corrections == ()


@pytest.mark.parametrize("message", ["хочу чёрные ботинки", "qwrtz xkcdv", "🙂🙂", ""])
def test_text_that_cannot_be_read_gets_no_products(talk, message):
    reply = talk(message)
    assert reply.products == ()
    assert "couldn't make that out" in reply.message


@pytest.mark.parametrize(
    ("message", "goods"),
    [
        ("do you sell laptops?", "laptops"),
        ("I need a red lawn mower", "lawn mower"),
        ("a white coat rack", "coat rack"),
        ("I need a hanger for my jacket", "hanger"),
        ("do you have dog coats?", "dog coats"),
        ("an umbrella", "umbrella"),
    ],
)
def test_goods_that_the_shop_lacks(talk, message, goods):
    reply = talk(message)
    assert reply.products == ()
    assert f"doesn't carry “{goods}”" in reply.message
    assert "Shoes" in [choice.label for choice in reply.turn.answers]


@pytest.mark.parametrize(
    ("conversation", "expected"),
    [
        ("tote | something bigger", {"totes", "large"}),
        ("tote | something bigger | smaller please", {"totes", "small"}),
        ("high heel sandals | a lower heel", {"sandals", "low heel"}),
        ("jeans | looser please", {"jeans", "relaxed"}),
        ("necklace | something more delicate", {"necklaces", "minimalist"}),
        ("dress | something more modest", {"dresses", "modest"}),
        ("backpack 20-35", {"backpacks", "$20 to $35"}),
        ("a hoodie around the 40 mark", {"hoodies", "around $40"}),
        ("a dress that doesn't need dry cleaning", {"dresses", "not dry clean"}),
        ("sneakers, no logos", {"sneakers", "no logo"}),
        ("shirt | my dog just chewed a side table", {"shirts"}),
        ("boots | flat", {"boots", "flat"}),
        ("red dress | dark colours", {"dresses", "dark-toned"}),
        ("a dress, no bright colours", {"dresses", "not bright-toned"}),
        ("shoes or boots", {"shoes", "boots"}),
        ("黑色靴子 90美元以下", {"boots", "black", "up to $90"}),
        ("gym shirt", {"shirts", "t-shirts", "gym"}),
        ("shoes that won't slip", {"shoes", "non-slip"}),
        ("a jacket, size 42R", {"jackets", "size 42R"}),
        ("maroon sweater", {"sweaters", "maroon"}),
    ],
)
def test_everyday_ways_to_describe_a_product(understood, conversation, expected):
    assert understood(conversation) == expected


def test_a_palette_stands_for_its_colours(talk):
    assert set(ids(talk("a dress in a dark colour"))[:4]) == {
        "dress-black",
        "dress-navy",
        "dress-gown",
        "dress-unpriced",
    }


def test_a_loose_word_is_acknowledged(talk):
    assert talk("boots", "something with a side").message.startswith("I'm favouring listings that mention “side”.")


@pytest.mark.parametrize(
    ("wants", "expected"),
    [
        ({"style": "low heel", "kind": "heels"}, "low heels"),
        ({"style": "heeled", "kind": "heels"}, "heels"),
        ({"color": "tan", "kind": "tank tops"}, "tan tank tops"),
        ({"color": "red", "kind": "dresses"}, "red dresses"),
    ],
)
def test_a_description_says_each_thing_once(wants, expected):
    assert describe([Want(*pair) for pair in wants.items()]) == expected


def test_a_short_number_counts_as_part_of_a_model_name(tmp_path):
    lines = [f"{model} | Cloud Racer {model} Shoes | Sneakers | 50 | Stridewell | Mesh" for model in (70, 90)]
    shop = open_shop(tmp_path, "\n".join(lines))
    assert [ids(shop.chat().say(f"cloud racer {model}"))[0] for model in (70, 90)] == ["70", "90"]


def test_other_goods_are_refused_whatever_stands_before_them(talk):
    reply = talk("I want a king size mattress")
    assert not reply.products and "mattress" in reply.message


def test_dark_blue_is_a_wash_of_jeans(talk):
    item = talk("dark blue jeans").turn.item
    assert (item.values("color"), item.values("style")) == (["blue"], ["dark wash"])


def test_asking_which_of_two_is_better_gets_advice(talk):
    assert talk("boots", "is #1 better than #2?").turn.inquiry.form == "advice"


def test_a_price_beside_a_numbered_card_is_checked_against_it(talk):
    assert [figure.amount for figure in talk("boots", "is $500 enough for #2?").turn.inquiry.figures] == [500]
