import csv
import io

import pytest

from copilot.base.spreadsheet import to_csv


def read(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "  =1", "\t1", "\r=1", "\n=1", "＝1"])
def test_no_cell_or_heading_becomes_a_formula(text):
    assert read(to_csv([{text: text}])) == [[f"'{text}"], [f"'{text}"]]


def test_other_text_and_numbers_are_unchanged():
    rows = [{"title": 'Café "Noir", 2;=3\nsizes', "change": -0.5}, {"title": None, "count": 3}]
    assert read(to_csv(rows)) == [["title", "change", "count"], ['Café "Noir", 2;=3\nsizes', "-0.5", ""], ["", "", "3"]]
