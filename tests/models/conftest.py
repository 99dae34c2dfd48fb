import os
import shutil

import pytest

from copilot import CopilotError, Product
from copilot.catalog.parquet import write_products
from copilot.catalog.store import import_catalog
from copilot.models.encoder_files import download_model, has_libraries

TITLES = {
    "shell": "Waterproof Hooded Shell",
    "ring": "Gold Solitaire Diamond Ring",
    "clogs": "Cushioned Nursing Clogs",
    "bikini": "Striped Halter Bikini",
    "tie": "Silk Paisley Necktie",
    "mittens": "Insulated Snow Mittens",
    "wallet": "Leather Bifold Wallet",
    "pajamas": "Flannel Pajama Set",
}


@pytest.fixture(scope="session")
def model_folder(tmp_path_factory):
    """The real model, fetched once, and kept out of the home that the other tests share."""
    home = tmp_path_factory.mktemp("model-home")
    try:
        if not has_libraries():
            raise CopilotError("The libraries in requirements-semantic.txt are not installed.")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("COPILOT_HOME", str(home))
            download_model()
    except CopilotError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return home / "models"


@pytest.fixture
def home(model_folder, tmp_path, monkeypatch):
    shutil.copytree(model_folder, tmp_path / "home" / "models")
    monkeypatch.setenv("COPILOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def catalog(home, tmp_path):
    write_products(tmp_path / "shop.parquet", [Product(name, title, price=20.0) for name, title in TITLES.items()])
    return import_catalog(tmp_path / "shop.parquet")
