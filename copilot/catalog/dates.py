"""A sale's first and last day, however the exporter or a spreadsheet wrote them."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache

from dateutil import parser

from copilot.base.errors import CopilotError
from copilot.catalog import cells
from copilot.catalog.table import Table

_YEAR_LAST = re.compile(r"(\d\d?)([./-])(\d\d?)\2\d\d")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
# A spreadsheet that has lost a cell's format writes its count of days.
_SERIAL, _SPREADSHEET_EPOCH = re.compile(r"([3-9]\d{4})(?:[.,]\d+)?"), date(1899, 12, 30)
_LONGEST = 40


class Dates:
    def __init__(self, table: Table, columns: Sequence[str], month_first: bool) -> None:
        self._table, self._columns, self._month_first = table, columns, month_first

    def day(self, place: str, value: object) -> str | None:
        """As in "2031-01-31"; None for an empty cell. Raises ValueError if it is no date."""
        if not (written := cells.text(value)[:_LONGEST]):
            return None
        if iso := _ISO_DAY.match(written):
            return date.fromisoformat(iso[0]).isoformat()
        if serial := _SERIAL.fullmatch(written):
            return (_SPREADSHEET_EPOCH + timedelta(int(serial[1]))).isoformat()
        if not (found := _YEAR_LAST.match(written)):
            return _parsed(written, False)
        if len(self._orders_shown) == 1:
            return _parsed(written, *self._orders_shown)
        if found[2] == "." or self._month_first:
            return _parsed(written, found[2] == ".")
        readings = sorted({_parsed(written, True), _parsed(written, False)})
        # A day that has passed either way changes no price.
        if len(readings) > 1 and readings[1] >= date.today().isoformat():
            raise CopilotError(
                f"{self._table.path.name}, {place}: the date “{written}” could be {readings[0]} or {readings[1]};"
                " write it in that form."
            )
        return readings[0]

    @cached_property
    def _orders_shown(self) -> set[bool]:
        """Whether the day comes first, by each date that can be read in one way only."""
        rows = (row for _, row in self._table.rows() if isinstance(row, dict))
        dates = (_YEAR_LAST.match(str(row.get(column, ""))) for row in rows for column in self._columns)
        return {int(found[1]) > 12 for found in dates if found and max(int(found[1]), int(found[3])) > 12}


@lru_cache(maxsize=1_000)
def _parsed(written: str, day_first: bool) -> str:
    try:
        # The two defaults differ in all but the time, so a date that lacks a part comes out in two ways.
        days = {parser.parse(written, dayfirst=day_first, ignoretz=True, default=datetime(n, n, n)) for n in (1, 3)}
    except ArithmeticError as error:
        raise ValueError(written) from error
    [day] = days
    return day.date().isoformat()
