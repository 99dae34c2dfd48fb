"""Yes or no only where the listing settles it; advice; general knowledge."""

import json

import pytest

from copilot import Copilot, lexicon
from copilot.dialogue.cards import cards_for
from copilot.dialogue.figures import check
from copilot.lexicon import advice
from copilot.records.inquiry import Figure
from copilot.records.product import Product
from tests.boutique import ids, last_reply

HOODIES = "hoodies, cheapest first"
# Title, price, rating, its count, features, details.
STOCK = [
    ("Grey Zip Hoodie", 20, 5.0, 1, ["78% Cotton, 22% Polyester", "Hand wash"], {"Reversible": "No"}),
    ("Grey Pullover Hoodie", 30, 4.7, 900, ["100% Cotton", "Machine wash", "Two pockets"], {"Fabric": "Cotton"}),
    ("Navy Denim Hoodie", 40, 4.1, 300, ["Silk lining", "Hypoallergenic"], {"Fabric": "Cotton"}),
    ("Blue Hoodie", 70, 4.2, 80, ["Wrinkle resistant", "Hem 5 cmWarranty: 2 years"], {"Fabric": "Cotton"}),
    ("Gold-Plated Necklace", 15, 4.0, 10, [], {}),
]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    names = ("title", "price", "average_rating", "rating_number", "features", "details")
    rows = (
        {"parent_asin": f"h{number}", "categories": [row[0].split()[-1] + "s"], **dict(zip(names, row, strict=True))}
        for number, row in enumerate(STOCK, 1)
    )
    path = tmp_path_factory.mktemp("hoodies") / "catalog.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return Copilot.open(path)


@pytest.mark.parametrize(
    ("conversation", "opening"),
    [
        ("is #1 100% cotton?", "No. The listing for #1 says: “78% Cotton"),
        ("is #2 100% cotton?", "Yes."),
        ("is #1 cotton?", "#1 is 78% cotton"),
        ("is #2 under $30?", "No. #2 is $30."),
        ("is #1 machine washable?", "No. The listing for #1 says: “Hand wash”"),
        ("is #1 reversible?", "No."),
        ("is #3 silk?", "The listing for #3 says: “Silk lining”"),
        ("is #3 nickel free?", "The listing for #3 says: “Hypoallergenic”"),
        ("does #4 wrinkle?", "The listing for #4 says: “Wrinkle resistant”"),
        ("does #4 have a guarantee?", "The listing for #4 says: “Warranty: 2 years”"),
        ("what colour is 3?", "The listing for #3 says: “Navy"),
        ("how much is the grey one with the zip?", "#1 is $20."),
        ("how much is the blue one?", "#4 is $70."),
        ("how much is the grey one?", "Which one do you mean: #1 "),
        ("how much is the grey one? | the second one", "#2 is $30."),
        ("how much is the pink one?", "I don't see one like that"),
        ("how much is the pink one? | 3", "#3 is $40."),
        ("I'll take the grey one | 2", "Good choice: #2"),
        ("is #1 under $25? | thanks | and the third?", "No. #3 is $40."),
        ("how much is #4 and does #2 have pockets?", "#4 is $70. The listing for #2 says: “Two pockets”, so yes"),
        ("is #2 cheaper than #4?", "Yes. #2 is $40 cheaper than #4"),
        ("which is best?", "#2 is my pick: $30, 4.7 stars (900). It costs $10 more than #1, but has more reviews"),
        ("is #4 worth the extra $40 over #2?", "#2 is my pick: $30, 4.7 stars (900). It costs $40 less than #4"),
        ("suede or leather for rain?", "General knowledge, not from the listings: In the wet, choose leather."),
    ],
)
def test_the_answer_is_true_and_the_list_stays(shop, conversation, opening):
    reply = last_reply(shop, HOODIES, *conversation.split(" | "))
    assert reply.message.startswith(opening)
    assert ids(reply) == ["h1", "h2", "h3", "h4"]


@pytest.mark.parametrize(
    ("lines", "figure", "holds"),
    [
        (["Fits laptops up to 15.6 inch"], Figure("inch", "at least", 15, "laptop"), True),
        (["Fits laptops up to 15.6 inch", "Height 19 inch"], Figure("inch", "at least", 17, "laptop"), False),
        (["Heel height: 5 cm"], Figure("inch", "under", 2.5, "heel"), True),
        (["Roomy 32 L pack"], Figure("litre", "at least", 35), False),
        (["Chain: 16 inch", "Chain: 20 inch"], Figure("inch", "over", 18, "length"), None),
        (["Cotton 60%, Polyester 40%"], Figure("%", "over", 50, "polyester"), False),
        (["Solids: 100% cotton; heathers: 90% cotton"], Figure("%", "exactly", 100, "cotton"), None),
        (["Shell: 100% nylon", "Lining: 100% cotton"], Figure("%", "exactly", 100, "cotton"), None),
        (["Wool blend"], Figure("%", "exactly", 100, "wool"), False),
        (["Pure cotton", "With elastane"], Figure("%", "exactly", 100, "cotton"), None),
    ],
)
def test_numbers_are_compared_as_numbers(lines, figure, holds):
    assert check(1, Product("a", features=tuple(lines)), figure).holds is holds


def test_plating_is_not_called_real_gold(shop):
    assert last_reply(shop, "a necklace", "is #1 real gold?").message.startswith(
        "The listing for #1 says: “Gold-Plated"
    )


def test_a_comparison_invents_no_difference(shop):
    message = last_reply(shop, HOODIES, "compare 2, 3 and 4").message
    assert "#3 $40" in message
    assert "denim" not in message.lower()


def test_cards_do_not_warn_about_taste(shop):
    turn = last_reply(shop, "a comfortable waterproof hoodie").turn
    assert {label for card in cards_for(shop.index, turn) for label in card.unstated} == {"waterproof"}


def test_the_general_table_is_of_known_things_and_qualities():
    qualities = lexicon.data("advice/general")["qualities"]
    for name, note in advice.notes().items():
        assert name in lexicon.concepts()
        assert note.about.endswith(".")
        assert all(quality in qualities and 1 <= score <= 5 and why for quality, (score, why) in note.qualities.items())
