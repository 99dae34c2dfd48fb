import shutil

import pytest

from copilot import Copilot
from tests.evaluation.shop import LISTINGS, write_lines


@pytest.fixture(scope="package")
def shop_file(tmp_path_factory):
    return write_lines(tmp_path_factory.mktemp("shop") / "shop.jsonl", LISTINGS)


@pytest.fixture
def runs_folder(shop_file, monkeypatch):
    """Empty for each test, in a home that keeps the shop's index."""
    home = shop_file.with_name("home")
    monkeypatch.setenv("COPILOT_HOME", str(home))
    shutil.rmtree(home / "runs", ignore_errors=True)
    (home / "runs").mkdir(parents=True)
    return home / "runs"


@pytest.fixture
def shop(shop_file, runs_folder):
    return Copilot.open(shop_file)
