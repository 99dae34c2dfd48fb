"""A budget in another currency, converted at a bundled, dated rate."""

import re
import tomllib
from pathlib import Path

from copilot import lexicon
from copilot.base.money import SIGNS
from copilot.base.text import fold

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_RATES: dict[str, float] = _FILE["per_euro"]
# In a message, a sign of plain letters ("r", "ft") is more often something else.
_SIGNS = {sign: codes for sign, codes in SIGNS.items() if not (sign.isascii() and sign.isalpha())}
# "Try 50" is no sum in lira.
_NAMES = {
    code: (
        *[code.lower()] * (code in (*_FILE["names"], *_RATES) and code != "TRY"),
        *lexicon.entries(_FILE["names"].get(code, "")),
        *(fold(sign) for sign, codes in _SIGNS.items() if code in codes),
    )
    for code in (*_FILE["names"], *_RATES, *(code for codes in _SIGNS.values() for code in codes))
}
RATES_DATE = f"{_FILE['date'].day} {_FILE['date']:%B %Y}"
NAME = "|".join(
    sorted({re.escape(name) for names in _NAMES.values() for name in names}, key=lambda name: (-len(name), name))
)


def currency_named(name: str, own: str) -> str:
    codes = [code for code, names in _NAMES.items() if name in names]
    return own if own in codes or not codes else codes[0]


def converted(amount: float, source: str, target: str) -> float | None:
    """None where there is no rate."""
    if source == target:
        return amount
    return round(amount * _RATES[target] / _RATES[source], 2) if target in _RATES else None
