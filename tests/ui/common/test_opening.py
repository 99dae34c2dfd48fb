import json

from copilot.base.limits import OPEN_CATALOGS
from copilot.catalog.store import import_catalog
from copilot.ui.common import opening


def test_visitors_share_a_bounded_number_of_open_catalogs(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "_open", {})
    default = opening._opening(None)
    assert default.wait(120)
    for number in range(OPEN_CATALOGS + 1):
        (path := tmp_path / f"{number}.jsonl").write_text(json.dumps({"parent_asin": "a", "title": f"Hat {number}"}))
        fingerprint = import_catalog(path).fingerprint
        assert opening._opening(fingerprint) is opening._opening(fingerprint)
        assert opening._opening(fingerprint).wait(120)
    assert len(opening._open) == OPEN_CATALOGS
    assert opening._opening(None) is opening._opening(default.result.catalog.fingerprint) is default
