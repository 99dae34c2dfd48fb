import gzip

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from copilot import CopilotError
from copilot.base import limits
from copilot.catalog.store import import_catalog
from tests.catalog.files import jsonl, listing

GOOD = jsonl(*map(listing, range(50)))
BROKEN = {
    "is empty": b" \n\n",
    "has column names but no rows": b"Name,Price\n",
    "is a damaged or incomplete gzip file": gzip.compress(GOOD)[:-20],
    "is a damaged or incomplete Parquet file": b"PAR1 and no more",
    "line 1: not valid JSON": b'{"parent_asin": \n',
    r"has no usable products \(line 1: no id\)": jsonl(listing(1, parent_asin="")),
    r"has no usable products \(all are unpublished\)": b"Name,Published\nCap,no\n",
    "is not valid JSON": b'[\n  {"title": "Cap"},\n',
    "is JSON, but holds no list of products": b'{\n"errors": ["Not found"]}',
    "has a value that is nested too deeply": b"[" * 100_000,
    "defines XML entities": b'<!DOCTYPE rss [<!ENTITY a "b">]><rss><item><title>&a;</title></item></rss>',
    "line 2: not valid XML": b"<rss><item>\n<title>Hat & Scarf</title></item></rss>",
    "is a web page": b"<!doctype html><p>Not found",
    "is a damaged or incomplete workbook": b"PK\x03\x04\x14\x00",
    "line 3: not UTF-8 text": "Name,Price\nCap,5\nПлатье летнее с поясом,6\nРюкзак городской,7\n".encode("cp1251"),
    "line 1: not UTF-8 text": "Name,Price\nCap,5\n".encode("utf-16-le"),
    "line 2: a quotation mark is never closed": b'Name,Price\n"Cap,5\nHat,6\n',
    "line 3: a quotation mark is never closed": b'Name,Price\nBelt,4\n"Cap,5\nHat,6\n"Tie",7\n',
    "line 51: longer than the limit of 1,048,576 characters": gzip.compress(GOOD + b"x" * 3 * limits.MEGABYTE),
    "line 2: the row is longer than the limit": b'Name,Price\n"' + b"a line of text\n" * 100_000,
    "more than the limit of 2,000 columns": b"Name," * 5000 + b"\nCap\n",
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_gets_one_sentence_and_stores_nothing(save, home, cause):
    with pytest.raises(CopilotError, match=rf"^shop\.csv.*{cause}.*\.$"):
        import_catalog(save(BROKEN[cause]))
    assert [path.name for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"] == []


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(CopilotError, match=r"There is no file at .*gone\.csv"):
        import_catalog(tmp_path / "gone.csv")
    with pytest.raises(CopilotError, match="is not a file"):
        import_catalog(tmp_path)


def as_parquet(rows):
    sink = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_pylist(rows), sink)
    return sink.getvalue().to_pybytes()


@pytest.mark.parametrize(
    "content",
    [GOOD, b"Name,Price\n" + b"Cap,5\n" * 50, as_parquet([{"name": "Cap"}] * 50)],
    ids=["JSONL", "CSV", "Parquet"],
)
def test_the_limit_on_rows(save, home, monkeypatch, content):
    monkeypatch.setattr(limits, "CATALOG_ROWS", 49)
    with pytest.raises(CopilotError, match="more than the limit of 49 rows"):
        import_catalog(save(content))
    monkeypatch.setattr(limits, "CATALOG_ROWS", 50)
    assert import_catalog(save(content)).size == 50


@pytest.mark.parametrize(
    "content", [gzip.compress(GOOD * 200), as_parquet([{"name": "Cap " * 1000}] * 1000)], ids=["gzip", "Parquet"]
)
def test_the_limit_on_unpacked_size(save, home, monkeypatch, content):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(CopilotError, match="more than the limit of 1 MB, unpacked"):
        import_catalog(save(content))


def test_the_limit_on_lines_counts_blank_ones(save, home, monkeypatch):
    monkeypatch.setattr(limits, "FILE_LINES", 1000)
    with pytest.raises(CopilotError, match="more than the limit of 1,000 lines"):
        import_catalog(save(GOOD + b"\n" * 2000))
