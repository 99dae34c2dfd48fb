"""Checks a number against a listing, as a number: a price, a rating, a share of the fabric, a measure."""

import math
import re

from copilot import lexicon
from copilot.base.text import fold, words
from copilot.dialogue.comparison import price_label, rating_label
from copilot.dialogue.excerpts import cut, lines_of, pattern_for, phrases_for, says
from copilot.dialogue.verdicts import Verdict
from copilot.index.measures import find_measures
from copilot.lexicon import advice
from copilot.records.inquiry import Figure
from copilot.records.patch import Want
from copilot.records.product import Product

# Each unit's dimension, and its size in that dimension's first unit.
_UNITS = {
    "mm": ("length", 1.0), "cm": ("length", 10.0), "inch": ("length", 25.4),
    "ml": ("volume", 1.0), "litre": ("volume", 1000.0),
}  # fmt: skip
_PERCENT = r"(?<![\d.])(\d{1,3}(?:\.\d+)?) ?(?:%|percent)"
_SHARE_FIRST = re.compile(rf"{_PERCENT} ?((?:[a-z-]+ ?){{1,3}})")
_SHARE_LAST = re.compile(rf"((?:[a-z]+ ?){{1,2}})[:(-]? ?{_PERCENT}")
_BLEND = re.compile(r"\b(?:blend|blended|mix|mixed|rich)\b|polycotton")
_ONE_OF_SEVERAL = re.compile(r"[\d\"”)] ?[x×*/~-] ?$|\d to $")
_NOT_THE_PRODUCT = re.compile(r"\b(?:model|package|error|deviation|difference|extender|extension)\b")
_MEASURE_REACH = 30
# A converted measure is rarely exact.
_TOLERANCE = 0.02


def check(number: int, product: Product, figure: Figure) -> Verdict | None:
    """None where the listing has nothing on it."""
    if figure.unit == "price":
        if product.price is None:
            return Verdict(f"#{number} has no price listed.")
        prices = [each.price for each in product.matched if each.price] or [product.price]
        return Verdict(f"#{number} is {price_label(product)}.", _agreed(figure, prices))
    if figure.unit == "stars":
        holds = _agreed(figure, [round(product.rating, 1)]) if product.rating else None
        return Verdict(f"#{number} has {rating_label(product)}.", holds)
    return _share(number, product, figure) if figure.unit == "%" else _measure(number, product, figure)


def figure_label(figure: Figure) -> str:
    if figure.unit == "%":
        return f"the share of {figure.subject}"
    if figure.subject in ("laptop", "tablet"):
        return f"what size of {figure.subject} fits"
    if figure.subject:
        return f"the {figure.subject}" + "'s size" * (figure.subject not in ("length", "width", "height"))
    return "capacity" if figure.unit in ("litre", "ml") else f"{figure.amount:g} {figure.unit}"


def measures_of(product: Product, unit: str, of: str) -> dict[float, str]:
    """What the listing gives of that thing, in that unit, each with its line."""
    dimension, size = _UNITS.get(unit, (unit, 1.0))
    patterns = {name: pattern_for(phrases) for name, phrases in advice.measured().items()}
    found: dict[str, dict[float, str]] = {}
    for line in lines_of(product):
        # In a search "32 L" may be a size, but here litres were asked for.
        text = re.sub(r"(?<=\d) l\b", "l ", line.lower())
        for start, end, name in find_measures(text) if not _NOT_THE_PRODUCT.search(text) else ():
            amount, stated = name.split()
            its_dimension, its_size = _UNITS.get(stated, (stated, 1.0))
            if its_dimension != dimension or re.match(r" ?(?:\(?[lwhd]\)? ?)?[x×*]", text[end:]):
                continue
            thing = _thing_measured(text, start, end, patterns) if dimension == "length" else ""
            if not _ONE_OF_SEVERAL.search(text[:start]) or thing in ("laptop", "tablet"):
                found.setdefault(thing, {}).setdefault(round(float(amount) * its_size / size, 2), cut(line, start))
    if of in found or (of and of != "length"):
        return found.get(of, {})
    # A length is often given bare: "18 inch necklace".
    return found.get("", {}) if of or len(found) != 1 else next(iter(found.values()))


def stated_shares(product: Product, material: str) -> dict[float, str]:
    """Each share of the material that the listing gives, with its line."""
    pattern = pattern_for(phrases_for(Want("material", material), implied=False))
    return {share: line for share, named, line in reversed(_shares(product)) if pattern.search(named)}


def _thing_measured(text: str, start: int, end: int, patterns: dict[str, re.Pattern[str]]) -> str:
    before = re.split(r"[,;|]|\d", text[max(0, start - _MEASURE_REACH) : start].rstrip("0123456789.-/ "))[-1]
    after = " ".join(re.split(r"[,;|:(]|\d|\b(?:with|and)\b", text[end:])[0].split()[:2])
    return next((name for name, pattern in patterns.items() if pattern.search(f"{before} | {after}")), "")


def _agreed(figure: Figure, amounts: list[float], tolerance: float = 0.0) -> bool | None:
    """None unless every amount gives the same answer."""

    def holds(amount: float) -> bool:
        is_equal = math.isclose(amount, figure.amount, rel_tol=tolerance, abs_tol=0.004)
        if figure.relation == "exactly" or is_equal:
            return is_equal and figure.relation not in ("under", "over")
        return (amount < figure.amount) == (figure.relation in ("under", "at most"))

    answers = set(map(holds, amounts))
    return answers.pop() if len(answers) == 1 and figure.relation != "how much" else None


def _measure(number: int, product: Product, figure: Figure) -> Verdict | None:
    if not (stated := measures_of(product, figure.unit, figure.subject)):
        return None
    if figure.subject in ("laptop", "tablet"):
        stated = {max(stated): stated[max(stated)]}
    tolerance = _TOLERANCE if figure.relation == "exactly" else 0.0
    return Verdict(says(number, *list(stated.values())[:2]), _agreed(figure, list(stated), tolerance))


def _shares(product: Product) -> list[tuple[float, str, str]]:
    """Each share with the words that it is of, and its line."""
    materials, found = _fibres(), []
    for line in lines_of(product):
        text = fold(line)
        first, material = re.search(_PERCENT, text), materials.search(text)
        if not (first and material):
            continue
        leading = [(float(match[1]), match[2], match.start()) for match in _SHARE_FIRST.finditer(text)]
        trailing = [(float(match[2]), match[1], match.start()) for match in _SHARE_LAST.finditer(text)]
        named = (
            [(share, name, start) for share, name, start in order if materials.search(name)]
            for order in (leading, trailing)
        )
        for share, name, start in max(named, key=len):
            found.append((share, re.split(r"\b(?:and|with)\b", name)[0] or name, cut(line, start)))
    return found


def _share(number: int, product: Product, figure: Figure) -> Verdict | None:
    own, shares = stated_shares(product, figure.subject), _shares(product)
    others = [line for _, _, line in shares if line not in own.values()]
    if own:
        # "100% cotton" beside another line's "100% polyester" is true of one part only.
        is_of_a_part = 100 in own and (len({name.split()[0] for _, name, _ in shares}) > 1 and len(shares) > 1)
        is_of_a_part &= any(
            not pattern_for(phrases_for(Want("material", figure.subject))).search(name) for _, name, _ in shares
        )
        quotes = [*own.values(), *(others if is_of_a_part else ())][:2]
        return Verdict(says(number, *quotes), None if is_of_a_part else _agreed(figure, list(own)))
    if sum(share for share, _, _ in shares) == 100 and not _lines_with(product, figure.subject):
        return Verdict(says(number, shares[0][2]), _agreed(figure, [0.0]))
    return _share_in_words(number, product, figure)


def _share_in_words(number: int, product: Product, figure: Figure) -> Verdict | None:
    naming, is_whole = _lines_with(product, figure.subject), (figure.relation, figure.amount) == ("exactly", 100)
    own = pattern_for(phrases_for(Want("material", figure.subject)))
    blends = [line for line in naming if _BLEND.search(line.lower())]
    rivals = [
        line for line in lines_of(product) if _fibres().search(own.sub("", fold(line.partition(": ")[2] or line)))
    ]
    pure = [line for line in naming if re.search(rf"\bpure\W+{figure.subject}", line.lower())]
    if pure and not (blends or rivals):
        return Verdict(says(number, cut(pure[0], pure[0].lower().index("pure"))), _agreed(figure, [100.0]))
    if blends and is_whole and not pure:
        return Verdict(says(number, cut(blends[0], blends[0].lower().find(figure.subject))), False)
    if not (lines := [*(pure or naming)[:1], *rivals[:1]]):
        return None
    quotes = [cut(line, found.start() if (found := _fibres().search(fold(line))) else 0) for line in lines]
    return Verdict(f"{says(number, *quotes)} It doesn't say what share is {figure.subject}.")


def _lines_with(product: Product, material: str) -> list[str]:
    pattern = pattern_for(phrases_for(Want("material", material), implied=False))
    return [line for line in lines_of(product) if pattern.search(" ".join(words(line)))]


def _fibres() -> re.Pattern[str]:
    fibres = [each for each in lexicon.concepts().values() if each.axis == "fibre" or each.name == "spandex"]
    return pattern_for([phrase for each in fibres for phrase in each.listed])
