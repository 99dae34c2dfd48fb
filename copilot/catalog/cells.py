"""What a shop's cell holds: text, a list, HTML, a link, a yes or no."""

import ast
import html
import json
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from copilot.base.errors import CopilotError
from copilot.catalog.lines import parsed_json
from copilot.catalog.markup import html_lines, without_shortcodes

_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "nan", "none", "null"}
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff]")
_MARKUP = re.compile(r"</[a-z][a-z\d]*>|<(?:p|br|hr|li|div|img|meta)\b|<!--", re.IGNORECASE)
_WHOLE = re.compile(r"^(-?\d+)[.,]0+$")
_BULLET = re.compile(r"^[•·*-] ")
_LINK = re.compile(r"https?://[^\s/\\].*?(?=\s*[,;|~]\s*https?://|[,;|]?(?:\s|$))", re.IGNORECASE)
# Python's own parser takes some 500 times the memory of what it reads.
_LONGEST_LITERAL = 100_000
_LITERAL = re.compile(r"""[\[{\s]++['"]""")
_LONGEST_CACHED = 200
_IMAGE_KEYS = ("large", "hi_res", "src", "url", "thumb")
_PAIR = re.compile(r"(?:^|,)([A-Za-z_]\w{0,80})=")


def text(value: Any) -> str:
    """On one line, and the same however a spreadsheet or a database saved it."""
    if value is None:
        return ""
    if type(value) is str:
        return _short_text(value) if len(value) <= _LONGEST_CACHED else _cleaned(value)
    if isinstance(value, list | dict):
        return ", ".join(filter(None, map(text, value.values() if isinstance(value, dict) else value)))
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, float) and math.isfinite(value) and value.is_integer():
        value = int(value)
    return _cleaned(str(value))


def _cleaned(value: str) -> str:
    cleaned = " ".join(unicodedata.normalize("NFC", _CONTROLS.sub("", value)).split())
    return "" if cleaned.lower() in _BLANKS else cleaned


# Sizes, colours, prices and flags repeat on nearly every row.
_short_text = lru_cache(maxsize=4_096)(_cleaned)


def code(value: Any) -> str:
    """An id, a flag or a size. Data tools write 12 as 12.0 in a column that has gaps."""
    written = text(value)
    return whole[1] if written.endswith("0") and (whole := _WHOLE.match(written)) else written


def structured(value: Any) -> Any:
    """A list or object that was saved into one cell, as JSON or as Python prints it."""
    if not isinstance(value, str) or value[:1] + value[-1:] not in ("[]", "{}"):
        return value
    if not isinstance(parsed := parsed_json(value), CopilotError):
        return parsed
    if len(value) > _LONGEST_LITERAL or not _LITERAL.match(value):
        return value
    try:
        return parsed_json(json.dumps(ast.literal_eval(value)))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return value


def items(value: Any, separators: str = r"[,;|\n]") -> list[str]:
    value = structured(value)
    parts = re.split(separators, value) if isinstance(value, str) else value if isinstance(value, list) else [value]
    return distinct(map(text, parts))


def parts(value: Any, separators: str, escapes: bool = False) -> list[str]:
    """Split at any of these characters, but not at the comma of 38,5. With `escapes`, "\\," and "&amp;" are text."""
    if value is None:
        return []
    found = [text(value)] if not separators and type(value) is str else items(value, _splitter(separators))
    found = list(filter(None, found))
    return [html.unescape(part.replace("\\,", ",")) for part in found] if escapes else found


def pairs(text: str) -> dict[str, str]:
    """As Magento writes them: size=M,color="Black"."""
    _, *pieces = _PAIR.split(text.strip())
    return {name: value.strip('" ') for name, value in zip(pieces[::2], pieces[1::2], strict=True)}


@cache
def _splitter(separators: str) -> str:
    patterns = (r"(?<!\\),(?!(?<=\d,)5\b(?!,6\b))" if mark == "," else re.escape(mark) for mark in separators)
    return "|".join(patterns) or "(?!)"


def distinct(texts: Iterable[str]) -> list[str]:
    """In order, without blanks, and with the first spelling of those that differ only in case."""
    first: dict[str, str] = {}
    for item in filter(None, texts):
        first.setdefault(item.casefold(), item)
    return list(first.values())


def prose(value: Any) -> tuple[list[str], list[str]]:
    """The bullets and the paragraphs of a description in HTML or plain text."""
    value = structured(value)
    source = "\n".join(str(part) for part in (value if isinstance(value, list) else [value]) if part is not None)
    source = without_shortcodes(source)
    raw = html_lines(source) if _MARKUP.search(source) else html.unescape(source).splitlines()
    lines = distinct(map(text, raw))
    bullets = [line[2:] for line in lines if _BULLET.match(line)]
    return bullets, [line for line in lines if not _BULLET.match(line) and any(map(str.isalnum, line))]


def link(value: Any) -> str | None:
    """The first link, if it is http or https."""
    value = structured(value)
    if isinstance(value, dict):
        value = [value.get(key) for key in _IMAGE_KEYS]
    if isinstance(value, list):
        return next(filter(None, map(link, value)), None)
    found = _LINK.match(text(value))
    return found[0] if found else None
