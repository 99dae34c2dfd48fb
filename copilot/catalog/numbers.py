"""Prices and ratings, with any currency sign and either decimal mark."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from price_parser import Price

from copilot.base.errors import CopilotError
from copilot.base.text import shortened
from copilot.catalog import cells
from copilot.catalog.report import Report
from copilot.catalog.table import Table

_PLAIN = re.compile(r"\d+(\.\d+)?(e[+-]?\d+)?", re.IGNORECASE)
_DIGITS = re.compile(r"\d(?:[\d.,]|[ '’](?=\d{3}\b))*")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_THOUSANDS_MARK = re.compile(r"([.,])\d{2,3}\1\d{3}$")
_NOT_ONE_PRICE = re.compile(r"^\D*[-−(]\W?\d|\d for |%")
_DOLLARS = {"$", "US$", "USD"}
_LONGEST = 60
_LARGEST = 1e12


class Numbers:
    """Reads one table's numbers. One that cannot be read is left blank and counted."""

    def __init__(self, table: Table, price_columns: Sequence[str], report: Report) -> None:
        self._table, self._price_columns, self._report = table, price_columns, report

    def price(self, place: str, value: Any, currency_hint: str = "") -> float | None:
        if not (written := _written(value)):
            return None
        mark = self._mark_for(place, written) if isinstance(value, str) else "."
        amount = None if _NOT_ONE_PRICE.search(written) else _amount(written, mark)
        if amount is None:
            self._report.note(place, "Prices that could not be read, left blank")
        elif (currency_hint or not _PLAIN.fullmatch(written)) and not _is_in_dollars(written, currency_hint):
            self._report.note(place, "Prices in another currency, shown as dollars without conversion")
        return amount or None

    def rating(self, place: str, value: Any) -> float | None:
        if not (written := _written(value)):
            return None
        found = re.match(r"(\d+(?:\.\d+)?)\D*(?:(?:/|of) ?5\b.*)?$", written.replace(",", "."))
        rating = _amount(written if _PLAIN.fullmatch(written) else found[1] if found else "", ".")
        if rating is None or rating > 5:
            self._report.note(place, "Ratings that are not from 0 to 5, left blank")
            return None
        return rating or None

    def count(self, place: str, value: Any) -> int:
        if not (written := _written(value)):
            return 0
        thousands = re.match(r"\(?(\d+(?:\.\d+)?) ?k\b", written.replace(",", "."), re.IGNORECASE)
        # A count is whole, so a mark before three digits can only group thousands.
        count = _amount(f"{thousands[1]}e3" if thousands else re.sub(r"[.,](?=\d{3}\b)", "", written), None)
        if count is None or written.startswith("-"):
            self._report.note(place, "Numbers of ratings that could not be read, left blank")
            return 0
        return round(count)

    def _mark_for(self, place: str, written: str) -> str | None:
        """1.299 and 1,299 are read as the file's other prices are written."""
        digits = _first_digits(written)
        if not (doubtful := _EITHER_WAY.fullmatch(digits)):
            return _shown_mark(digits)
        if len(self._marks_shown) == 1:
            return next(iter(self._marks_shown))
        if doubtful[1] == "," and ("$" in written or not (self._marks_shown or self._table.has_semicolons)):
            return "."
        whole = digits.replace(doubtful[1], "")
        raise CopilotError(
            f"{self._table.path.name}, {place}: the price “{shortened(written, 30)}” could be {whole} or about"
            f" {int(whole) / 1000:.2f}; write it with two decimals or none."
        )

    @cached_property
    def _marks_shown(self) -> set[str]:
        rows = (row for _, row in self._table.rows() if isinstance(row, dict))
        prices = (_written(row.get(column)) for row in rows for column in self._price_columns)
        return {mark for price in prices if (mark := _shown_mark(_first_digits(price)))}


def _written(value: Any) -> str:
    return unicodedata.normalize("NFKC", cells.text(value))[:_LONGEST]


def _is_in_dollars(written: str, currency_hint: str) -> bool:
    return (Price.fromstring(written, currency_hint[:_LONGEST]).currency or "$").upper() in _DOLLARS


def _first_digits(written: str) -> str:
    found = _DIGITS.search(written)
    return found[0].rstrip(".,") if found else ""


def _shown_mark(digits: str) -> str | None:
    """The decimal mark, where this number alone settles it."""
    if grouped := _THOUSANDS_MARK.search(digits):
        return "," if grouped[1] == "." else "."
    marks = re.findall("[.,]", digits)
    return marks[-1] if marks and not _EITHER_WAY.fullmatch(digits) else None


def _amount(written: str, decimal_mark: str | None) -> float | None:
    if _PLAIN.fullmatch(written) and decimal_mark != ",":
        amount: float | None = float(written)
    else:
        amount = Price.fromstring(written.replace("’", "'"), decimal_separator=decimal_mark).amount_float
    return amount if amount is not None and math.isfinite(amount) and amount < _LARGEST else None
