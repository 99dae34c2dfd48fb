import gzip

import pytest

from copilot import CopilotError
from copilot.base import limits
from copilot.engine.official import download_official, downloaded


def test_it_is_downloaded_checked_and_indexed_once(release, home):
    assert (downloaded(), release.requests) == (None, [])
    shares = []
    official = download_official(lambda step, done: shares.append(done))
    assert (official.catalog.name, official.catalog.size) == ("Official challenge catalog", 12)
    assert official.sessions.read_bytes() == release.files["public_set.jsonl"]
    assert list(home.glob(f"indexes/{official.catalog.fingerprint}-*"))
    assert shares == sorted(shares) and shares[-1] == 1
    assert downloaded() == download_official() == official
    assert len(release.requests) == 3


FAULTS = {
    "does not match its SHA-256": lambda release: release.files.update({"catalog.jsonl.gz": gzip.compress(b"{}")}),
    "has no checksum for catalog": lambda release: release.files.update({"SHA256SUMS": b"<html>"}),
    "not a whole file of sessions": lambda release: release.files.update({"public_set.jsonl": b"<html>"}),
    "public_set.jsonl from 127.0.0.1: the server answered 404": lambda release: release.files.pop("public_set.jsonl"),
    "the connection broke": lambda release: release.cut_short.add("catalog.jsonl.gz"),
    "larger than 1 MB": lambda release: release.files.update({"SHA256SUMS": b"\n" * (limits.MEGABYTE + 1)}),
    "catalog.jsonl.gz is empty": lambda release: release.publish(gzip.compress(b"")),
    "could not be reached": lambda release: release.stop(),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_failed_download_says_why_and_leaves_nothing(release, home, cause):
    FAULTS[cause](release)
    with pytest.raises(CopilotError, match=cause):
        download_official()
    assert downloaded() is None
    assert [path.name for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"] == []


def test_a_trickling_download_is_given_up(release, monkeypatch):
    monkeypatch.setattr("copilot.engine.official._PATIENCE_SECONDS", 1)
    release.trickling.add("catalog.jsonl.gz")
    with pytest.raises(CopilotError, match="arriving at less than 10 KB a second"):
        download_official()
    assert downloaded() is None


def test_a_download_that_was_damaged_later_is_fetched_again(release, home):
    official = download_official()
    (home / "official" / "catalog.jsonl.gz").write_bytes(b"damaged")
    assert downloaded() is None
    assert download_official() == official
