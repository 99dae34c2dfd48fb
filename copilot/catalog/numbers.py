"""Prices and ratings, with any currency sign and either decimal mark."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from price_parser import Price

from copilot.base.errors import CopilotError
from copilot.base.money import DEFAULT_CURRENCY, currencies_in
from copilot.base.text import shortened
from copilot.catalog import cells
from copilot.catalog.report import Report
from copilot.catalog.table import Table

_PLAIN = re.compile(r"\d+(\.\d+)?(e[+-]?\d+)?", re.IGNORECASE)
_USUAL = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,2})?")
_DIGITS = re.compile(r"\d(?:[\d.,]|[ '’](?=\d{3}\b))*")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_THOUSANDS_MARK = re.compile(r"([.,])\d{2,3}\1\d{3}$")
_NOT_ONE_PRICE = re.compile(r"^\D*[-−(]\W?\d|\d for |%")
# These have no coins in use, so 150.000 can only be thousands.
_WHOLE_CURRENCIES = {"JPY", "KRW", "IDR", "VND", "HUF", "CLP", "COP"}
_LONGEST = 60
_LARGEST = 1e12


class Numbers:
    """Reads one table's numbers. One that cannot be read is left blank and counted."""

    def __init__(
        self, table: Table, price_columns: Sequence[str], report: Report, chosen: str | None, usual: str | None
    ) -> None:
        """`chosen` is the currency whatever the file says; `usual` only where the file leaves room for it."""
        self._table, self._price_columns, self._report = table, price_columns, report
        self._chosen, self._usual = chosen, usual
        self._seen = Counter[tuple[str, ...]]()
        # As in "Price (EUR)" or "price_eur".
        labels = [re.sub(r"(?<=_)[a-z]{3}$", lambda code: code[0].upper(), name) for name in price_columns[:1]]
        labels += [sign for name, sign in table.signs if name in price_columns]
        self._labelled = next(filter(None, (currencies_in(label[:_LONGEST]) for label in labels)), ())

    def see(self, price: Any, currency: str) -> None:
        """Call it for the file's prices before any is read. The commonest currency is the catalog's."""
        if price is not None:
            self._seen[self._currencies(_written(price), currency)] += 1

    @property
    def currency(self) -> str:
        if self._chosen or (self._usual and (not self._stated or self._usual in self._stated)):
            return self._chosen or self._usual or DEFAULT_CURRENCY
        return self._stated[0] if self._stated else DEFAULT_CURRENCY

    @property
    def is_currency_known(self) -> bool:
        return bool(self._chosen or self._usual or self._stated)

    def price(self, place: str, value: Any, currency: str = "") -> float | None:
        if not (written := _written(value)):
            return None
        if _USUAL.fullmatch(written) and not (currency or self._labelled):
            return float(written) or None
        mark = self._mark_for(place, written) if isinstance(value, str) else "."
        amount = None if _NOT_ONE_PRICE.search(written) else _amount(written, mark)
        if amount is None:
            self._report.note(place, "Prices that could not be read, left blank")
        elif (own := self._currencies(written, currency)) and self._stated and set(own).isdisjoint(self._stated):
            self._report.note(place, "Prices in another currency than the catalog's, left blank")
            return None
        return amount or None

    def signed(self, place: str, value: Any) -> float:
        """A surcharge or a discount, which may be negative."""
        written = _written(value)
        return (self.price(place, written.strip("-%")) or 0) * (-1 if written.startswith("-") else 1)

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

    def _currencies(self, written: str, currency: str) -> tuple[str, ...]:
        own = () if _PLAIN.fullmatch(written) or not _DIGITS.search(written) else currencies_in(written)
        column = currencies_in(currency[:_LONGEST].upper()) or self._labelled
        # A "$" beside a column that says CAD is that dollar.
        return column if not own or set(column) & set(own) else own

    @cached_property
    def _stated(self) -> tuple[str, ...]:
        commonest = next((codes for codes, _ in self._seen.most_common() if codes), ())
        exact = (codes for codes, _ in self._seen.most_common() if len(codes) == 1 and codes[0] in commonest)
        return next(exact, commonest)

    def _mark_for(self, place: str, written: str) -> str | None:
        """1.299 and 1,299 are read as the file's other prices are written."""
        digits = _first_digits(written)
        if not (doubtful := _EITHER_WAY.fullmatch(digits)):
            return _shown_mark(digits)
        if len(self._marks_shown) == 1:
            return next(iter(self._marks_shown))
        if doubtful[1] == "," and ("$" in written or not (self._marks_shown or self._table.has_semicolons)):
            return "."
        if set(currencies_in(written)) & _WHOLE_CURRENCIES and not self._marks_shown:
            return "." if doubtful[1] == "," else ","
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
    return unicodedata.normalize("NFKC", cells.text(value)[:_LONGEST])[:_LONGEST]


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
