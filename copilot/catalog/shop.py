"""The one reader of shops' exports and plain tables: it folds rows into products, as their layout describes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from copilot.base import limits, storage
from copilot.base.progress import Progress
from copilot.base.text import words
from copilot.catalog import cells
from copilot.catalog.dates import Dates
from copilot.catalog.fields import FieldReader
from copilot.catalog.folding import Family, Folder
from copilot.catalog.layouts import PLAIN, holds
from copilot.catalog.listing import listing, shared_title, title_of
from copilot.catalog.numbers import Numbers
from copilot.catalog.offers import Offers
from copilot.catalog.report import BadRow, Report
from copilot.catalog.table import PlacedRow, Row, Table
from copilot.records.product import Product, Variant

_HELD_BYTES = 16 * limits.MEGABYTE
_VARIANT_FIELDS = {"sku", "price", "option_value:1"}
_HIDDEN_VARIANTS = "Hidden and draft variants"


class _Part(NamedTuple):
    place: str
    row: Row
    options: dict[str, list[str]]


class ShopReader:
    def __init__(self, table: Table, fields: FieldReader, numbers: Numbers, report: Report) -> None:
        self._fields, self._layout, self._numbers, self._report = fields, fields.layout, numbers, report
        dated = [fields.columns[name] for name in ("sale_starts", "sale_ends") if name in fields.columns]
        self._offers = Offers(fields, numbers, Dates(table, dated, fields.layout.month_first), report)
        self._ids = Counter[str]()
        # Where the rows wait that a parent has taken as its variants.
        self._taken: set[int] = set()

    def products(self, rows: Iterable[PlacedRow], progress: Progress) -> Iterator[Product]:
        with SpooledTemporaryFile(_HELD_BYTES, dir=str(storage.home())) as file:
            self._folder = folder = Folder(self._layout, file, self._report)
            folder.gather(self._read(rows))
            claimed = []
            for number, (family, is_claimed) in enumerate(folder.families()):
                if number % 1000 == 0:
                    progress("Joining each product's variants", number / len(folder))
                if is_claimed:
                    claimed.append(family)
                else:
                    yield from self._products_of(family)
            for family in claimed:
                # The variant of a hidden product may be on show by itself.
                family.own[:] = [offset for offset in family.own if offset not in self._taken]
                yield from self._products_of(family)

    def _read(self, rows: Iterable[PlacedRow]) -> Iterator[PlacedRow]:
        for place, row in rows:
            fields = self._fields.read(row)
            for name in ("price", "sale_price"):
                self._numbers.see(fields.get(name), cells.text(fields.get("currency")))
            for variant in self._fields.nested(fields)[:1] if "variants" in fields else ():
                self._numbers.see(variant.get("price"), cells.text(variant.get("currency") or fields.get("currency")))
            yield place, fields

    def _products_of(self, family: Family) -> Iterator[Product]:
        """Usually one. Rows that share an id but have unrelated titles are not passed off as each other's variants."""
        kin: dict[str, list[int]] = {}
        first: set[str] = set()
        for offset in family.own:
            row = self._folder.row(offset)[1] if self._layout is PLAIN and len(family.own) > 1 else {}
            title = words(title_of(row, self._layout)) if "group" not in row else []
            first = first or set(title)
            is_related = 2 * len(first.intersection(title)) >= min(len(first), len(title))
            kin.setdefault("" if is_related else " ".join(title), []).append(offset)
        for own in kin.values():
            if product := self._product(Family(family.position, own, family.children)):
                yield product

    def _product(self, family: Family) -> Product | None:
        layout, report = self._layout, self._report
        places = (self._folder.row(offset)[0] for offset in chain(family.own, family.children))
        if not (found := self._main(family)):
            for place in places:
                report.reject(place, f"nothing under “{self._fields.columns['title']}”")
            return None
        place, main = found
        if reason := next((reason for reason, condition in layout.hidden.items() if holds(condition, main)), None):
            for each in places:
                report.leave_out(each, reason)
            return None
        used: list[str] = []
        variants: list[Variant] = []
        titles, pictures = [title_of(main, layout)], [self._offers.picture(main.get("image"))]
        for part in self._parts(family, place, main, used):
            pictures.append(self._offers.picture(part.row.get("image") or part.row.get("variant_image")))
            if not (layout.child or "children" in main or "variants" in main):
                titles.append(title_of(part.row, layout) or titles[0])
            if not layout.one_title or _VARIANT_FIELDS & part.row.keys():
                variants += self._offers.variants(part.place, part.row, main, part.options)
        if not variants:
            variants = self._alone(place, main, has_hidden_variants=bool(family.children or "children" in main))
        try:
            product = listing(
                place, main, list(islice(_distinct(variants), limits.VARIANTS)), self._fields, self._numbers
            )
        except BadRow as cause:
            for each in used:
                report.reject(each, cause)
            return None
        report.used_rows += len(used)
        title, picture = shared_title(titles, variants), next(filter(None, pictures), None)
        return self._finished(replace(product, id=self._id(main, family), title=title, image_url=picture), main)

    def _main(self, family: Family) -> PlacedRow | None:
        """The first row with a title; where each row is a whole variant, the first of those that is on show."""
        first = None
        for place, row in map(self._folder.row, family.own):
            if title_of(row, self._layout):
                if not holds(self._layout.hidden_variant, row):
                    return place, row
                first = first or (place, row)
        return first

    def _parts(self, family: Family, main_place: str, main: Row, used: list[str]) -> Iterator[_Part]:
        """The rows that may be variants. Each row of the family is either added to `used` or reported."""
        layout, fields, report = self._layout, self._fields, self._report
        listed = fields.options(main, main) if family.children else {}
        nested = fields.nested(main)
        has_children = bool(family.children or nested or "children" in main)
        children = set(family.children)
        claimed = dict(self._folder.claimed_by(main))
        for count, offset in enumerate(chain(family.own, family.children, claimed)):
            place, row = self._folder.row(offset)
            is_main, is_counted = place == main_place, offset in self._taken
            if offset in claimed:
                self._taken.add(offset)
            if layout.one_title and title_of(row, layout) not in ("", title_of(main, layout)):
                report.reject(place, f"another product with the handle of {main_place}")
            elif count >= limits.VARIANTS + has_children and not is_main and not is_counted:
                report.reject(place, f"a product has more than the limit of {limits.VARIANTS:,} variants")
            elif holds(layout.hidden_variant, row):
                if not is_counted:
                    report.leave_out(place, _HIDDEN_VARIANTS)
            else:
                used += [] if is_counted else [place]
                # Where variants have rows of their own kind, another untitled row only adds a picture.
                is_picture = layout.child and offset not in children and "title" not in row
                if (is_main and has_children) or is_picture:
                    continue
                options = {name: [value] for name, value in claimed[offset].items()} if offset in claimed else None
                yield _Part(place, main if is_main else row, options or self._options(row, main, listed))
        own = fields.options(main, main) if nested else {}
        yield from (_Part(main_place, row, own | fields.options(row, main)) for row in nested[: limits.VARIANTS])

    def _options(self, row: Row, main: Row, listed: dict[str, list[str]]) -> dict[str, list[str]]:
        """A variation that gives no value comes in all of its parent's."""
        options = self._fields.options(row, main)
        if self._layout.child and "group" not in row and cells.text(row.get("kind")).startswith("simple"):
            # With no variations there is nothing to choose: "Red, Blue" is one thing in two colours.
            return {name: [", ".join(values)] for name, values in options.items()}
        return options | {name: values for name, values in listed.items() if name not in options}

    def _alone(self, place: str, main: Row, has_hidden_variants: bool) -> list[Variant]:
        """The product as its own variant. One whose variants are all hidden cannot be bought."""
        variants = self._offers.variants(place, main, main, {})
        return [replace(variant, in_stock=variant.in_stock and not has_hidden_variants) for variant in variants]

    def _id(self, main: Row, family: Family) -> str:
        named = (cells.code(main.get(name)) for name in ("group", "id", "sku", "number"))
        has_ids = bool({"group", "id", "sku", "number"} & self._fields.columns.keys())
        name = next(filter(None, named), f"row-{family.position}" if has_ids else str(family.position))
        name = name.partition(",")[0] if self._layout.row_is_product else name
        while self._ids[name]:
            self._ids[name] += 1
            name = f"{name}-{self._ids[name]}"
        self._ids[name] = 1
        return name

    def _finished(self, product: Product, main: Row) -> Product:
        """A set costs at least its cheapest member, and a lone variant that adds nothing is dropped."""
        if not product.price and (price := min(self._members_prices(main), default=None)):
            variants = tuple(replace(variant, price=price) for variant in product.variants)
            product = replace(product, price=price, price_text=str(price), variants=variants)
        if (
            (sku := cells.code(main.get("sku")))
            and all(sku != each.id for each in product.variants)
            and sku != product.id
        ):
            product = replace(product, details=product.details | {"SKU": sku})
        only, *others = product.variants
        says_more = only.id not in ("", product.id) or not only.in_stock or only.sale_price
        is_plain = not only.options or self._layout is PLAIN
        return replace(product, variants=()) if is_plain and not others and not says_more else product

    def _members_prices(self, main: Row) -> Iterator[float]:
        for member in self._folder.members_of(main):
            for place, row in map(self._folder.row, islice(chain(member.own, member.children), 100)):
                if not holds(self._layout.hidden_variant, row):
                    yield from (each.price for each in self._offers.variants(place, row, row, {}) if each.price)


def _distinct(variants: Iterable[Variant]) -> Iterable[Variant]:
    return {(variant, *variant.options.items()): variant for variant in variants}.values()
