"""Amounts in a catalog's currency, and the currencies that a sign or a code may stand for."""

import re
from functools import cache, lru_cache

from copilot.base.errors import CopilotError

DEFAULT_CURRENCY = "USD"
_CROWNS = ("SEK", "NOK", "DKK", "ISK")
# The likeliest first.
SIGNS = {
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "ARS", "CLP", "COP", "TWD"),
    "¥": ("JPY", "CNY"),
    "kr": _CROWNS,
    "rs": ("INR", "PKR", "LKR", "NPR"),
    "£": ("GBP", "EGP"),
} | {
    sign: (code,)
    for code, signs in {
        "USD": "us$", "CAD": "ca$ c$", "AUD": "a$ au$", "NZD": "nz$", "HKD": "hk$", "SGD": "s$", "MXN": "mx$",
        "BRL": "r$", "TWD": "nt$", "EUR": "€ euro euros", "INR": "₹", "JPY": "円 yen", "CNY": "元 cn¥ rmb",
        "KRW": "₩ 원", "RUB": "₽ руб", "TRY": "₺ tl", "PLN": "zł", "CZK": "kč", "HUF": "ft", "RON": "lei", "IDR": "rp",
        "MYR": "rm", "THB": "฿", "VND": "₫ đ", "PHP": "₱", "ILS": "₪", "UAH": "₴ грн", "NGN": "₦", "GHS": "₵ gh₵",
        "CHF": "fr sfr", "ZAR": "r", "BDT": "৳", "KES": "ksh",
    }.items()
    for sign in signs.split()
}  # fmt: skip
_MARK = re.compile(r"[a-z]{0,2}[$¥₵]|[£€฿৳₠-₿円元원]|[^\W\d_]+", re.IGNORECASE)


@lru_cache(maxsize=4_096)
def money(amount: float, currency: str) -> str:
    """As English writes it, without decimals where the amount is whole: "€40", "$39.90", "¥5,000"."""
    from babel.numbers import format_currency, get_currency_symbol

    # A file's "kr" does not say whose crown it is, and neither do we.
    if currency in _CROWNS:
        return format_currency(amount, currency, "#,##0" + ".00" * bool(amount % 1) + " kr", "en_US", False)
    pattern = "¤ #,##0" if get_currency_symbol(currency, "en_US")[-1].isalpha() else "¤#,##0"
    return format_currency(amount, currency, pattern, "en_US", currency_digits=bool(amount % 1))


@lru_cache(maxsize=4_096)
def currencies_in(text: str) -> tuple[str, ...]:
    """What "€", "19 kr" or "$5 CAD" may be in, the likeliest first. A code is in capitals, and beats a sign."""
    marks = _MARK.findall(text)
    if code := next((mark for mark in marks if len(mark) == 3 and mark.isupper() and mark in _codes()), None):
        return (code,)
    return next((SIGNS[mark.lower()] for mark in marks if mark.lower() in SIGNS), ())


def checked_currency(code: str) -> str:
    if code.strip().upper() not in _codes():
        raise CopilotError(f"“{code}” is not a currency; give its three letters, as in EUR.")
    return code.strip().upper()


@cache
def currency_names() -> dict[str, str]:
    """Those in use today, by code."""
    from babel.core import get_global
    from babel.numbers import get_currency_name, get_territory_currencies

    codes = {code for place in get_global("territory_currencies") for code in get_territory_currencies(place)}
    return {code: get_currency_name(code, locale="en_US") for code in sorted(codes)}


@cache
def _codes() -> set[str]:
    from babel.numbers import list_currencies

    return list_currencies()
