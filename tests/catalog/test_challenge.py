import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from copilot.catalog.parquet import write_products
from copilot.records.product import Product
from tests.catalog.files import jsonl, listing, read


def test_text_is_kept_verbatim_and_in_order(save):
    details = {"Z": " <b>x</b> ", "Rank": {"Shoes": 7}, "Count": 0, "A": None, "B": [], "C": ""}
    row = listing(
        1, title="", features=[" a;  b ", "", "<br>", "<br>"], description=["x\ny"], details=details, store=None
    )
    [product], report = read(save(jsonl(row)))
    assert (product.title, product.brand, product.description) == ("", None, ("x\ny",))
    assert product.features == (" a;  b ", "", "<br>", "<br>")
    expected = [("Z", " <b>x</b> "), ("Rank", "{'Shoes': 7}"), ("Count", "0"), ("A", ""), ("B", ""), ("C", "")]
    assert list(product.details.items()) == expected
    assert report.summary() == "Products read: 1."


@pytest.mark.parametrize(
    ("raw", "price", "text"),
    [
        (19.99, 19.99, "19.99"),
        (20.0, 20, "20.0"),
        (1.299, 1.299, "1.299"),
        (0, None, "0"),
        (None, None, None),
        ("", None, None),
        ("—", None, "—"),
        ("from 12.99", 12.99, "from 12.99"),
    ],
)
def test_prices(save, raw, price, text):
    [product], report = read(save(jsonl(listing(1, price=raw))))
    assert (product.price, product.price_text, report.notes) == (price, text, {})


def test_bad_rows_are_counted_with_line_and_cause(save):
    rows = [listing(1), "{broken", "", "[1]", listing(2, parent_asin=None), listing(1), listing(3, details=[1])]
    products, report = read(save(jsonl(*rows, "[" * 100_000, listing(4))))
    assert [product.id for product in products] == ["T1", "T4"]
    assert report.problems == [
        "line 2: not valid JSON at character 2",
        "line 4: not a JSON object",
        "line 5: no id",
        "line 6: the id “T1” is already used at line 1",
        "line 7: “details” is not an object",
        "line 8: JSON that is nested too deeply or holds too long a number",
    ]
    assert report.summary().startswith(
        "Products read: 2. Rows in the file: 8, of which 2 used and 6 left out. "
        "Bad rows left out: 6 (line 2: not valid JSON"
    )


def test_many_bad_rows_are_all_counted_but_not_all_kept(save):
    _, report = read(save(jsonl(*[listing(1)] * 101)))
    assert (report.bad_rows, len(report.problems)) == (100, 20)


def test_impossible_numbers_are_left_blank_and_counted(save):
    [product], report = read(save(jsonl(listing(1, price=-5, average_rating=87, rating_number=10**30))))
    assert (product.price, product.rating, product.rating_count) == (None, None, 0)
    assert list(report.notes.values()) == [(1, "line 1")] * 3


def test_half_a_surrogate_pair_is_replaced_and_a_whole_one_kept(save):
    [product], _ = read(save(jsonl(listing(1, title="Scarf \ud83d and 🧣"))))
    assert product.title == "Scarf ? and 🧣"


def test_the_first_web_picture_is_kept(save):
    images = [
        {"large": "javascript:alert(1)"},
        {"thumb": "https://shop.test/s.jpg", "large": "https://shop.test/l.jpg"},
    ]
    [product], _ = read(save(jsonl(listing(1, images=images))))
    assert product.image_url == "https://shop.test/l.jpg"


@pytest.mark.parametrize("details_as", ["struct", "map", "json"])
def test_parquet_in_the_same_schema_gives_the_same_products(save, tmp_path, details_as):
    rows = [listing(1), listing(2, details={"Fabric": "Wool"}, price=None)]
    details = [row["details"] for row in rows]
    column = {
        "struct": pa.array(details),
        "map": pa.array(details, pa.map_(pa.string(), pa.string())),
        "json": pa.array(map(json.dumps, details)),
    }[details_as]
    table = pa.Table.from_pylist(rows).drop_columns("details").append_column("details", column)
    pq.write_table(table, tmp_path / "shop.parquet")
    assert read(tmp_path / "shop.parquet")[0] == read(save(jsonl(*rows)))[0]


def test_our_own_layout_is_checked_like_any_other(tmp_path):
    good = Product("a", "Cap", ("Wool",), price=12.99, price_text="from 12.99", url="https://shop.test/cap")
    write_products(tmp_path / "ours.parquet", [good, good, Product("b", url="file:///cap")])
    products, report = read(tmp_path / "ours.parquet")
    assert products == [good, Product("b")]
    assert report.problems == ["row 2: the id “a” is already used at row 1"]
