import pytest

from copilot.index.levels import Level
from copilot.index.listed_sizes import option_sizes, size_standing, sizes_of
from copilot.index.sizes import find_sizes
from copilot.records.product import Product

SPELLINGS = {
    "10.5": ["10 1/2", "10½", "10 ½", "10,5", "10.5", "10-1/2", "101⁄2", "size 10 and a half", "10.5W", "10.5 D(M)"],
    "42 2/3": ["42 2/3", "42⅔"],
    "32X30": ["32x30", "32 X 30", "W32 L30", "w32/l30", "32W x 30L", "32w 30l", "32/30", "waist 32, leg 30", "32×30"],
    "38C": ["38C", "38c", "38 C", "size 38C"],
    "UK 8": ["UK 8", "uk8", "8 UK", "UK size 8", "size UK 8", "size 8 (UK)"],
    "US 8": ["US 8", "8 M US", "8 B(M) US", "US women's 8"],
    "IT 42": ["Italian 42", "IT 42"],
    "XL": ["XL", "x-large", "X Large", "XLarge", "extra large", "1X"],
    "XXL": ["2XL", "XX-Large"],
    "0-3M": ["0-3M", "0-3 months", "0 to 3 mo", "0m-3m"],
    "4Y": ["4Y", "4 years"],
    "42R": ["42R"],
    "ONE SIZE": ["One Size", "O/S", "free size"],
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_each_spelling_is_found_in_its_place(name):
    for written in SPELLINGS[name]:
        text = f"Ähm, I'm after men's {written}, thanks"
        assert [(text[size.start : size.end], size.name) for size in find_sizes(text)] == [(written, name)]


@pytest.mark.parametrize("text", ["under $40", "it's 100% wool", "#2", "a 6 year old's", "4.25 stars", "AB12", "1999"])
def test_other_numbers_are_not_certain_sizes(text):
    assert not any(size.is_certain for size in find_sizes(text))


def test_only_a_label_or_the_form_makes_a_size_certain():
    found = find_sizes("show us 3 large ones in size 8, XL or UK 9")
    assert [size.name for size in found if size.is_certain] == ["8", "XL", "UK 9"]


@pytest.mark.parametrize(
    ("title", "stated", "sizes"),
    [
        ("Loafer", "42 1/2, 43", ["42.5", "43"]),
        ("Loafer", "3,4,5,6", ["3", "4", "5", "6"]),
        ("Loafer", "6M, 7M", ["6", "7"]),
        ("Loafer", "UK 8 / US 9 / EU 42", ["UK 8", "US 9", "EU 42"]),
        ("Socks", "UK 6-8", ["UK 6", "UK 7", "UK 8"]),
        ("Tee", "S-L", ["S", "L", "M"]),
        ("Tee", "S/M", ["S", "M"]),
        ("Dress", "36/38", ["36", "38"]),
        ("Jeans", "36/38", ["36X38"]),
        ("Slim Jeans 32x30 Blue", "", ["32X30"]),
        ("Lace Bra 38C", "", ["38C"]),
        ("Boot, Size 10 1/2", "", ["10.5"]),
        ("Poster 24x36", "", []),
    ],
)
def test_a_listings_sizes(title, stated, sizes):
    assert sizes_of(Product("A", title, details={"Size": stated} if stated else {})) == sizes


def test_a_size_in_two_options():
    assert option_sizes({"Waist": "32", "Length": "30"}, "Jeans") == ("32X30",)
    assert option_sizes({"Band": "38", "Cup": "C"}, "Bra") == ("38C",)


@pytest.mark.parametrize(
    ("level", "pairs"),
    [
        (Level.LISTED, [("8", "UK 8"), ("32", "32X30")]),
        (Level.MENTIONED, [("UK 8", "8"), ("9M", "6-12M"), ("2Y", "2T"), ("EU 42", "IT 42")]),
        (Level.NEAR, [("32X30", "32")]),
        (Level.SILENT, [("8", "M"), ("M", "ONE SIZE")]),
        (Level.CONTRADICTS, [("UK 8", "US 8"), ("42", "42.5"), ("38C", "38D"), ("6-12M", "3-6M"), ("S", "M")]),
    ],
)
def test_how_a_stated_size_answers_a_wanted_one(level, pairs):
    assert {pair: size_standing(*pair) for pair in pairs} == dict.fromkeys(pairs, level)
