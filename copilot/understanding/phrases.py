"""Loads phrases.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _compiled(phrases: list[str]) -> re.Pattern[str]:
    text = re.sub(r"<(\w+)>", lambda name: _FILE["fragments"][name[1]], "|".join(phrases))
    return re.compile(r"(?<!\w)(?:{})(?!\w)".format(re.sub(r"\((?!\?)", "(?:", text)))


@cache
def table(name: str) -> dict[str, re.Pattern[str]]:
    return {key: _compiled(phrases) for key, phrases in _FILE[name].items()}


@cache
def cues() -> list[tuple[str, re.Pattern[str]]]:
    return [(cue["marker"], _compiled(cue["phrases"])) for cue in _FILE["cues"]]


def first_found(name: str, text: str) -> Any:
    """The first name in a table whose phrases the text has, or None."""
    return next((key for key, pattern in table(name).items() if pattern.search(text)), None)


def take(name: str, text: str) -> tuple[Any, str]:
    """Like `first_found`, and also gives the text without those phrases."""
    key = first_found(name, text)
    return key, table(name)[key].sub(" , ", text) if key else text
