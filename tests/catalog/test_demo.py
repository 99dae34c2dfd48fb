import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import mean, median

import pytest

from copilot.base.text import words
from copilot.catalog.demo import generate
from copilot.catalog.demo.stock import lines
from copilot.catalog.parquet import read_products
from copilot.lexicon import concept_of, entries, shopper_phrases

ROOT = Path(__file__).parents[2]
CHILDREN = {"Girls", "Boys", "Baby"}


@pytest.fixture(scope="module")
def products():
    return generate()


def stated(product, detail):
    return entries(product.details.get(detail, "").lower())


def shelved(products, shelf):
    found = [product for product in products if shelf in product.categories]
    assert found
    return found


def test_the_committed_file_is_what_the_generator_makes(products):
    assert list(read_products(ROOT / "data" / "demo.parquet")) == products, "Run: python -m copilot.catalog.demo"


def test_the_hash_seed_changes_nothing():
    code = "import zlib; from copilot.catalog.demo import generate; print(zlib.crc32(repr(generate()).encode()))"
    checksums = {
        subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(checksums) == 1


def test_another_seed_stocks_another_shop(products):
    shared = {product.title for product in generate(1)} & {product.title for product in products}
    assert len(shared) < len(products) / 10


def test_ids_run_in_order_and_titles_are_unique(products):
    assert 4_800 <= len(products) <= 5_300
    assert [product.id for product in products] == [f"DEMO{number:05d}" for number in range(1, len(products) + 1)]
    assert len({product.title for product in products}) == len(products)


def test_every_listing_is_complete(products):
    for product in products:
        assert product.title.startswith(product.brand)
        assert 4 <= len(set(product.features)) == len(product.features) <= 6, product
        assert product.description[0].endswith(".")
        assert product.categories[0] == "Clothing, Shoes & Jewelry"
        assert product.price_text == (None if product.price is None else str(product.price))
        assert 1 <= product.rating <= 5
        assert product.image_url is None and product.url is None


def test_the_shop_covers_many_kinds_and_every_audience(products):
    assert len({line.kind for line in lines()}) >= 60
    audiences = Counter(product.categories[1] for product in products)
    assert min(audiences[name] for name in ("Women", "Men", *CHILDREN)) >= 75


def test_the_lexicon_knows_the_kinds_colors_materials_and_occasions(products):
    named = {("kind", line.kind) for line in lines()}
    for attribute, detail in [("color", "Color"), ("material", "Material"), ("use", "Occasion")]:
        named |= {(attribute, value) for product in products for value in stated(product, detail)}
    assert [pair for pair in sorted(named) if not concept_of(*pair)] == []


def test_no_brand_reads_as_a_wish(products):
    brand_words = {word for product in products for word in words(product.brand)}
    assert [word for word in brand_words if (word,) in shopper_phrases()] == []


def test_some_prices_are_missing_and_rating_counts_are_skewed(products):
    assert 0.06 < mean(product.price is None for product in products) < 0.10
    counts = [product.rating_count for product in products]
    assert mean(counts) > 3 * median(counts)


@pytest.mark.parametrize(
    ("shelves", "details", "budget"),
    [
        (["Boots"], {"Color": "black", "Material": "leather"}, 80),
        (["Dresses", "Women"], {"Color": "navy", "Occasion": "wedding"}, None),
        (["Running", "Men"], {"Color": "red"}, None),
        (["Jackets"], {"Special Features": "waterproof", "Occasion": "hiking"}, None),
        (["Earrings", "Hoop"], {"Color": "gold"}, None),
    ],
)
def test_common_requests_have_ten_answers(products, shelves, details, budget):
    answers = [
        product
        for product in products
        if set(shelves) <= set(product.categories)
        and all(value in stated(product, detail) for detail, value in details.items())
        and (budget is None or (product.price is not None and product.price < budget))
    ]
    assert len(answers) >= 10


def test_gifts_for_a_dad_are_for_men_and_varied(products):
    gifts = [product for product in products if re.search(r"\bdad\b", " ".join(product.features).lower())]
    assert {product.categories[1] for product in gifts} == {"Men"}
    assert len({product.categories[-1] for product in gifts}) >= 10


def test_a_title_ends_with_no_color_but_its_own(products):
    for product in products:
        if ending := re.search(r"(?:, | - | in )([A-Za-z ]+)$", product.title):
            assert ending[1] == product.details["Color"]


def test_materials_suit_the_kind(products):
    def materials(shelf):
        return {product.details["Material"] for product in shelved(products, shelf)}

    assert materials("Jeans") == {"Denim"}
    assert materials("Running") <= {"Mesh", "Knit"}
    assert not materials("Earrings") & materials("Clothing")
    assert {product.details["Color"] for product in products if "Sterling Silver" in product.title} == {"Silver"}


def test_sizes_suit_the_kind(products):
    assert all(re.fullmatch(r"[\d., ]+", product.details["Sizes"]) for product in shelved(products, "Shoes"))
    assert all("m" in stated(product, "Sizes") for product in shelved(products, "T-Shirts"))
    assert not any("Sizes" in product.details for shelf in ("Earrings", "Bags") for product in shelved(products, shelf))


def test_prices_suit_the_kind(products):
    def usual_price(shelf):
        return median(product.price for product in shelved(products, shelf) if product.price)

    assert usual_price("Socks") < usual_price("Jeans") < usual_price("Boots") < usual_price("Suits")


def test_kinds_and_occasions_suit_the_audience(products):
    assert "Men" not in {product.categories[1] for product in shelved(products, "Dresses") + shelved(products, "Heels")}
    for product in products:
        if product.categories[1] in CHILDREN:
            assert not {"work", "date night"} & set(stated(product, "Occasion")), product
