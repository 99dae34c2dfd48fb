"""Tells which platform wrote a table, and which of its columns holds which field. layouts.toml has the data."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from copilot.base.text import words
from copilot.catalog import cells
from copilot.catalog.table import Row, Table

# Holds when any of these fields has one of its values. "" is an empty cell in a column that is there.
Condition = Mapping[str, Sequence[str]]
_NUMBER = re.compile(r"\d+")
_UNIT = re.compile(r"[(（]\w+[)）]")
_ROWS_SAMPLED = 50
_UNPUBLISHED = ("false", "no", "n", "0", "-1", "draft", "archived", "unlisted", "private", "pending", "inactive")


@dataclass(frozen=True)
class Layout:
    name: str
    # Field to the names of its column; `variant_columns` are those of the objects in a row's list of variants.
    columns: Mapping[str, str] = field(default_factory=dict)
    variant_columns: Mapping[str, str] = field(default_factory=dict)
    runs: Sequence[Mapping[str, Any]] = ()
    # A table has this layout when it has one of the fields in each of these.
    needs: Sequence[str] = ()
    # A row that is only a variant of another. Without such rows, the product's own row is its first variant.
    child: Condition = field(default_factory=dict)
    row_is_product: bool = False
    # A row with another title is another product, where elsewhere it would be a variant such as "Tee - Red".
    one_title: bool = False
    # The field that marks a row as another language's copy.
    translation: str = ""
    # Why a product is left out, and when; when one variant is.
    hidden: Mapping[str, Condition] = field(default_factory=dict)
    hidden_variant: Condition = field(default_factory=dict)
    # When it is always in stock; when its quantity says nothing; whether a sold-out parent sells out its variants.
    untracked: Condition = field(default_factory=dict)
    uncounted: Condition = field(default_factory=dict)
    stock_binds: bool = False
    # The characters between two category paths, between a path's levels and between an option's values.
    paths: str = ""
    levels: str = ">"
    values: str = ""
    # Whether each path starts with the shop's own name, and whether "\n", "\," and "&amp;" stand for characters.
    has_root: bool = False
    escapes: bool = False
    month_first: bool = False
    image_prefix: str = ""
    ignored_pairs: Sequence[str] = ()


PLAIN = Layout(
    "columns matched by name",
    hidden={"Hidden and draft products": {"published": (*_UNPUBLISHED, "disabled", "hidden", "unpublished")}},
    hidden_variant={"published": (*_UNPUBLISHED, "disabled", "hidden", "unpublished")},
    levels=">›»|/\n",
    values=",;|\n",
)


def holds(condition: Condition, row: Row) -> bool:
    for name, values in condition.items():
        # WooCommerce lists a row's types: "variation, virtual".
        if name in row and any(part in values for part in cells.code(row[name]).lower().split(", ")):
            return True
    return False


def platform_of(table: Table) -> tuple[Layout, dict[str, str]] | None:
    """Its layout, and field to column."""
    for layout in _layouts():
        found = columns_by_name(layout.columns, table.columns)
        if layout.runs:
            found = _columns_by_order(layout, table, found) | found
        fields = {name.partition(":")[0] for name in found}
        if all(fields.intersection(choice.split()) for choice in layout.needs):
            return layout, found
    return None


def columns_by_name(names: Mapping[str, str], columns: Sequence[str]) -> dict[str, str]:
    """A numbered column gives a numbered field: "Option2 Name" is "option_name:2"."""
    spelled = {" ".join(words(column[:200].removeprefix("g:"))): column for column in reversed(columns)}
    found: dict[str, str] = {}
    for name, spellings in names.items():
        for spelling in map(str.strip, spellings.split(",")):
            if spelling in spelled:
                found.setdefault(name, spelled[spelling])
            elif "#" in spelling:
                numbered = (each for each in sorted(spelled) if _NUMBER.sub("#", each) == spelling)
                found |= {f"{name}:{_NUMBER.findall(each)[0]}": spelled[each] for each in numbered}
    return found


def _columns_by_order(layout: Layout, table: Table, named: Mapping[str, str]) -> dict[str, str]:
    sample, columns = table.sample(_ROWS_SAMPLED), table.columns
    found: dict[str, str] = {}
    values = [{cells.code(row[name])[:40].split(",")[0].lower() for row in sample if name in row} for name in columns]
    for run in layout.runs:
        if "values" in run:
            fits = [bool(seen) and seen <= set(run["values"]) for seen in values]
        else:
            units = [bool(_UNIT.search(name)) for name in columns]
            fits = [sum(units[start : start + 4]) == 4 for start in range(len(columns))]
        fields = run["fields"].split()
        if True in fits and (start := fits.index(True) - fields.index(run["by"])) >= 0:
            placed = {name: column for name, column in zip(fields, columns[start:], strict=False) if name != "-"}
            # Where a name that we know stands elsewhere, columns have been moved or dropped.
            if all(
                (name == own) == (column == known) for name, column in placed.items() for own, known in named.items()
            ):
                found |= placed
    if not {"kind", "visibility", "units"} <= found.keys():
        return {}
    found.pop("units")
    return found | dict(_options_by_order(columns, values))


def _options_by_order(columns: Sequence[str], values: Sequence[set[str]]) -> Iterator[tuple[str, str]]:
    """Four columns with one number: an option's name, its values and two flags."""
    numbers = [_NUMBER.findall(name) for name in columns]
    for start, number in enumerate(numbers):
        is_run = number and numbers[start : start + 4] == [number] * 4 and numbers[start - 1] != number
        if is_run and values[start + 2] | values[start + 3] <= {"0", "1"}:
            yield f"option_name:{number[0]}", columns[start]
            yield f"option_value:{number[0]}", columns[start + 1]


@cache
def _layouts() -> list[Layout]:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Layout(**layout) for layout in data["layout"]]
