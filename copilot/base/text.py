"""One way to turn text into words, shared by listings and messages so that the two always agree."""

import re
import unicodedata
from collections.abc import Iterable

CHINESE = "\u3400-\u9fff"
# Chinese has no spaces, so each character is a word and a term is a phrase.
_WORD = re.compile(rf"[{CHINESE}]|[^\W_{CHINESE}]+")
_DROPPED = re.compile("[\u0300-\u036f'’‘`´®™©\u200b-\u200d\ufeff]")


def fold(text: str) -> str:
    """Lower case, without accents or apostrophes: "Men’s Appliqué" becomes "mens applique"."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _DROPPED.sub("", text))
    return _DROPPED.sub("", text).lower().replace("&", " and ")


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def located_words(folded: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(folded))


def plural(word: str) -> str:
    if word.endswith(("ss", "x", "ch", "sh")):
        return word + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    if word.endswith(("rf", "lf")):
        return word[:-1] + "ves"
    return word if word.endswith("s") else word + "s"


def joined(items: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def quoted(items: Iterable[str], conjunction: str = "and") -> str:
    return joined((f"“{item}”" for item in items), conjunction)


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the CHF of "up to CHF 50" alone."""
    return text[:1].upper() + text[1:]


def shortened(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0].rstrip(" ,;:-") + "…"
