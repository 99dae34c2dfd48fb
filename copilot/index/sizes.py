"""One spelling for each size, for listings and messages alike."""

import re

from copilot.base.text import fold
from copilot.records.product import Product

LETTER_SIZE = (
    r"(?:(?:[2-6]\s?x|x{1,4}|extra(?: extra)?)[\s-]*(?:small|large)|small|medium|large|[2-6]xl?|x{1,4}[sl]|[sml])"
)
NUMBER_SIZE = r"\d{1,2}(?:\.5)?(?:\s?x\s?\d\d|[a-h]{1,2}|[rt])?"
SIZE = rf"(?:{LETTER_SIZE}|{NUMBER_SIZE})(?![\w%]|\.\d)"
_ANY_SIZE = re.compile(rf"(?<![\w.]){SIZE}")
_WAIST_AND_LEG = [
    re.compile(r"\bw ?([2-5]\d)(?:(?: ?[x/,] ?| ?)l ?([23]\d))?\b"),
    re.compile(r"\b([2-5]\d) ?w(?: ?[x/,] ?| by | ?)([23]\d) ?l\b"),
]
_AGE = re.compile(r"(?<!\d)\d++(?: ?- ?\d++)? ?(?:months?|years?)")
_NAMED_SIZE = re.compile(rf"\bsize:? (?:(?:us|uk|eu) )?({SIZE})")
_SIZES_BULLET = re.compile(r"(?:available )?sizes(?: available)?:[^:]{1,80}$", re.IGNORECASE)


def size_name(text: str) -> str:
    """ "extra large", "x-large" and "xl" are all "XL"; "2xl" is "XXL"."""
    text = re.sub(r"[\s-]", "", text).replace("extra", "x")
    text = re.sub("small|medium|large", lambda match: match[0][0], text)
    return re.sub(r"^([2-6])x([sl]?)$", lambda match: "x" * int(match[1]) + (match[2] or "l"), text).upper()


def with_plain_waists(text: str, prefix: str = "") -> str:
    """ "w32 l34" and "32w x 34l" are both "32x34"."""
    for pattern in _WAIST_AND_LEG:
        text = pattern.sub(lambda match: prefix + "x".join(filter(None, match.groups())), text)
    return text


def sizes_of(product: Product) -> list[str]:
    stated = [value for key, value in product.details.items() if key.lower() in ("size", "sizes")]
    stated += [bullet.partition(":")[2] for bullet in product.features if _SIZES_BULLET.match(bullet)]
    found = (
        _ANY_SIZE.findall(_AGE.sub("", with_plain_waists(fold(", ".join(stated)))))
        if stated
        else _NAMED_SIZE.findall(product.title.lower())
    )
    return list(dict.fromkeys(map(size_name, found)))
