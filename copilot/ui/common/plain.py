"""Keeps shoppers' and catalogs' text as text."""

import re
from urllib.parse import urlsplit

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns these into icons, emoji, links, arrows and dashes even when they are escaped.
_REWRITTEN = re.compile(r":(?=[\w+/-])|@(?=\w)|(?<=www)\.|[<>-](?=[->=])|~(?==)", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def plain(text: str) -> str:
    """Text that Streamlit's Markdown shows as it was typed, on one line."""
    broken = _REWRITTEN.sub(lambda found: _WORD_JOINER.join((found[0], "") if found[0] != "." else ("", ".")), text)
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(broken.split()))


def safe_url(url: str | None) -> str | None:
    try:
        parts = urlsplit((url or "").strip())
    except ValueError:
        return None
    return parts.geturl() if parts.scheme in ("http", "https") and parts.hostname else None
