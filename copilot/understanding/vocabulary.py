"""Loads vocabulary.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from copilot import lexicon
from copilot.base.text import words


def table(name: str) -> Any:
    return _file()[name]


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def stand_ins() -> dict[str, str]:
    """Abbreviations and emoji, with the words that they stand for."""
    emoji = {symbol: " ".join(words(name)) for name, symbols in table("emoji").items() for symbol in symbols}
    return emoji | dict(table("abbreviations"))


@cache
def phrases() -> dict[lexicon.Phrase, tuple[str, str]]:
    """People, topics and price levels, each with its attribute and value."""
    tables = {"person": "people", "topic": "topics", "budget": "price_levels"}
    return {
        phrase: (attribute, value)
        for attribute, name in tables.items()
        for value, listed in table(name).items()
        for text in lexicon.entries(listed)
        for phrase in lexicon.spellings(text)
    }
