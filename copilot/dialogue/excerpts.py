"""The lines of a listing, and the one that speaks of a thing."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from copilot import lexicon
from copilot.base.text import fold, shortened, words
from copilot.records.patch import Want
from copilot.records.product import Product

EXCERPT_CHARACTERS = 110
_SHORTEST_STEM = 3
_BREAK = re.compile(r"(?<=[.!?])\s+|\n|<br ?/?>")
# Some shops run their lines together: "straight hemline100% Cotton", "30 mWarranty: 2 years".
_RUN_ON = re.compile(
    r"(?:\b[a-z]{3,}\.?|(?<=\d )[cm]?m)(?=[A-Z][a-z])|[a-z]{3}(?=\d+(?:\.\d+)? ?%|[A-Z][a-z]{2}[a-z ]{0,22}:)"
)


def sentences(product: Product) -> Iterator[str]:
    for text in (*product.features, *product.description):
        parts = _BREAK.split(_RUN_ON.sub("\\g<0>\n", text))
        yield from (sentence.strip().removesuffix(".") for sentence in parts if sentence.strip())


def details(product: Product) -> list[str]:
    return [f"{key}: {value}" for key, value in product.details.items() if value]


def lines_of(product: Product) -> list[str]:
    lines = [*sorted(sentences(product), key=len), *details(product)]
    if product.matched:
        # The variant's own options beat "also available in black" and "our model wears size S".
        lines[:0] = [line for line in details(product) if line.startswith(("Color: ", "Sizes: "))]
    return [*lines, product.title]


def phrases_for(want: Want, *, implied: bool = True) -> list[str]:
    if not (concept := lexicon.concept_of(*want.key)):
        forms = (want.value.removesuffix(ending) for ending in ("", "s", "ed") if want.attribute == "word")
        bare = [form for form in forms if len(form) >= _SHORTEST_STEM]
        return ["size"] if want.attribute == "size" else list(dict.fromkeys([want.value, *bare]))
    family = [lexicon.concepts()[name] for name in sorted(lexicon.family(concept.name))]
    return [phrase for member in family for phrase in (*member.listed, *(member.implied if implied else ()))]


def pattern_for(phrases: Sequence[str]) -> re.Pattern[str]:
    """For folded text."""
    spelled = "|".join(r"\W*(?:and\W+)?".join(words(phrase)) for phrase in sorted(phrases, key=len, reverse=True))
    return re.compile(rf"\b(?:{spelled})(?:e?s|ed|ing)?\b")


def cut(line: str, around: int = 0) -> str:
    is_long = len(line) > EXCERPT_CHARACTERS
    start = line.rfind(" ", 0, max(0, around - EXCERPT_CHARACTERS // 3)) + 1 if is_long else 0
    return "…" * (start > 0) + shortened(line[start:], EXCERPT_CHARACTERS)


def excerpt_for(product: Product, want: Want) -> str | None:
    """The shortest line of the listing that mentions the want, cut down around the mention."""
    pattern = _mention_of(want)
    for line in [*lines_of(product), product.brand or "", *product.categories[1:]]:
        if found := pattern.search(fold(line)):
            return cut(line, found.start())
    return None


@lru_cache(maxsize=512)
def _mention_of(want: Want) -> re.Pattern[str]:
    """Every card on the shelf asks for the same wants."""
    return pattern_for(phrases_for(want))


def says(number: int, *excerpts: str) -> str:
    return f"The listing for #{number} says: {' and '.join(f'“{each}”' for each in dict.fromkeys(excerpts))}."
