"""Small invented catalogs, as files."""

import csv
import io
import json

from copilot.catalog.choices import Choices
from copilot.catalog.reading import Reading


def listing(number, **changes):
    return {
        "parent_asin": f"T{number}",
        "title": f"Alderwick Wool Scarf {number}",
        "features": ["100% Wool", "Imported"],
        "description": [],
        "price": 19.99,
        "categories": ["Clothing, Shoes & Jewelry", "Women", "Scarves"],
        "details": {"Department": "womens"},
        "average_rating": 4.5,
        "rating_number": 12,
        "store": "Alderwick",
    } | changes


def jsonl(*rows):
    return "".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows).encode()


def table(*rows, delimiter=","):
    """CSV text from dictionaries, with the columns of them all."""
    text = io.StringIO()
    columns = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.DictWriter(text, columns, delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def read(path, **choices):
    reading = Reading(path, Choices(**choices))
    products, report = list(reading.products()), reading.report
    assert report.rows == report.used_rows + report.bad_rows + sum(count for count, _ in report.left_out.values())
    return products, report
