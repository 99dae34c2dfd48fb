import json

from copilot import Copilot
from copilot.base.limits import OPEN_CATALOGS
from copilot.catalog.store import import_catalog
from copilot.ui.common import opening


def hat_shop(folder, number):
    (path := folder / f"{number}.jsonl").write_text(json.dumps({"parent_asin": "a", "title": f"Hat {number}"}))
    return path


def test_visitors_share_a_bounded_number_of_open_catalogs(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "_open", {})
    monkeypatch.setenv("COPILOT_CATALOG", str(host := hat_shop(tmp_path, "host")))
    Copilot.open(host)
    default = opening._opened(None)
    for number in range(OPEN_CATALOGS + 1):
        fingerprint = Copilot.open(hat_shop(tmp_path, number)).catalog.fingerprint
        assert opening._opened(fingerprint) is opening._opened(fingerprint) is not None
    assert len(opening._open) == OPEN_CATALOGS
    assert opening._opened(None) is opening._opened(default.catalog.fingerprint) is default


def test_the_server_itself_neither_imports_nor_indexes(tmp_path, home, monkeypatch):
    monkeypatch.setattr(opening, "_open", {})
    monkeypatch.setenv("COPILOT_CATALOG", str(hat_shop(tmp_path, "host")))
    assert opening._opened(None) is None
    assert list(home.glob("catalogs/*")) == []
    assert opening._opened(import_catalog(hat_shop(tmp_path, 1)).fingerprint) is None
    assert list(home.glob("indexes/[!.]*")) == []
