import pytest

from tests.boutique import ids


@pytest.mark.parametrize(
    "message",
    [
        "boots, no leather",
        "boots without leather",
        "boots that aren't leather",
        "non-leather boots",
        "leather-free boots",
        "boots, anything but leather",
        "I hate leather and I need boots",
        "boots, I'd rather not wear leather",
        "boots. Leather is out.",
        "boots w/o leather",
        "I'm allergic to leather, show me boots",
        "no leather boots",
    ],
)
def test_an_exclusion_in_any_form(understood, message):
    assert understood(message) == {"boots", "no leather"}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("a dress, no red, pink or green", {"dresses", "no red", "no pink", "no green"}),
        ("a dress, neither black nor red", {"dresses", "no black", "no red"}),
        ("a necklace | no pendants", {"necklaces", "no pendants"}),
        ("a necklace | actually no necklace", {"no necklaces"}),
        ("a dress | I already have a black one", {"dresses", "no black"}),
        ("a dress | I look awful in red", {"dresses", "no red"}),
        ("a dress, nothing short", {"dresses", "not mini"}),
        ("jeans, but no mom jeans", {"jeans", "not relaxed"}),
        ("a dress, not red, navy", {"dresses", "no red", "navy"}),
        ("a dress, not red but cotton", {"dresses", "no red", "cotton"}),
        ("a dress with no pockets in black", {"dresses", "no pockets", "black"}),
    ],
)
def test_how_far_a_negation_reaches(understood, message, expected):
    assert understood(message) == expected


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("no-show socks", {"socks", "no-show"}),
        ("non-slip socks", {"socks", "non-slip"}),
        ("a dress, I don't mind black", {"dresses", "black"}),
        ("a dress, I can't live without pockets", {"dresses", "pockets"}),
        ("nothing but cotton, a shirt", {"shirts", "cotton"}),
        ("do you not have any denim jackets?", {"jackets", "denim"}),
        ("I can't go anywhere without my gloves", {"gloves"}),
        ("socks | no show", {"socks", "no-show"}),
        ("dress | no, make it navy", {"dresses", "navy"}),
    ],
)
def test_what_only_looks_like_negation(understood, message, expected):
    assert understood(message) == expected


def test_not_too_formal_demotes_and_drops_nothing(talk):
    shown = ids(talk("a dress for a wedding, not too formal"))
    assert shown[0] == "dress-navy"
    assert "dress-gown" in shown


def test_not_minding_a_colour_filters_nothing(talk):
    assert "dress-red" in ids(talk("a dress, I don't mind black"))


def test_faux_leather_survives_no_leather(talk):
    assert ids(talk("boots, no leather")) == ["boot-vegan"]


def test_quoted_listing_text_is_neither_an_exclusion_nor_an_audience(talk):
    reply = talk("dresses", "It should have this: No fade dye makes a gift for men to wash")
    assert reply.turn.item.exclusions == ()
    assert [want.attribute for want in reply.turn.item.wants] == ["kind", "quote"]
    assert ids(reply)[0] == "dress-shirt"


@pytest.mark.parametrize(
    ("conversation", "expected"),
    [
        ("boots | not those ugly brown ones", {"boots", "no brown"}),
        ("wool sweater | wool is itchy, something softer", {"sweaters", "no wool", "soft"}),
        ("heels | I can't walk in high heels", {"heels", "no high heel"}),
    ],
)
def test_a_complaint_rules_out_its_subject(understood, conversation, expected):
    assert understood(conversation) == expected


@pytest.mark.parametrize(
    ("message", "chips"),
    [
        ("a hoodie but without the hood", {"sweatshirts", "not hooded"}),
        ("a dress with sleeves that isn't floral", {"dresses", "not sleeveless", "not floral"}),
        ("a jumper, nothing itchy", {"sweaters", "soft"}),
        ("a necklace for a round face", {"necklaces"}),
    ],
)
def test_what_is_meant_but_not_named(understood, message, chips):
    assert understood(message) == chips
