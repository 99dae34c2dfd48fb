from copilot import Copilot
from copilot.catalog.reading import preview
from copilot.records.product import Product, Variant
from tests.catalog.files import read, table

SHOPIFY = [
    {
        "Handle": "tee",
        "Title": "Harbour Tee",
        "Body (HTML)": '<meta charset="utf-8">\n<p>Soft\nand light.</p><script>x()</script><ul><li>Cotton</li></ul>',
        "Vendor": "Alderwick",
        "Type": "T-shirts",
        "Published": "TRUE",
        "Option1 Name": "COLOR",
        "Option1 Value": "Black",
        "Option2 Name": "Size",
        "Option2 Value": "S",
        "Variant Price": "24.00",
        "Google Shopping / Gender": "female",
        "Google Shopping / Age Group": "kids",
    },
    {"Handle": "cap", "Title": "Cap", "Option1 Name": "Title", "Option1 Value": "Default Title", "Variant Price": "9"},
    {"Handle": "Tee", "Option1 Value": "Navy", "Option2 Value": "M", "Variant Price": "22.00"},
    {"Handle": "tee", "Option1 Value": "Black", "Option2 Value": "M", "Variant Price": "24.00"},
    {"Handle": "tee", "Image Src": "https://shop.test/tee.jpg"},
    {"Handle": "hidden", "Title": "Hidden", "Published": "false"},
    {"Handle": "hidden", "Option1 Value": "M"},
    {"Handle": "draft", "Title": "Draft", "Published": "true", "Status": "draft"},
    {"Handle": "stray", "Option1 Value": "M"},
    {"Handle": "cap", "Title": "Another Cap", "Variant Price": "1"},
]


def test_shopify_variants_are_folded_into_one_product(save):
    products, report = read(save(table(*SHOPIFY)))
    assert products == [
        Product(
            "tee",
            "Harbour Tee",
            features=("Cotton",),
            description=("Soft and light.",),
            price=22,
            price_text="22.0",
            categories=("T-shirts",),
            details={"Color": "Black, Navy", "Sizes": "S, M", "Department": "Girls"},
            brand="Alderwick",
            image_url="https://shop.test/tee.jpg",
            variants=tuple(
                Variant("", {"Color": color, "Size": size}, price)
                for color, size, price in [("Black", "S", 24), ("Navy", "M", 22), ("Black", "M", 24)]
            ),
        ),
        Product("cap", "Cap", price=9, price_text="9.0"),
    ]
    assert report.left_out == {"Hidden and draft products": (3, "line 9")}
    assert report.problems == [
        "line 13: another product with the handle of line 5",
        "line 12: nothing under “Title”",
    ]


def test_shopifys_newer_column_names(save):
    first = {
        "Title": "Boot",
        "URL handle": "boot",
        "Description": "<p>Dry.</p>",
        "Product category": "Apparel & Accessories > Shoes",
        "Published on online store": "TRUE",
        "Status": "active",
        "Option1 name": "Shoe size",
        "Option1 value": "8",
        "Price": "80",
        "Product image URL": "https://shop.test/boot.jpg",
        "Color (product.metafields.shopify.color-pattern)": "black; navy",
    }
    archived = first | {"URL handle": "old", "Status": "archived"}
    [boot], _ = read(save(table(first, {"URL handle": "boot", "Option1 value": "9"}, archived)))
    assert (boot.price, boot.description, boot.categories[-1]) == (80, ("Dry.",), "Shoes")
    assert (boot.details, boot.image_url) == ({"Sizes": "8, 9", "Color": "black, navy"}, "https://shop.test/boot.jpg")


def woo(number, kind, name, **others):
    return {"ID": number, "Type": kind, "Name": name, "Published": 1, "Parent": ""} | {
        key.replace("_", " "): value for key, value in others.items()
    }


def options(color, size):
    return {
        "Attribute 1 name": "Colour",
        "Attribute 1 value(s)": color,
        "Attribute 2 name": "Size",
        "Attribute 2 value(s)": size,
    }


WOOCOMMERCE = [
    woo(2, "variation", "Tee - Red", Parent="tee", Regular_price=25, Sale_price=19) | options("Red", ""),
    woo(1, "variable", "Tee", SKU="tee", Categories=r"Men > Tops\, Tees, Sale") | options("Red, Blue, Teal", "S, M"),
    woo(3, "variation", "Tee - Blue", Parent="id:1", Regular_price=25) | options("Blue", "M"),
    woo(4, "variation", "Tee - Teal", Parent="tee", Regular_price=5, Published=0) | options("Teal", "M"),
    woo(5, "simple", "Hat &amp; Scarf", Regular_price=30, Description=r"Warm.\nSoft.", Visibility_in_catalog="search"),
    woo(6, "grouped", "Set", Grouped_products="tee, id:5"),
    woo(7, "simple", "Draft", Published="'-1"),
    woo(8, "variation", "Stray", Parent="gone"),
    woo(9, "simple", "Belt", Regular_price=12, Sale_price=6, Date_sale_price_starts="2031-01-01"),
]


def test_woocommerce_variations_are_folded_into_their_parent(save):
    products, report = read(save(table(*WOOCOMMERCE)))
    assert [(product.id, product.title, product.price) for product in products] == [
        ("tee", "Tee", 19),
        ("5", "Hat & Scarf", 30),
        ("6", "Set", 19),
        ("9", "Belt", 12),
    ]
    assert products[0].details == {"Color": "Red, Blue", "Sizes": "S, M"}
    assert products[0].categories == ("Sale", "Men", "Tops, Tees")
    assert products[1].description == ("Warm.", "Soft.")
    assert products[3].variants == (Variant("", {}, 12, True, None, 6, "2031-01-01"),)
    assert report.left_out == {
        "Hidden and draft variants": (1, "line 5"),
        "Hidden and draft products": (1, "line 8"),
    }
    assert report.problems == ["line 9: a variant whose product is not in the file"]


def test_whole_numbers_that_a_data_tool_wrote_with_a_point(save):
    rows = [
        woo("1.0", "variable", "Boot", Published="1.0") | options("Red", "8, 9"),
        woo("2.0", "variation", "Boot - 9", Parent="id:1", Regular_price="25.0") | options("Red", "9.0"),
        woo("3.0", "simple", "Draft", Published="0.0"),
    ]
    products, report = read(save(table(*rows)))
    assert [(product.id, product.price, product.details["Sizes"]) for product in products] == [("1", 25, "9")]
    assert (report.bad_rows, report.left_out) == (0, {"Hidden and draft products": (1, "line 4")})


def test_a_half_size_with_a_decimal_comma_is_one_size(save):
    boot = {"Handle": "boot", "Title": "Boot", "Option1 Name": "Size", "Option1 Value": "38,5"}
    shopify = table(boot, {"Handle": "boot", "Option1 Value": "39"}, delimiter=";")
    woocommerce = table(woo(1, "simple", "Boot", Regular_price=5) | options("Red", "38,5, 39"), delimiter=";")
    assert [read(save(export))[0][0].details["Sizes"] for export in (shopify, woocommerce)] == ["38.5, 39"] * 2


def test_a_preview_folds_only_the_top_of_a_long_export(save):
    path = save("Handle,Title,Variant Price\ncap,Cap,9\n" + "cap,,9\n" * 20_000 + "hat,Hat,5\n")
    assert [product.id for product in preview(path).products] == ["cap"]
    assert [product.id for product in read(path)[0]] == ["cap", "hat"]


def test_folded_colours_and_sizes_are_searchable(save):
    red = {"Handle": "red", "Title": "Harbour Tee", "Option1 Name": "Color", "Option1 Value": "Red"}
    reply = Copilot.open(save(table(red, *SHOPIFY))).chat().say("a navy tee in size M")
    assert reply.products[0].id == "tee"
