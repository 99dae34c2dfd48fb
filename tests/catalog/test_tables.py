import gzip
import io
import json
from dataclasses import replace

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from copilot import CopilotError
from copilot.catalog.choices import Choices
from copilot.catalog.columns import match_columns
from copilot.catalog.reading import preview
from copilot.records.product import Product, Variant
from tests.catalog.files import jsonl, read, table

CLEAN = 'SKU,Name,Price,Colour\nA1,"Café Shirt, Linen",39.90,Navy\nA2,Wool Coat,1249.00,Black\n'
PRODUCTS = [
    Product("A1", "Café Shirt, Linen", price=39.9, price_text="39.9", details={"Color": "Navy"}),
    Product("A2", "Wool Coat", price=1249, price_text="1249.0", details={"Color": "Black"}),
]
EUROPEAN = "SKU;Name;Price;Colour\nA1;Café Shirt, Linen;39,90 €;Navy\nA2;Wool Coat;1.249 €;Black\n"
CELLS = [
    ["SKU", "Name", "Price", "Colour"],
    ["A1", "Café Shirt, Linen", 39.9, "Navy"],
    ["A2", "Wool Coat", 1249, "Black"],
]
OBJECTS = [dict(zip(CELLS[0], row, strict=True)) for row in CELLS[1:]]


def workbook(*sheets, price_format="General"):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in sheet["C"]:
            cell.number_format = price_format
    book.save(content)
    return content.getvalue()


AS_PEOPLE_SAVE_IT = {
    "clean": CLEAN,
    "semicolons and decimal commas": EUROPEAN,
    "separator line": "sep=;\n" + EUROPEAN,
    "tabs": EUROPEAN.replace(";", "\t"),
    "currency signs": CLEAN.replace("39.90", "$39.90").replace("1249.00", '"$1,249"'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows-1252": EUROPEAN.encode("cp1252"),
    "a wide title": "Exported by,Ana,on,Monday\n" + CLEAN,
    "a name on two lines": CLEAN.replace("Price", '"Unit\nprice"'),
    "workbook": workbook(CELLS),
    "workbook with a title and a margin": workbook([["Spring range"], [], *([None, *row] for row in CELLS)]),
    "workbook with notes and a sheet for each": workbook([["Read me"], ["Prices include tax"]], CELLS[:2], CELLS[::2]),
    "JSON list": json.dumps(OBJECTS),
    "JSON object": json.dumps({"count": 2, "tags": ["new"], "products": OBJECTS}),
    "indented JSON in UTF-16": json.dumps({"data": {"items": OBJECTS}}, indent=2).encode("utf-16"),
    "utf-16": CLEAN.encode("utf-16"),
    "gzipped": gzip.compress(CLEAN.encode()),
    "other case": CLEAN.replace("SKU,Name,Price,Colour", "sku, PRODUCT NAME ,price (USD),COLOR"),
    "title rows": "Spring range,,,\nName,Stock export\n\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_gives_the_same_products(save, way):
    products, report = read(save(AS_PEOPLE_SAVE_IT[way]))
    assert ([replace(product, currency="USD") for product in products], report.bad_rows) == (PRODUCTS, 0)


def test_jsonl_and_parquet_with_other_names_are_matched_too(save, tmp_path):
    rows = [
        {"productId": product.id, "product_name": product.title, "price": product.price, "colors": [color]}
        for product, color in zip(PRODUCTS, ["Navy", "Black"], strict=True)
    ]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "shop.parquet")
    assert read(tmp_path / "shop.parquet")[0] == read(save(jsonl(*rows)))[0] == PRODUCTS


def test_every_field_is_read(save):
    row = {
        "Item": "<b>Rain</b> Boot",
        "Regular price": "80",
        "Sale price": "60",
        "Description": "<style>p {}</style><p>Dry &amp; <em>warm</em>.</p>Lined.<ul><li><p>Rubber sole</p></li></ul>",
        "Highlights": "['Pull on', 'Imported']",
        "Category": "Women > Shoes",
        "Type": "Boots",
        "Vendor": "Alderwick",
        "Size": "38; 38,5; 39",
        "Colours": "Red|Navy",
        "Gender": "female",
        "Pattern": "Plain",
        "Stars": "4,5 out of 5",
        "Reviews": "1,204",
        "Images": "https://shop.test/w_6,h_6/a.jpg~https://shop.test/b.jpg",
        "Link": "javascript:alert(1)",
        "Warehouse": "North",
    }
    assert read(save(table(row)))[0] == [
        Product(
            "1",
            "<b>Rain</b> Boot",
            features=("Pull on", "Imported", "Rubber sole"),
            description=("Dry & warm.", "Lined."),
            price=60,
            price_text="60.0",
            categories=("Women", "Shoes", "Boots"),
            details={"Sizes": "38, 38.5, 39", "Color": "Red, Navy", "Department": "Women", "Pattern": "Plain"},
            rating=4.5,
            rating_count=1204,
            brand="Alderwick",
            image_url="https://shop.test/w_6,h_6/a.jpg",
            variants=tuple(
                Variant("", {"Size": "38, 38.5, 39", "Color": color}, 60, True, "https://shop.test/w_6,h_6/a.jpg")
                for color in ("Red", "Navy")
            ),
        )
    ]


def priced(*prices, delimiter=","):
    return table(*({"Name": "Cap", "Price": price} for price in prices), delimiter=delimiter)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["1.299", "19,90"], [1299, 19.9]),
        (["1.299", "19.90"], [1.299, 19.9]),
        (["1,299", "499"], [1299, 499]),
        (["1.299", "1.299.000"], [1299, 1_299_000]),
        (["Rs. 1,299", "1'299.00", "0.990", "1e2"], [1299, 1299, 0.99, 100]),
        (["1 299,50 €", "€1.299,00"], [1299.5, 1299]),
        (["$20 - $40", "0", "n/a", "-5", "2 for $10", "call us"], [20, None, None, None, None, None]),
    ],
)
def test_prices_are_read_as_the_rest_of_the_file_writes_them(save, written, expected):
    assert [product.price for product in read(save(priced(*written)))[0]] == expected


@pytest.mark.parametrize(
    "content", [priced("20", "1.299"), priced("20", "1,299", delimiter=";"), priced("2.50", "1.299", "2,50")]
)
def test_an_ambiguous_price_is_not_guessed(save, content):
    with pytest.raises(CopilotError, match=r"shop.csv, line 3: the price “1.299” could be 1299 or about 1\.30"):
        read(save(content))


def test_a_price_that_is_unreadable_or_in_another_currency_is_left_blank(save):
    products, report = read(save(priced("£5", "call us", "#REF!", "€7", "£6")))
    assert [(product.price, product.currency) for product in products] == [(p, "GBP") for p in (5, None, None, None, 6)]
    assert report.remarks() == [
        "Prices that could not be read, left blank: 2 (first at line 3).",
        "Prices in another currency than the catalog's, left blank: 1 (first at line 5).",
    ]


@pytest.mark.parametrize(
    ("content", "currency", "price"),
    [
        ("Name,Price\nCap,5\n", "USD", 5),
        ("Name,Price (EUR)\nCap,5\n", "EUR", 5),
        ("Name,Price CHF\nCap,5\n", "CHF", 5),
        ("Name,price_gbp\nCap,5\n", "GBP", 5),
        ("Name,Price,Currency\nCap,$5,cad\n", "CAD", 5),
        ("Name,Price\nCap,¥5000\n", "JPY", 5000),
        ("Name,Price\nCap,Rp 150.000\n", "IDR", 150_000),
        pytest.param(workbook(CELLS, price_format="#,##0.00\\ [$€-407]"), "EUR", 39.9, id="workbook"),
    ],
)
def test_the_currency_is_read_wherever_it_is_named(save, content, currency, price):
    product = read(save(content))[0][0]
    assert (product.currency, product.price) == (currency, price)
    assert read(save(content), currency="nok")[0][0] == replace(product, currency="NOK")


def test_a_blank_sku_loses_nothing_and_a_shared_one_joins_variants(save):
    rows = "A,Tee - S,S,10,3\n,Vest,M,20,\nA,Tee - L,L,12,0\n,Vest,L,21,\nA,Wool Coat,L,90,1\n"
    products, report = read(save("SKU,Name,Size,Price,Stock\n" + rows))
    assert [(product.id, product.title) for product in products] == [
        *[("A", "Tee"), ("A-2", "Wool Coat"), ("row-2", "Vest"), ("row-4", "Vest")]
    ]
    assert products[0].variants == (Variant("A", {"Size": "S"}, 10), Variant("A", {"Size": "L"}, 12, False))
    assert (report.rows, report.used_rows) == (5, 5)


@pytest.mark.parametrize("row", ["K2,Hat,22.00,No", "Item,Hat,none,No", "K2,Body,5,Active"])
def test_a_row_that_holds_a_column_name_is_not_the_header(save, row):
    found = preview(save(f"Stock list,,,\nOurs,We Call It,Ticket,Here?\nK1,Coat,51.00,Yes\n{row}\n"))
    assert (found.header, found.columns[1]) == (2, "We Call It")


def test_the_header_can_be_chosen_and_the_rows_above_it_are_counted(save):
    path = save("Name,Brand\nSpring list,Alderwick\nWare,Kosten\nCap,5\n")
    products, report = read(path, header=3, columns={"title": "Ware"})
    assert [product.title for product in products] == ["Cap"]
    assert report.remarks() == [
        "Rows in the file: 3, of which 1 used and 2 left out.",
        "Left out, rows above the column names: 2 (first at line 1).",
    ]
    with pytest.raises(CopilotError, match="line 9 starts none of the first 40 filled rows"):
        read(path, header=9)


@pytest.mark.parametrize(
    ("written", "days"),
    [
        (("2091-02-03 0:00:00", "2091-03-04"), ("2091-02-03", "2091-03-04")),
        (("03/02/2091", "25/03/2091 23:59"), ("2091-02-03", "2091-03-25")),
        (("2/3/2091", "3/25/2091"), ("2091-02-03", "2091-03-25")),
        (("03.02.2091", ""), ("2091-02-03", None)),
        (("", "4 March 2091"), (None, "2091-03-04")),
        (("48000", "48001.5"), ("2031-06-01", "2031-06-02")),
        (("soon", "5"), None),
    ],
)
def test_a_sales_dates_are_read_as_the_file_writes_them(save, written, days):
    [cap], _ = read(save("Name,Price,Sale price,Sale starts,Sale ends\nCap,9,5,{},{}\n".format(*written)))
    assert (cap.price, cap.variants) == (9, (Variant("", {}, 9, True, None, 5, *days),) if days else ())


def test_a_date_that_could_be_either_is_not_guessed(save):
    with pytest.raises(CopilotError, match="line 2: the date “03/02/2091” could be 2091-02-03 or 2091-03-02"):
        read(save("Name,Price,Sale price,Sale ends\nCap,9,5,03/02/2091\n"))


def test_bad_rows_name_the_line_on_which_they_start(save):
    rows = 'A3,"Two\nlines",5,Red\nA4,Hat, wool,5,Red\nA5,,5,Red\nA1,Again,5,Red\nSKU,Name,Price,Colour\nA6,Cut,1'
    products, report = read(save(CLEAN + rows))
    assert [product.id for product in products] == ["A1", "A1-2", "A2", "A3"]
    assert report.problems == [
        "line 6: 5 cells under 4 column names; a separator may need quoting",
        "line 9: the column names again",
        "line 10: it ends after 3 of the 4 columns",
        "line 7: nothing under “Name”",
    ]


def test_rows_may_omit_their_last_empty_cells_where_many_do(save):
    products, report = read(save(CLEAN + "A3,Cap,5\nA4,Hat\nA5,Belt,7\n"))
    assert (len(products), report.bad_rows) == (5, 0)


def test_a_stray_quotation_mark_loses_no_row(save):
    products, _ = read(save('Name\tPrice\n"Boss" Belt\t5\n3" Heel\t6\n'))
    assert [(product.title, product.price) for product in products] == [("Boss Belt", 5), ('3" Heel', 6)]


def test_unpublished_rows_are_left_out_and_counted(save):
    products, report = read(save("Name,Status\nCap,active\nHat,Draft\n"))
    assert [product.title for product in products] == ["Cap"]
    assert report.left_out == {"Hidden and draft products": (1, "line 3")}


def test_the_likeliest_name_wins_and_a_misspelt_one_is_matched():
    matched = match_columns(["index", "original_price", "selling_price", "name", "sku", "Descripton"], {})
    assert matched == {"id": "sku", "title": "name", "price": "selling_price", "description": "Descripton"}


def test_a_match_can_be_corrected(save):
    path = save("Spring range\nWare,Kosten,Price\nCap,5,9\nHat,6,9\n")
    found = preview(path)
    assert (found.description, found.matched) == ("CSV, 2 rows, columns matched by name", {"price": "Price"})
    assert "no column that looks like the title; choose one of “Ware”, “Kosten” and “Price”" in found.problem
    corrected = preview(path, Choices({"title": "ware", "price": "Kosten"})).products
    assert [(product.title, product.price) for product in corrected] == [("Cap", 5), ("Hat", 6)]
    assert preview(path, Choices({"title": "Ware", "price": ""})).products[0].price is None
    with pytest.raises(CopilotError, match="no column “Titel”"):
        preview(path, Choices({"title": "Titel"}))
    with pytest.raises(CopilotError, match="no field “heading”"):
        preview(path, Choices({"heading": "Ware"}))
