"""One spelling for each measure, for listings and messages alike: `22mm` is `22 mm`, and `18"` is `18 inch`."""

import re
import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from copilot.index.arrays import Arrays
from copilot.index.levels import Level
from copilot.records.product import Product

_UNITS = {
    "mm": "mm|millimet(?:er|re)s?",
    "cm": "cms?|centimet(?:er|re)s?",
    # A bare "in" is a unit only where no word follows it, or no space comes before it.
    "inch": r"inch(?:es)?|(?<=\d)in|in(?! ?[a-z0-9])|[\"”″]|''",
    "litre": r"lit(?:er|re)s?|ltrs?|(?<=\d)l",
    "ml": "ml",
    "oz": "oz|ounces?",
    "carat": "ct|cttw|ctw|carats?",
    "denier": "den|denier",
}
_UNIT = "|".join(f"(?P<{name}>{spellings})" for name, spellings in _UNITS.items())
_MEASURE = re.compile(rf"(?<![\w.,/])(\d{{1,4}}(?:[.,]\d\d?)?)[ -]?(?:{_UNIT})(?![a-z])", re.IGNORECASE)


def find_measures(text: str) -> Iterator[tuple[int, int, str]]:
    for match in _MEASURE.finditer(text):
        yield match.start(), match.end(), f"{float(match[1].replace(',', '.')):g} {match.lastgroup}"


def build_measures(products: Iterable[Product]) -> Arrays:
    found = []
    for row, product in enumerate(products):
        details = (value for key, value in product.details.items() if "package" not in key.lower())
        rest = "\n".join([*product.features, *details, *product.description])
        for text, level in ((rest, Level.MENTIONED), (product.title, Level.TITLED)):
            found += [(_number(name), row, level.value) for name in {name for *_, name in find_measures(text)}]
    return {"measures": np.array(sorted(found), np.uint32).reshape(-1, 3).T.copy()}


def stating(arrays: Arrays, measure: str) -> tuple[np.ndarray, np.ndarray]:
    """The rows that give the measure, and how plainly; the plainer of a row's two comes later."""
    numbers, rows, levels = arrays["measures"]
    wanted = np.uint32(_number(measure))
    found = slice(numbers.searchsorted(wanted), numbers.searchsorted(wanted, "right"))
    return rows[found], levels[found]


def _number(measure: str) -> int:
    return zlib.crc32(measure.encode())
