"""A product's own facts, from the row that describes it and the variants that it has."""

import html
from collections.abc import Iterator, Sequence
from itertools import takewhile

from copilot.catalog import cells
from copilot.catalog.details import department, folded_details, option_label
from copilot.catalog.fields import FieldReader
from copilot.catalog.layouts import PLAIN, Layout
from copilot.catalog.numbers import Numbers
from copilot.catalog.table import Row
from copilot.records.product import Product, Variant

_NO_SHELF = {"uncategorized", "uncategorised", "default category"}
_JOINERS = " -–—,/|:("


def title_of(row: Row, layout: Layout) -> str:
    title = cells.text(row.get("title"))
    return html.unescape(title) if layout.escapes else title


def shared_title(titles: Sequence[str], variants: Sequence[Variant]) -> str:
    """ "Tee - Red, S" and "Tee - Red, M" are a "Tee - Red"; "Red Tee" and "Blue Tee" are a "Tee"."""
    if len({title.casefold() for title in titles}) == 1:
        return titles[0]
    split = [title.split() for title in titles]
    start = " ".join(each[0] for each in takewhile(lambda each: len(set(each)) == 1, zip(*split, strict=False)))
    options = {word for each in variants for value in each.options.values() for word in value.casefold().split()}
    shared = set.intersection(*({word.casefold().strip(_JOINERS + ")") for word in title} for title in split))
    differing = {word.casefold().strip(_JOINERS + ")") for title in split for word in title} - shared
    if differing <= options:
        start = " ".join(word for word in split[0] if word.casefold().strip(_JOINERS + ")") in shared)
    return start.removesuffix(" Size").removesuffix(" size").strip(_JOINERS).removesuffix(" in") or titles[0]


def listing(place: str, main: Row, variants: Sequence[Variant], fields: FieldReader, numbers: Numbers) -> Product:
    """All but its id, title and picture."""
    layout = fields.layout
    texts = [cells.prose(_unescaped(main[name], layout)) for name in ("summary", "description") if name in main]
    marked, unmarked = cells.prose(main.get("features"))
    features = [feature for line in marked + unmarked for feature in cells.items(line, r"\|")]
    on_sale = [variant for variant in variants if variant.in_stock] or variants
    price = min(filter(None, (variant.price for variant in on_sale)), default=None)
    return Product(
        id="",
        features=tuple(cells.distinct([*features, *(bullet for bullets, _ in texts for bullet in bullets)])),
        description=tuple(cells.distinct(paragraph for _, paragraphs in texts for paragraph in paragraphs)),
        price=price,
        price_text=str(price) if price else None,
        categories=tuple(cells.distinct(_shelves(main, layout))),
        details=folded_details(_details(main, on_sale, fields)),
        rating=numbers.rating(place, main.get("rating")),
        rating_count=numbers.count(place, main.get("rating_count")),
        brand=next(iter(cells.parts(main.get("brand"), "," * layout.escapes, layout.escapes)), None),
        url=cells.link(main.get("url")),
        variants=tuple(variants),
        currency=numbers.currency,
    )


def _unescaped(value: object, layout: Layout) -> object:
    return value.replace("\\n", "\n") if layout.escapes and isinstance(value, str) else value


def _shelves(main: Row, layout: Layout) -> Iterator[str]:
    cell = main.get("categories")
    listed = cells.parts(cell, layout.paths, layout.escapes) if layout.paths else [cell]
    # A product may be on several shelves. The deepest says most, so it goes last.
    paths = sorted((cells.parts(path, layout.levels)[layout.has_root :] for path in listed), key=len)
    if not any(paths):
        paths = [cells.parts(main.get("google_category"), ">")]
    paths.append(cells.parts(main.get("type"), layout.levels if layout is PLAIN else ""))
    # Google's category may be given as a number.
    is_number = str.isdigit if layout is not PLAIN else lambda _: False
    return (shelf for path in paths for shelf in path if not is_number(shelf) and shelf.lower() not in _NO_SHELF)


def _details(main: Row, variants: Sequence[Variant], fields: FieldReader) -> Iterator[tuple[str, str]]:
    """What is in stock speaks for an option, and not the product's list of all that it ever came in."""
    offered = dict.fromkeys(pair for variant in variants for pair in variant.options.items())
    for name, value in offered:
        yield from ((name, size) for size in (value.split(", ") if name == "Size" else [value]))
    names = {name for name, _ in offered}
    yield from (pair for pair in _stated(main, fields) if option_label(pair[0]) not in names)


def _stated(main: Row, fields: FieldReader) -> Iterator[tuple[str, str]]:
    layout = fields.layout
    yield from ((name, value) for name, values in fields.options(main, main).items() for value in values)
    gender, age = (cells.text(main.get(f"meta_{name}") or main.get(name)) for name in ("department", "age_group"))
    yield "Department", department(gender, age)
    for name, value in main.items():
        kind, _, key = name.partition(":")
        if kind == "detail" and not cells.text(value).startswith(("gid://", "http", '{"')):
            yield from ((cells.text(key), item) for item in cells.parts(value, "" if layout is PLAIN else ";\n"))
        elif kind == "detail_name":
            bullets, paragraphs = cells.prose(main.get(f"detail_value:{key}"))
            yield cells.text(value), " ".join(paragraphs + bullets)
    for name, value in cells.pairs(cells.text(main.get("pairs"))).items():
        if name not in layout.ignored_pairs:
            yield from ((name, item) for item in cells.parts(value, "|"))
    details = cells.structured(main.get("details"))
    for name, value in (details if isinstance(details, dict) else {"Details": details}).items():
        yield cells.text(name), cells.text(cells.structured(value))
    yield from (("Tags", tag.replace("_", " ")) for tag in cells.parts(main.get("tags"), ",", layout.escapes))
