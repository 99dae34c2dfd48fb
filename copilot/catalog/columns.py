"""Which column of a table holds which fact, judged by its name."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from copilot.base.errors import CopilotError
from copilot.base.text import joined, quoted, shortened, words


class Field(NamedTuple):
    label: str
    # Column names as `column_key` gives them, the likeliest first.
    names: list[str]


def _field(label: str, names: str) -> Field:
    return Field(label, names.split())


FIELDS = {
    "id": _field("Id", "parentasin id asin sku handle code articlenumber artikelnummer number reference ref no"),
    "group": _field("Id shared by variants", "groupid parentsku parentid parent handle stylecode styleid stylenumber"),
    "sku": _field("Variant's SKU", "sku variantsku"),
    "title": _field("Title", "title name displayname product item titel titre titulo nom nombre nama produktname"),
    "price": _field(
        "Price",
        "price sellingprice finalprice currentprice unitprice retailprice regularprice variantprice listprice"
        " priceusd priceeur pricegbp priceinr originalprice actualprice mrp msrp preis prix precio harga",
    ),
    "sale_price": _field("Sale price", "saleprice discountedprice discountprice specialprice offerprice"),
    "sale_starts": _field("Sale starts", "salestarts salestart salestartdate salefrom datesalepricestarts"),
    "sale_ends": _field("Sale ends", "saleends saleend saleenddate saleto saleuntil datesalepriceends"),
    "currency": _field("Currency", "currency currencycode wahrung devise moneda"),
    "stock": _field(
        "Stock",
        "availability instock stockstatus stock stockquantity stockqty stocklevel"
        " inventory onhand available quantity qty bestand",
    ),
    "description": _field(
        "Description",
        "description longdescription bodyhtml body desc shortdescription summary beschreibung descripcion deskripsi",
    ),
    "features": _field("Bullet points", "features bulletpoints bullets highlights keyfeatures aboutthisitem"),
    "categories": _field(
        "Category",
        "categories breadcrumbs breadcrumb categorypath categorytree category categoryname mastercategory"
        " googleproductcategory collection kategorie categorie categoria kategori",
    ),
    "type": _field("Product type", "articletype type subcategory kind"),
    "brand": _field(
        "Brand", "brand brandname brands vendor store manufacturer designer maker marke marque marca merek"
    ),
    "color": _field(
        "Colour",
        "color colour colors colours basecolour primarycolor colorname farbe couleur warna"
        " colore cor kleur kolor renk farg цвет カラー 颜色",
    ),
    "sizes": _field(
        "Sizes",
        "sizes size availablesizes sizesavailable uksize ussize eusize shoesize große grosse taille talla ukuran"
        " taglia tamanho maat rozmiar beden storlek размер pointure talle サイス 尺码",
    ),
    "material": _field("Material", "material materials fabric composition matiere bahan"),
    "department": _field("For whom", "department gender targetgender audience idealfor sex geschlecht"),
    "age_group": _field("Age group", "agegroup"),
    "rating": _field("Rating", "averagerating rating avgrating stars starrating reviewscore bewertung"),
    "rating_count": _field(
        "Number of ratings",
        "ratingnumber ratingcount ratingscount reviewscount reviewcount numberofratings numberofreviews numratings"
        " numreviews noofratings totalreviews reviews",
    ),
    "image": _field(
        "Picture link", "imageurl image images imagelink imagesrc imageurls mainimage img picture photo thumbnail bild"
    ),
    "url": _field("Shop link", "url link permalink pageurl"),
    "details": _field("Other details", "details attributes specifications specs"),
    "published": _field("Published", "published status active visible enabled"),
}
# Columns that are kept as details under their own names.
ATTRIBUTES = {"style", "pattern", "fit", "occasion", "season", "usage", "sleeve", "neckline", "closure", "care", "tags"}

_KNOWN = ATTRIBUTES.union(*(field.names for field in FIELDS.values()))
_PRICE_IN = re.compile(r"((?i:price|preis|prix|precio))[ _](?:in )?(?:[A-Z]{3}|[$€£¥])$")
_LONGEST_NAME = 80
_SHORTEST_MISSPELLING = 6
_SIMILARITY = 90


def column_key(name: str) -> str:
    """The same for "Product Name", "product_name" and "Name (English)"."""
    name = re.sub(r"[(\[][^(\[]*[)\]]", "", name[:_LONGEST_NAME])
    key = "".join(words(_PRICE_IN.sub(r"\1", name)))
    return re.sub("^(product|item)(?=.)", "", key)


def is_known_column(name: str) -> bool:
    return column_key(name) in _KNOWN


def match_columns(columns: Sequence[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Field to column. `chosen` overrules the names, and its "" leaves a field without a column."""
    matched = {_checked_field(field): column and _find_column(column, columns) for field, column in chosen.items()}
    free = {column_key(column): column for column in reversed(columns) if column not in matched.values()}
    for field, (_, names) in FIELDS.items():
        if field not in matched and (key := next((name for name in names if name in free), None)):
            matched[field] = free.pop(key)
    unknown = [key for key in free if key not in _KNOWN and len(key) >= _SHORTEST_MISSPELLING]
    for field, (_, names) in FIELDS.items():
        near = (process.extractOne(name, unknown, scorer=fuzz.ratio, score_cutoff=_SIMILARITY) for name in names)
        if field not in matched and (found := next(filter(None, near), None)):
            matched[field] = free[unknown.pop(found[2])]
    return {field: matched[field] for field in FIELDS if matched.get(field)}


def listed(columns: Sequence[str]) -> str:
    return shortened(quoted(columns), 300)


def _checked_field(field: str) -> str:
    if field not in FIELDS:
        raise CopilotError(f"There is no field “{field}”; the fields are {joined(FIELDS)}.")
    return field


def _find_column(name: str, columns: Sequence[str]) -> str:
    alike = [column for column in columns if column.casefold() == name.strip().casefold()]
    if name not in columns and not alike:
        raise CopilotError(f"There is no column “{name}”; the columns are {listed(columns)}.")
    return name if name in columns else alike[0]
