import gzip
import os
import shutil
from contextlib import suppress

import psutil
import pytest

from copilot import CopilotError
from copilot.base import limits
from copilot.catalog.store import UPLOAD_MARK, import_catalog, stored_catalog
from copilot.engine.uploads import import_upload, preview_upload

pytestmark = pytest.mark.usefixtures("home")


def shop(title):
    return f"Name,Price\n{title},5\n".encode()


def leave_unused(catalog):
    os.utime(catalog.parquet.with_name(UPLOAD_MARK), (0, 0))


def test_a_files_name_cannot_name_a_folder(home, tmp_path):
    assert import_upload(str(tmp_path / "escaped.csv"), shop("Cap")).name == "escaped.csv"
    assert preview_upload("..", shop("Cap")).products[0].title == "Cap"
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    assert list((home / "uploads").iterdir()) == []


@pytest.mark.parametrize("read", [preview_upload, import_upload])
@pytest.mark.parametrize(
    "content",
    [
        b'Name,Price\nBelt,4\n"Cap,5\n',
        b"Name,Price\nHat,1.299\n" + b"Cap,5\n" * 99,
        b"{broken\n" * 99,
        b"PAR1",
        shop("Cap") * 99,
    ],
    ids=["quote", "price", "json", "parquet", "sound"],
)
def test_an_upload_is_closed_before_its_folder_is_removed(read, content, home, monkeypatch):
    still_open, remove = [], shutil.rmtree

    def watched(folder, **options):
        if "uploads" in str(folder):
            still_open.append([file.path for file in psutil.Process().open_files() if str(folder) in file.path])
        remove(folder, **options)

    monkeypatch.setattr(shutil, "rmtree", watched)
    with suppress(CopilotError):
        read("shop.csv", content)
    assert still_open == [[]]


def test_a_visitor_never_sees_the_name_or_the_bad_rows_of_anothers_file():
    first = import_upload("secret launch.csv", shop("Cap") + b",9\n")
    renamed, mended = import_upload("mine.csv", shop("Cap") + b",9\n"), import_upload("secret launch.csv", shop("Cap"))
    reopened = [stored_catalog(catalog.fingerprint) for catalog in (first, renamed, mended)]
    assert [(catalog.name, catalog.report.bad_rows) for catalog in reopened] == [
        ("secret launch.csv", 1),
        ("mine.csv", 1),
        ("secret launch.csv", 0),
    ]


def test_an_upload_shares_the_copy_of_the_same_file_or_of_the_hosts(save):
    assert import_upload("a.csv", shop("Cap")) == import_upload("a.csv", shop("Cap"))
    assert import_catalog(save(shop("Hat"))).fingerprint == import_upload("b.csv", shop("Hat")).fingerprint


def test_the_upload_limit_holds_for_the_unpacked_file(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", limits.MEGABYTE)
    with pytest.raises(CopilotError, match=r"shop\.gz holds more than the limit of 1 MB"):
        preview_upload("shop.gz", gzip.compress(shop("Cap") * 100_000))


def test_an_unused_upload_makes_room_but_the_hosts_catalogs_stay(home, save, monkeypatch):
    unused, adopted = import_upload("a.csv", shop("Cap")), import_upload("b.csv", shop("Hat"))
    leave_unused(unused)
    leave_unused(adopted)
    import_catalog(save(shop("Hat")))
    monkeypatch.setattr(limits, "KEPT_UPLOAD_BYTES", 1)
    new = import_upload("c.csv", shop("Belt"))
    assert {folder.name for folder in home.glob("catalogs/*")} == {adopted.fingerprint, new.fingerprint}
    assert list(home.glob(f"indexes/{unused.fingerprint}-*")) == []


def test_an_upload_that_somebody_has_opened_today_is_never_removed(monkeypatch):
    first = import_upload("a.csv", shop("Cap"))
    leave_unused(first)
    stored_catalog(first.fingerprint)
    monkeypatch.setattr(limits, "KEPT_UPLOAD_BYTES", 1)
    with pytest.raises(CopilotError, match="uploaded in the last day fill"):
        import_upload("b.csv", shop("Hat"))
    assert stored_catalog(first.fingerprint) == first
