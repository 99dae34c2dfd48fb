"""A shop's options and attributes, under the names that the index reads: Size, Color and Department."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from copilot.base.text import words
from copilot.catalog import cells
from copilot.catalog.columns import FIELDS, column_key

_NAMES = {
    name: label
    for field, label in {"sizes": "Size", "color": "Color", "department": "Department", "material": "Material"}.items()
    for name in FIELDS[field].names
} | {
    **dict.fromkeys(["colorpattern", "primarycolour", "pacolor", "pacolour"], "Color"),
    **{f"{part}{tail}": part.capitalize() for part in ("waist", "band", "cup", "inseam") for tail in ("", "size")},
    **dict.fromkeys(["leglength", "insideleg", "inseamlength"], "Inseam"),
    "title": "Options",
}
_WOMEN = {"female", "f", "w", "women", "womens", "woman", "weiblich", "damen", "femme", "feminin", "mujer", "femenino"}
_MEN = {"male", "m", "men", "mens", "man", "mannlich", "herren", "homme", "masculin", "hombre", "masculino"}
_BABIES = {"newborn", "infant", "infants", "baby", "babies", "babys", "bebe", "bebes", "months"}
_CHILDREN = {"toddler", "toddlers", "kid", "kids", "child", "children", "kinder", "enfants", "ninos"}
_GROWN = {"adult", "adults", "all", "universal", "erwachsene", "adultes", "adultos"}
_YOUNG = {"Women": "Girls", "Men": "Boys"}


def folded_details(options: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Joins the values given for each name: ("SIZE", "S") and ("Size", "M") become "Sizes": "S, M"."""
    values: dict[str, list[str]] = {}
    for name, value in options:
        if name and value:
            label = option_label(name)
            values.setdefault("Sizes" if label == "Size" else label, []).append(option_value(label, value))
    return {label: ", ".join(cells.distinct(found)) for label, found in values.items()}


def department(gender: str, age_group: str = "") -> str:
    """Who wears it: "female" and "kids" together are "Girls"."""
    genders, ages = set(words(gender)), set(words(age_group))
    is_known = genders <= _WOMEN | _MEN | {"unisex"}
    both = "unisex" in genders or (genders & _WOMEN and genders & _MEN)
    adult = gender if not (genders and is_known) else "Unisex" if both else "Women" if genders & _WOMEN else "Men"
    if ages & _GROWN or not ages & (_BABIES | _CHILDREN):
        return adult
    young = _YOUNG.get(adult, "" if is_known else adult)
    return young or "Kids" if ages & _CHILDREN else f"Baby {young}".strip()


@lru_cache(maxsize=4_096)
def option_label(name: str) -> str:
    # "Shoe size" and "Ring size" are sizes, while "Lens colour" is not the product's colour.
    is_size = words(name[:200])[-1:] == ["size"]
    return _NAMES.get(column_key(name)) or ("Size" if is_size else name.replace("_", " ").capitalize())


@lru_cache(maxsize=4_096)
def option_value(label: str, value: str) -> str:
    if label == "Size":
        plain = unicodedata.normalize("NFKC", value.replace("½", " 1/2").replace("⅓", " 1/3").replace("⅔", " 2/3"))
        # Once sizes are joined by commas, 38,5 would read as two.
        return re.sub(r"(?<=\d),(?=5\b)", ".", cells.code(plain))
    return department(value) if label == "Department" else value
