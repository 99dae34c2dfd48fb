import json

from copilot.base.limits import OPEN_CATALOGS
from copilot.catalog.store import import_catalog
from copilot.ui.common import visit


def test_visitors_share_a_bounded_number_of_open_catalogs(tmp_path, monkeypatch):
    monkeypatch.setattr(visit, "_open", {})
    default = visit._opening(None)
    assert default.wait(120)
    for number in range(OPEN_CATALOGS + 1):
        (path := tmp_path / f"{number}.jsonl").write_text(json.dumps({"parent_asin": "a", "title": f"Hat {number}"}))
        fingerprint = import_catalog(path).fingerprint
        assert visit._opening(fingerprint) is visit._opening(fingerprint)
        assert visit._opening(fingerprint).wait(120)
    assert len(visit._open) == OPEN_CATALOGS
    assert visit._opening(None) is visit._opening(default.result.catalog.fingerprint) is default
