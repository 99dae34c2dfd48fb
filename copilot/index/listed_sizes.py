"""The sizes that a listing states, and how each stands against the size that is wanted."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from copilot.index.levels import Level
from copilot.index.sizes import ONE_SIZE, find_sizes
from copilot.records.product import Product

SIZE_OPTIONS = ("Size", "Waist", "Band", "Cup", "Inseam", "Leg")
# A shop that never named its option may still hold sizes in it.
_UNNAMED_OPTIONS = ("Options", "Option", "Choices", "Age")
_LETTERS = ("XXXS", "XXS", "XS", "S", "M", "L", "XL", "XXL", "XXXL", "XXXXL", "XXXXXL", "XXXXXXL")
_SIZES_BULLET = re.compile(r"(?:available )?sizes(?: available)?:[^:]{1,80}$", re.IGNORECASE)
_TROUSERS = re.compile(r"\b(?:jeans?|pants?|trousers?|chinos?|slacks|denim|cords|khakis)\b", re.IGNORECASE)
_SHOES = re.compile(r"\b(?:shoe|boot|sneaker|sandal|loafer|pump|heel|flat|oxford|clog|slipper)s?\b", re.IGNORECASE)
# Most titles hold no size, and this is far quicker than looking for one.
_HINT_IN_TITLE = re.compile(r"size|\d ?w? ?[x×/] ?l?\d|\bw ?\d|\dw\b|\d[a-h]{1,3}\b|\b(?:uk|us|eu)\b", re.IGNORECASE)
_BRA = re.compile(r"\bbra(?:s|lette)?\b", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:([A-Z]{2}) )?(\d+(?:\.5| \d/3)?)(X\d+|[A-Z]*)")
_AGE = re.compile(r"(\d+)(?:-(\d+))?([MYT])")
_CONTINENTAL = {"IT", "FR", "DE"}
_WIDEST_RANGE = 12
_LONGEST = 2_000


def sizes_of(product: Product) -> list[str]:
    stated = [value for key, value in product.details.items() if key.lower() in ("size", "sizes")]
    stated += [bullet.partition(":")[2] for bullet in product.features if _SIZES_BULLET.match(bullet)]
    if stated:
        return list(_stated(", ".join(stated)[:_LONGEST], *_garment(product.title)))
    return list(dict.fromkeys(_in_title(product.title[:_LONGEST])))


def choice_count(sizes: list[str]) -> int:
    """ "UK 6, US 7, EU 40" is one size."""
    return max(Counter(size[:2] if size[2:3] == " " else "" for size in sizes).values(), default=0)


def option_sizes(options: Mapping[str, str], title: str) -> tuple[str, ...]:
    """A variant's sizes. A shop may give the waist and the leg, or the band and the cup, as two options."""
    size = options.get("Size") or options.get("Waist") or options.get("Band") or ""
    for value in () if size else (part for name in _UNNAMED_OPTIONS for part in options.get(name, "").split(" / ")):
        size = value if [(each.start, each.end) for each in find_sizes(value[:80])] == [(0, len(value))] else size
    is_trousers, is_shoes = _garment(title)
    leg = options.get("Inseam") or options.get("Leg") or (options.get("Length", "") if is_trousers else "")
    if leg[:2].isdigit() and size[:2].isdigit():
        size = f"{size[:2]}x{leg[:2]}"
    return _stated((size + options.get("Cup", ""))[:_LONGEST], is_trousers, is_shoes)


@lru_cache(maxsize=20_000)
def size_standing(wanted: str, stated: str) -> Level:
    """S, M and L say nothing about size 8, and UK 8 is not US 8."""
    if wanted == stated:
        return Level.LISTED
    if ONE_SIZE in (wanted, stated) or (wanted in _LETTERS) != (stated in _LETTERS):
        return Level.SILENT
    if (age := _months(wanted)) and (ages := _months(stated)):
        overlap = min(age[1], ages[1]) - max(age[0], ages[0])
        # 3-6M and 6-12M only touch.
        is_point = age[0] == age[1] or ages[0] == ages[1]
        return Level.MENTIONED if overlap > 0 or (is_point and overlap == 0) else Level.CONTRADICTS
    want, have = _NUMBERED.fullmatch(wanted), _NUMBERED.fullmatch(stated)
    if not want or not have or want[2] != have[2] or "M" in (want[3], have[3]):
        return Level.CONTRADICTS
    regions = {want[1], have[1]}
    if want[1] and have[1] and not ("EU" in regions and regions & _CONTINENTAL):
        return Level.CONTRADICTS
    if want[3]:
        # A plain 32 may well have the leg, or the cup.
        return Level.CONTRADICTS if have[3] else Level.NEAR
    return Level.MENTIONED if want[1] else Level.LISTED


def _months(size: str) -> tuple[int, int] | None:
    if not (age := _AGE.fullmatch(size)):
        return None
    months = 1 if age[3] == "M" else 12
    return months * int(age[1]), months * int(age[2] or age[1])


@lru_cache(maxsize=1_000)
def _garment(title: str) -> tuple[bool, bool]:
    return bool(_TROUSERS.search(title)), bool(_SHOES.search(title))


@lru_cache(maxsize=20_000)
def _stated(text: str, is_trousers: bool, is_shoes: bool) -> tuple[str, ...]:
    found, names = find_sizes(text), []
    for size in found:
        if "X" in size.name and size.name[0].isdigit() and not (size.is_certain or is_trousers):
            # Of a dress, 36/38 is two sizes.
            names += size.name.split("X")
        else:
            # Of a shoe, the M of 8M is its width.
            names.append(size.name.removesuffix("M") if is_shoes and re.fullmatch(r"\d+M", size.name) else size.name)
    for first, last in pairwise(found):
        if text[first.end : last.start].strip() in ("-", "–", "to"):
            between = _between(first.name, last.name)
            if between and (region := first.name.rpartition(" ")[0]) and last.name in names:
                names.remove(last.name)
                between = [f"{region} {name}" for name in between]
            names += between
    return tuple(dict.fromkeys(names))


def _between(first: str, last: str) -> list[str]:
    """The sizes after the first of "S-XL" or "39-42"."""
    if first in _LETTERS and last in _LETTERS:
        return list(_LETTERS[_LETTERS.index(first) + 1 : _LETTERS.index(last) + 1])
    low = first.rpartition(" ")[2]
    if low.isdecimal() and last.isdecimal() and int(last) - int(low) <= _WIDEST_RANGE:
        return [str(number) for number in range(int(low) + 1, int(last) + 1)]
    return []


def _in_title(title: str) -> Iterator[str]:
    """A title's numbers are mostly not sizes: a 24x36 poster, a 32D model, an XL dial."""
    for size in find_sizes(title) if _HINT_IN_TITLE.search(title) else ():
        written, parts = title[size.start : size.end].lower(), _NUMBERED.fullmatch(size.name)
        region, tail = (parts[1], parts[3]) if parts else ("", "")
        if tail.startswith("X"):
            is_size: object = "size" in written or _TROUSERS.search(title)
        else:
            is_size = written.startswith("size") or (size.is_certain and (region or (tail and _BRA.search(title))))
        if is_size:
            yield size.name
