"""A table's rows under the names of our fields, so that one reader serves every layout."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from copilot.base.text import words
from copilot.catalog import cells
from copilot.catalog.columns import ATTRIBUTES, column_key, match_columns
from copilot.catalog.layouts import PLAIN, Layout, columns_by_name
from copilot.catalog.table import Row, Table

# The label before the bracket is in the shop's language. Other namespaces hold apps' settings, not facts.
_METAFIELD = re.compile(
    r"product\.metafields\.(?:shopify|custom|my_fields|descriptors|mm-google-shopping(?=\.(?:gen|age)))\.([\w-]+)"
    r"|^metafield: (?:shopify|custom|my_fields)\.([\w-]+)",
    re.IGNORECASE,
)
_METAFIELD_FIELDS = {"target gender": "department", "gender": "department", "age group": "age_group"}
_OPTION_FIELDS = {"sizes": "Size", "color": "Color", "material": "Material", "pattern": "Pattern"}
# An exporter writes an apostrophe so that a spreadsheet takes a formula or a number as text. "'90s" keeps its own.
_GUARDED = re.compile(r"'(?:[=+@\t-]|[\d.,/ -]+$)")
_CODES = ("id", "sku", "group", "parent")
_SIZE_SYSTEM = re.compile(r"(?<![a-z])(?:uk|us|eu|au|fr|de|it|jp)(?![a-z])", re.IGNORECASE)
_SWATCH = re.compile(r"^(?:#[\da-f]{3,8}|rgba?\([^)]*\)):", re.IGNORECASE)


class FieldReader:
    def __init__(self, table: Table, layout: Layout, columns: Mapping[str, str]) -> None:
        self.layout, self.columns = layout, dict(columns)
        free = [name for name in table.columns if name not in columns.values()]
        if layout is PLAIN:
            self.columns |= {f"detail:{name}": name for name in sorted(free) if column_key(name) in ATTRIBUTES}
            if nested := next((name for name in free if column_key(name) in ("variants", "variations")), None):
                self.columns["variants"] = nested
        for name in free:
            if key := metafield_key(name):
                self.columns.setdefault(
                    f"meta_{_METAFIELD_FIELDS[key]}" if key in _METAFIELD_FIELDS else f"detail:{key}", name
                )
        conditions = (*layout.hidden.values(), layout.untracked, layout.uncounted)
        self._may_be_blank = {name for each in conditions for name, values in each.items() if "" in values}
        self._variant_columns = lru_cache(100)(self._find_variant_columns)

    def read(self, row: Row) -> Row:
        return self._fields(row, self.columns)

    def nested(self, main: Row) -> list[Row]:
        """The variants that a row lists within itself, as JSON does."""
        listed = cells.structured(main.get("variants"))
        objects = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
        variants = [self._fields(each, self._variant_columns(tuple(each))) for each in objects]
        images = main["image"] if isinstance(main.get("image"), list) else []
        by_id = {cells.text(image.get("id")): image for image in images if isinstance(image, dict)}
        for variant in variants:
            if "image_id" in variant:
                variant.setdefault("variant_image", by_id.get(cells.text(variant["image_id"])))
        return variants

    def options(self, row: Row, main: Row) -> dict[str, list[str]]:
        """Each option's name and values. A variant's row may leave the names to the product's."""
        found = {label: self.values(row[name]) for name, label in _OPTION_FIELDS.items() if name in row}
        if "Size" in found:
            found["Size"] = _in_system(
                found["Size"], cells.text(row.get("size_system")) or self.columns.get("sizes", "")
            )
        for name, value in row.items():
            if name.startswith("option_value:") and (label := _option_name(name.partition(":")[2], row, main)):
                found[label] = _in_system(self.values(value), label) if "size" in label.lower() else self.values(value)
        return {name: values for name, values in found.items() if values and values != ["Default Title"]}

    def values(self, cell: object) -> list[str]:
        values = cells.parts(cell, self.layout.values, self.layout.escapes)
        return [_SWATCH.sub("", value) if ":" in value else value for value in values]

    def _fields(self, row: Row, columns: Mapping[str, str]) -> Row:
        fields = {}
        for name, column in columns.items():
            if (value := row.get(column)) is None and name not in self._may_be_blank:
                continue
            if isinstance(value, str) and value[:1] == "'" and (name in _CODES or _GUARDED.match(value)):
                value = value[1:]
            if value not in (None, "") or name in self._may_be_blank:
                fields[name] = value
        return fields

    def _find_variant_columns(self, keys: Sequence[str]) -> dict[str, str]:
        return (
            columns_by_name(self.layout.variant_columns, keys) if self.layout is not PLAIN else match_columns(keys, {})
        )


@lru_cache(maxsize=100)
def metafield_key(text: str) -> str:
    found = _METAFIELD.search(text)
    return " ".join(words(found[1] or found[2])) if found else ""


def _in_system(sizes: list[str], label: str) -> list[str]:
    """Under "UK size", 8 is UK 8."""
    system = _SIZE_SYSTEM.search(label)
    return [f"{system[0].upper()} {size}" if size[:1].isdigit() else size for size in sizes] if system else sizes


def _option_name(number: str, row: Row, main: Row) -> str:
    listed = main.get("option_names")
    if isinstance(listed, list) and 0 < int(number) <= len(listed):
        option = listed[int(number) - 1]
        return cells.text(option.get("name") if isinstance(option, dict) else option)
    name = row.get(f"option_name:{number}") or main.get(f"option_name:{number}")
    return metafield_key(str(main.get(f"option_key:{number}", ""))) or cells.text(name)
