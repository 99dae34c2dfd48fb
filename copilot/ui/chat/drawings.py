"""A drawing of the kind of product, for cards that have no picture."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from copilot import lexicon

_PRINTS = {"stripes": r"stripe", "checks": r"plaid|check|tartan|gingham", "dots": r"polka|\bdot|floral|\bprint"}


@dataclass(frozen=True)
class Drawing:
    kinds: str
    body: str
    when: str = ""
    cord: str = ""
    shade: str = ""
    light: str = ""
    dark: str = ""
    lines: str = ""


_FILE = Path(__file__).with_name("assets") / "drawings.toml"
_DRAWINGS = [Drawing(**fields) for fields in tomllib.loads(_FILE.read_text("utf-8"))["drawing"]]


def drawing_for(kind: str | None, title: str) -> Drawing:
    while kind:
        for drawing in _drawings_of(kind):
            if re.search(drawing.when, title, re.IGNORECASE):
                return drawing
        kind = lexicon.concepts()[kind].parent
    return _DRAWINGS[-1]


@cache
def _drawings_of(kind: str) -> list[Drawing]:
    return [drawing for drawing in _DRAWINGS if kind in drawing.kinds.split(", ")]


def print_for(title: str) -> str | None:
    return next((name for name, words in _PRINTS.items() if re.search(words, title, re.IGNORECASE)), None)
