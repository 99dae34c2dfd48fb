"""Each platform's export, and what its shop would show."""

import json
import random

import pytest

from copilot.base import limits
from copilot.records.product import Variant
from tests.catalog.files import read, table


def offers(product):
    return [(each.id, *each.options.values(), each.price, each.in_stock) for each in product.variants]


def shopify(handle, **cells):
    return {"Handle": handle, "Title": handle, "Variant Price": "10"} | {
        name.replace("_", " "): value for name, value in cells.items()
    }


@pytest.mark.parametrize(
    ("tracker", "quantity", "policy", "in_stock"),
    [
        ("shopify", 1, "deny", True),
        ("shopify", 0, "deny", False),
        ("shopify", "'-2", "deny", False),
        ("shopify", 0, "continue", True),
        ("", 0, "deny", True),
        ("shopify", "", "deny", True),
    ],
)
def test_shopifys_stock(save, tracker, quantity, policy, in_stock):
    stock = {
        "Variant_Inventory_Tracker": tracker,
        "Variant_Inventory_Qty": quantity,
        "Variant_Inventory_Policy": policy,
    }
    [cap], _ = read(save(table(shopify("cap", Variant_SKU="'0042", **stock))))
    assert offers(cap) == [("0042", 10, in_stock)]


def test_shopifys_metafields_are_read_by_key_and_its_gift_cards_left_out(save):
    translated = {
        "Zielgeschlecht (product.metafields.shopify.target-gender)": "female",
        "Altersgruppe (product.metafields.shopify.age-group)": "babies",
        "Stoff (product.metafields.shopify.fabric)": "cotton; wool",
        "Verwandt (product.metafields.shopify--discovery--product_recommendation.related_products)": "red-hat",
        "Option1 Name": "Ton",
        "Option1 Value": "blue",
        "Option1 Linked To": "product.metafields.shopify.color-pattern",
    }
    [suit], report = read(save(table(shopify("'90s suit") | translated, shopify("card", Gift_Card="TRUE"))))
    assert (suit.title, report.left_out) == ("'90s suit", {"Gift cards": (1, "line 3")})
    assert suit.details == {"Color": "blue", "Department": "Baby Girls", "Material": "cotton, wool"}


def test_shopifys_products_json(save):
    variants = [
        {"sku": "T-1", "option1": "Red", "price": "9.50", "available": False, "image_id": 7},
        {"sku": "T-2", "option1": "Blue", "price": "12.00", "available": True},
    ]
    tee = {"handle": "tee", "title": "Tee", "vendor": "Alderwick", "published_at": "2020-01-01", "variants": variants}
    tee |= {"options": [{"name": "Colour"}], "images": [{"id": 7, "src": "https://shop.test/red.jpg"}]}
    [product], _ = read(save(json.dumps({"products": [tee, tee | {"handle": "draft", "published_at": None}]})))
    assert offers(product) == [("T-1", "Red", 9.5, False), ("T-2", "Blue", 12, True)]
    assert (product.price, product.details) == (12, {"Color": "Blue"})
    assert product.variants[0].image_url == "https://shop.test/red.jpg"


def magento(sku, name, kind="simple", **cells):
    visibility = "Catalog, Search" if kind == "configurable" else "Not Visible Individually"
    row = {"sku": sku, "store_view_code": "", "product_type": kind, "name": name, "product_online": 1}
    return row | {"visibility": visibility, "is_in_stock": 1, "qty": 5 * (kind == "simple")} | cells


MAGENTO = [
    magento("J-S", "Jacket-S", price=80, special_price=60, special_price_to_date="3/4/45"),
    magento("J-L", "Jacket-L", price=90, is_in_stock=0),
    magento("J-X", "Jacket-XL", price=5, product_online=2),
    magento(
        "J",
        "Jacket",
        "configurable",
        categories="Shop/Men/Jackets,Shop",
        additional_attributes="has_options=1,material=Wool|Nylon",
        description='Warm. {{widget type="Banner"}}',
        configurable_variations="sku=J-S,size=S|sku=J-L,size=L|sku=J-X,size=XL",
    ),
    {"sku": "J", "store_view_code": "fr", "name": "Veste"},
    magento("part", "Spare Zip", price=1),
]


@pytest.mark.parametrize("seed", range(3))
def test_magentos_rows_fold_in_any_order(save, seed):
    [jacket], report = read(save(table(*random.Random(seed).sample(MAGENTO, len(MAGENTO)))))
    assert (jacket.title, jacket.categories, jacket.description) == ("Jacket", ("Men", "Jackets"), ("Warm.",))
    assert jacket.details == {"Sizes": "S", "Material": "Wool, Nylon"}
    assert jacket.variants == (
        Variant("J-S", {"Size": "S"}, 80, True, None, 60, None, "2045-03-04"),
        Variant("J-L", {"Size": "L"}, 90, False),
    )
    assert (report.used_rows, len(report.left_out)) == (3, 3)


def test_wixs_surcharges_and_discounts(save):
    top = {"handleId": "a", "fieldType": "Product", "name": "Top", "price": 20, "inventory": 0, "visible": "true"}
    top |= {"discountMode": "PERCENT", "discountValue": 50, "productImageUrl": "a~mv2.jpg;b.jpg"}
    top |= {"productOptionName1": "Color", "productOptionDescription1": "#000000:Black;rgb(1,2,3):Navy"}
    black = {"handleId": "a", "fieldType": "Variant", "productOptionDescription1": "#000000:Black", "inventory": 2}
    navy = black | {"productOptionDescription1": "rgb(1,2,3):Navy", "surcharge": 4, "inventory": "OutOfStock"}
    products, _ = read(save(table(top, black, navy, top | {"handleId": "b", "inventory": "InStock"})))
    assert offers(products[0]) == [("", "Black", 10, True), ("", "Navy", 12, False)]
    assert offers(products[1]) == [("", "Black", 10, True), ("", "Navy", 10, True)]
    assert products[0].image_url == "https://static.wixstatic.com/media/a~mv2.jpg"


def test_etsys_listings_stay_apart_even_with_one_sku(save):
    row = {"TITLE": "Scarf", "PRICE": 30, "CURRENCY_CODE": "GBP", "QUANTITY": 2, "IMAGE1": "", "SKU": "S"}
    row |= {"VARIATION 1 NAME": "Primary color", "VARIATION 1 VALUES": "Grey,Cream"}
    first, second = read(save(table(row, row | {"QUANTITY": 0})))[0]
    assert (first.currency, offers(first)) == ("GBP", [("S", "Grey", 30, True), ("S", "Cream", 30, True)])
    assert (second.id, second.variants[0].in_stock) == ("S-2", False)


def test_a_google_feed_as_xml_and_as_tsv(save):
    item = {"item_group_id": "B", "price": "40.00 EUR", "availability": "in stock", "size_system": "UK"}
    sale = {"sale_price": "30.00 EUR", "sale_price_effective_date": "2091-02-24T13:00-0800/2091-02-28T15:30-0800"}
    items = [
        item | {"id": "B8", "title": "Boot - 8", "size": "8"} | sale,
        item | {"id": "B9", "title": "Boot - 9", "size": "9", "availability": "out_of_stock"},
    ]
    shipping = "<g:shipping><g:price>5 EUR</g:price></g:shipping>"
    tags = ("".join(f"<g:{name}>{value}</g:{name}>" for name, value in each.items()) for each in items)
    xml = (
        '<rss xmlns:g="urn:g"><title>Shop</title>'
        + "".join(f"<item>{shipping}{each}</item>" for each in tags)
        + "</rss>"
    )
    [boot] = read(save(xml))[0]
    assert [boot] == read(save(table(*items, delimiter="\t")))[0]
    assert (boot.id, boot.title, boot.currency) == ("B", "Boot", "EUR")
    assert boot.variants == (
        Variant("B8", {"Size": "UK 8"}, 40, True, None, 30, "2091-02-24", "2091-02-28"),
        Variant("B9", {"Size": "UK 9"}, 40, False),
    )


def test_woocommerce_in_a_language_that_we_have_no_words_for(save):
    names = [f"Sarake {chr(0x3B1 + number % 24) * (1 + number // 24)}" for number in range(39)]
    names[18:22] = ["Paino (kg)", "Pituus (cm)", "Leveys (cm)", "Korkeus (cm)"]
    names += [f"Ominaisuus 1 {part}" for part in ("nimi", "arvot", "näkyvä", "yleinen")]

    def row(number, kind, name, visibility, stock, price="", parent="", size=""):
        cells = {
            0: number,
            1: kind,
            3: name,
            4: 1,
            6: visibility,
            13: stock,
            25: price,
            32: parent,
            39: "Size",
            40: size,
        }
        return {column: cells.get(position, "") for position, column in enumerate(names)}

    rows = [
        row(1, "variable", "Takki", "visible", 1, size="S, M"),
        row(2, "variation", "Takki - S", "visible", 0, 50, "id:1", "S"),
        row(3, "variation", "Takki - M", "visible", "backorder", 55, "id:1", "M"),
        row(4, "simple", "Piilo", "hidden", 1, 5),
    ]
    [coat], _ = read(save(table(*rows)))
    assert (coat.title, offers(coat)) == ("Takki", [("", "S", 50, False), ("", "M", 55, True)])


def test_shortcodes_are_not_text_but_other_brackets_are(save):
    text = '[row][vc_column_text]Soft [100% linen] [new].[/vc_column_text][button color="red"][/row][gallery]'
    assert read(save(table({"Name": "Shirt", "Description": text})))[0][0].description == ("Soft [100% linen] [new].",)


def test_rows_past_the_limit_on_variants_are_counted(save, monkeypatch):
    monkeypatch.setattr(limits, "VARIANTS", 3)
    [cap], report = read(save(table(*(shopify("cap", Variant_SKU=number) for number in range(5)))))
    assert (len(cap.variants), report.bad_rows) == (3, 2)


@pytest.mark.parametrize(
    ("name", "size"), [("Größe", "8"), ("Размер", "8"), ("サイズ", "8"), ("UK size", "UK 8"), ("Size (US)", "US 8")]
)
def test_a_size_option_under_other_names(save, name, size):
    for row in (shopify("boot", Option1_Name=name, Option1_Value="8"), {"Name": "Boot", name: "8"}):
        assert read(save(table(row)))[0][0].details == {"Sizes": size}
