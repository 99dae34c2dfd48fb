"""A shop's options and attributes, under the names that the index reads: Sizes, Color and Department."""

import re
import unicodedata
from collections.abc import Iterable

from copilot.base.text import words
from copilot.catalog import cells
from copilot.catalog.columns import FIELDS, column_key

_NAMES = {
    name: label
    for field, label in {"sizes": "Sizes", "color": "Color", "department": "Department", "material": "Material"}.items()
    for name in FIELDS[field].names
}
_ADULTS = {"female": "Women", "f": "Women", "w": "Women", "male": "Men", "m": "Men", "unisex": "Unisex"}
_CHILDREN = {"Women": "Girls", "Men": "Boys"}


def folded_details(options: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Joins the values given for each name: ("SIZE", "S") and ("Size", "M") become "Sizes": "S, M"."""
    values: dict[str, list[str]] = {}
    for name, value in options:
        if name and value:
            label = _label(name)
            values.setdefault(label, []).append(_spelling(label, value))
    return {label: ", ".join(cells.distinct(found)) for label, found in values.items()}


def department(gender: str, age_group: str = "") -> str:
    adult = _ADULTS.get(gender.lower(), gender)
    if age_group.lower() in ("newborn", "infant"):
        return f"Baby {_CHILDREN.get(adult, '')}".strip()
    return _CHILDREN.get(adult, "Kids") if age_group.lower() in ("toddler", "kids") else adult


def _spelling(label: str, value: str) -> str:
    if label == "Sizes":
        # Once sizes are joined by commas, 38,5 would read as two.
        return re.sub(r"(?<=\d),(?=5\b)", ".", cells.code(unicodedata.normalize("NFKC", value)))
    return department(value) if label == "Department" else value


def _label(name: str) -> str:
    last = "".join(words(name)[-1:])
    # "Shoe size" and "Ring size" are sizes, while "Lens colour" is not the product's colour.
    return _NAMES.get("size" if last == "size" else column_key(name)) or name.capitalize()
