import re
import shlex

import pytest
from typer.testing import CliRunner

from copilot import Copilot, CopilotError
from copilot.cli.catalog import app

pytestmark = pytest.mark.usefixtures("home")


def run(*arguments):
    output = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout
    return [re.sub(r"\s+", " ", line).strip() for line in output.splitlines()]


def test_show_gives_size_kinds_prices_fields_and_bad_rows(save):
    path = save(
        "Name,Price,Brand\nRed Dress,15,Ash\nBlue Dress,30,ASH\nWool Scarf,60,\nSilk Scarf,,\n,5,\nMaxi Dress,,\n"
    )
    expected = {"Products 5", "Kinds 2", "Brands 1", "Dresses 3", "Scarves 2", "Prices $15 to $60, median $30"}
    expected |= {"Under $20 1", "$20 to $50 1", "$50 or more 1", "Price 60%", "Brand 40%", "Picture 0%"}
    assert expected | {"Bad rows left out: 1.", "line 6: nothing under “Name”"} <= set(run("show", "--catalog", path))


def test_a_catalog_with_no_prices_and_no_known_kinds_is_shown(save):
    assert {"Products 1", "Kinds 0", "Price 0%"} <= set(run("show", "--catalog", save("Name\nWidget\n")))


def test_preview_shows_the_match_and_stores_nothing(save, home):
    lines = run("preview", save("Ware,Price\nCap,5\n"), "--column", "title=Ware")
    assert {"title Ware", "price Price", "brand (none)", "Title Cap", "Price $5"} <= set(lines)
    assert not list(home.glob("*"))


def test_import_names_a_file_that_remembers_the_corrected_columns(save):
    suggested = shlex.split(run("import", save("Ware,Price\nWool Cap,5\n"), "--column", "title=Ware")[-1])[-1]
    assert Copilot.open(suggested).chat().say("a wool cap").products[0].title == "Wool Cap"


def test_a_malformed_correction_is_explained(save):
    with pytest.raises(CopilotError, match="FIELD=COLUMN"):
        run("import", save("Name\nCap\n"), "--column", "title")


def test_download_says_how_to_evaluate(release):
    lines = run("download")
    assert "Products 12" in lines
    assert re.search(r"evaluate --catalog .*products\.parquet.* --sessions .*public_set\.jsonl", lines[-1])
