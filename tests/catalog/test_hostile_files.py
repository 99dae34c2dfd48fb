"""Small files that once took minutes, or all the memory."""

import gzip
import io
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from copilot import Copilot, CopilotError
from tests.catalog.files import read, table
from tests.catalog.test_tables import CELLS, workbook


def test_a_sizes_cell_of_digits(save, home):
    assert Copilot.open(save(table({"Name": "Cap", "Sizes": "1" * 200_000}))).catalog.size == 1


def test_unclosed_tags(save):
    [cap], _ = read(save(table({"Name": "Cap", "Description": "<p>Warm.</p>" + "<a " * 100_000})))
    assert cap.description == ("Warm.",)


def test_deep_tags_lose_only_their_row(save):
    deep = {"Name": "Hat", "Description": "<div>" * 90_000 + "</p>" * 90_000}
    products, report = read(save(table({"Name": "Cap"}, deep)))
    assert (len(products), report.problems) == (1, ["line 3: HTML that is nested more than 512 deep"])


@pytest.mark.parametrize("shape", ["column", "list", "struct"])
@pytest.mark.parametrize("typed", [True, False])
def test_parquet_that_repeats_one_long_text(tmp_path, shape, typed):
    texts = pa.DictionaryArray.from_arrays(pa.array([0] * 20_000, pa.int32()), ["a" * 900_000])
    column = {
        "column": texts,
        "list": pa.ListArray.from_arrays([0, len(texts)], texts),
        "struct": pa.StructArray.from_arrays([texts], ["text"]),
    }[shape]
    pq.write_table(pa.table({"title": column}), tmp_path / "shop.parquet", compression="zstd", store_schema=typed)
    with pytest.raises(CopilotError, match="than the limit of"):
        read(tmp_path / "shop.parquet")


@pytest.mark.parametrize("filler", [b",", b" "])
def test_gzip_of_long_empty_lines(save, filler):
    content = gzip.compress(b"Name,Price\nCap,5\n") + gzip.compress(filler * 500_000 + b"\n") * 380
    with pytest.raises(CopilotError, match="unpacks to more than the limit of 200 times its size"):
        read(save(content))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"</sheetData>", b"<row>" + b"<c/>" * 1_000_000 + b"</row></sheetData>", "limit of 2,000 columns"),
        (b"</sheetData>", b'<row><c r="XFD9"/></row>' * 5_000 + b"</sheetData>", "200 times its size"),
        (b"</sheetData>", b" " * 40_000_000 + b"</sheetData>", "200 times its size"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY a "b">]><worksheet', "damaged"),
    ],
    ids=["one endless row", "far cells", "padding", "entities"],
)
def test_a_small_workbook_that_holds_too_much(save, old, new, cause):
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(CELLS))) as sound,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in sound.namelist():
            copy.writestr(name, sound.read(name).replace(old, new))
    with pytest.raises(CopilotError, match=cause):
        read(save(content.getvalue()))
