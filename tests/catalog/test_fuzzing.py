"""Seeded noise, made of the pieces that our parsers look for. Each reads it or names the cause; none crashes."""

import json
import math
import random
from contextlib import suppress

import pytest

from benchmarks.parsers import PIECES, file_parsers, growth
from copilot import CopilotError
from tests.catalog.files import read, table
from tests.catalog.test_platforms import MAGENTO
from tests.catalog.test_shop_exports import SHOPIFY, WOOCOMMERCE

MORE = ("0", "9", "½", "²", "٣", "€", "USD", "e9", "%", "-", "]", "{", "}", ":", "\t", "\r", "\0", "\ufeff", "|", ">")
WORDS = ("Name", "Price", "XL", "uk ", "months", "under ", "#2", "dress", "İ", "ß", "😀", "红", "nan", "<li>", "=")


def noise(seed, count):
    chance = random.Random(seed)
    return ["".join(chance.choices(PIECES + MORE + WORDS, k=chance.randint(1, 12))) for _ in range(count)]


@pytest.mark.parametrize("name", file_parsers(None))
def test_noise_is_read_or_refused(tmp_path, name):
    parser, results = file_parsers(tmp_path)[name], []
    for text in noise(name, 300):
        with suppress(CopilotError):
            results.append(parser(text))
    assert len(results) > 100


def test_noise_never_becomes_an_impossible_number_or_link(save):
    rows = [{"Name": "Cap", "Price": text, "Rating": text, "Reviews": text, "Link": text} for text in noise(1, 1500)]
    products, _ = read(save(table({"Name": "Cap", "Price": "1.50"}, *(row for row in rows if "," not in row["Price"]))))
    assert len(products) > 1000
    for product in products:
        assert product.price is None or 0 < product.price < math.inf
        assert product.rating is None or 0 < product.rating <= 5
        assert product.rating_count >= 0
        assert product.url is None or product.url.startswith("http")


def test_any_message_gets_a_reply(boutique):
    for text in noise(2, 150):
        if text.strip():
            assert boutique.chat().say(text).message


def test_the_benchmark_tells_a_quadratic_parser_from_a_linear_one(monkeypatch):
    steps = [0]
    monkeypatch.setattr("time.process_time", lambda: steps[-1])
    for power in (1, 2):
        exponent, _ = growth(lambda text, power=power: steps.append(steps[-1] + len(text) ** power), "a", 10)
        assert exponent == pytest.approx(power)


@pytest.mark.parametrize("export", [SHOPIFY, WOOCOMMERCE, MAGENTO], ids=["Shopify", "WooCommerce", "Magento"])
def test_a_scrambled_export_still_accounts_for_every_row(save, export):
    chance, texts, reads = random.Random(3), noise(4, 100), 0
    for _ in range(120):
        rows = [dict(row) for row in chance.choices(export, k=len(export))]
        for row in chance.sample(rows, 4):
            name = chance.choice(list(row))
            row[name] = chance.choice([chance.choice(texts), "", chance.choice(export).get(name, "")])
        with suppress(CopilotError):
            products, _ = read(save(table(*rows)))
            assert len({product.id for product in products}) == len(products)
            reads += 1
    assert reads > 40


def test_json_of_any_shape_is_read_or_refused(save):
    chance, reads = random.Random(5), 0
    odd = [None, True, 1.5, -3, "", "x", [], {}, [1, None], [[]], {"a": {}}, [{"id": [], "name": 3}]]
    for _ in range(200):
        variant = {"sku": "A", "option1": "S", "price": "5", "available": True, "featured_image": None, "image_id": 1}
        row = {"title": "Tee", "vendor": "V", "tags": [], "options": ["Size"], "images": [], "variants": [variant]}
        row |= chance.choice([{"handle": "tee"}, {"price": 4, "stock": 1, "details": {}, "category": "Tops"}])
        for each in (row, variant):
            each[chance.choice(list(each))] = chance.choice(odd)
        with suppress(CopilotError):
            reads += len(read(save(json.dumps([row])))[0])
    assert reads > 100
