import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from copilot import Copilot, CopilotError
from copilot.catalog.choices import Choices
from copilot.catalog.parquet import write_products
from copilot.catalog.store import import_catalog, stored_catalog
from copilot.engine.core import DEMO_CATALOG
from copilot.records.product import Product, Variant
from tests.catalog.files import jsonl, listing

pytestmark = pytest.mark.usefixtures("home")

GOOD = jsonl(*map(listing, range(3)))
IMPORT = "import sys; from copilot.catalog.store import import_catalog as load\n"


def python(code, *arguments):
    command = [sys.executable, "-c", IMPORT + code, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2])


def test_the_fingerprint_follows_the_products_not_the_file(save):
    first = import_catalog(save(GOOD))
    with_bad_row = import_catalog(save(gzip.compress(GOOD + b"oops\n"), "other.gz"))
    assert first.fingerprint == with_bad_row.fingerprint == import_catalog(first.parquet).fingerprint
    assert (first.report.bad_rows, with_bad_row.report.bad_rows) == (0, 1)
    assert import_catalog(save(GOOD.replace(b"19.99", b"18.99"))).fingerprint != first.fingerprint
    assert stored_catalog(first.fingerprint) == first


def test_a_catalog_is_named_after_the_file_that_was_opened(save):
    first, copy = import_catalog(save(GOOD, "spring.jsonl")), import_catalog(save(GOOD, "summer.jsonl"))
    assert (first.name, copy.name, import_catalog(first.parquet).name) == ("spring.jsonl", "summer.jsonl", first.name)


def opened(path, **options):
    product = next(import_catalog(path, **options).products())
    return product.title, product.currency


def test_corrections_are_remembered_for_the_file_and_for_later_exports(save):
    path = save("Name,Brand\nWare,Label\nCap,Hat\n")
    assert opened(path) == ("Ware", "USD")
    assert opened(path, choices=Choices({"title": "Label"}, header=2, currency="EUR")) == opened(path) == ("Hat", "EUR")
    assert opened(save("Summer,Name\n\nLABEL,Ware\nBelt,Tie\n", "later.csv")) == ("Belt", "EUR")
    assert opened(path, choices=Choices(afresh=True)) == opened(path) == ("Ware", "USD")


def test_a_remembered_currency_never_overrules_the_files_own(save):
    assert opened(save("Name,Price\nCap,5\n"), choices=Choices(currency="CAD")) == ("Cap", "CAD")
    assert [opened(save(f"Name,Price\nCap,{price}\n"))[1] for price in ("$5", "£5")] == ["CAD", "GBP"]


def test_a_visitors_corrections_are_theirs_alone(save):
    path = save("Name,Label\nCap,Hat\n")
    opened(path, choices=Choices({"title": "Label"}), uploaded=True, owner="one")
    assert [opened(path, uploaded=True, owner=owner)[0] for owner in ("one", "other", None)] == ["Hat", "Cap", "Cap"]
    assert opened(path)[0] == "Cap"


def test_a_warm_import_keeps_the_report_and_loads_no_reader(save):
    path = save(GOOD + jsonl(listing(9, price="ask"), "oops"))
    cold = import_catalog(path)
    assert import_catalog(path) == cold
    warm = python("print(load(sys.argv[1]).report.bad_rows, {'pyarrow', 'lxml'} & set(sys.modules))", path)
    assert warm.communicate()[0] == "1 set()\n"


def test_two_processes_import_the_same_file(save):
    path = save(jsonl(*map(listing, range(3000))))
    both = [python("print(len(list(load(sys.argv[1]).products())))", path) for _ in range(2)]
    assert [process.communicate()[0] for process in both] == ["3000\n", "3000\n"]


def test_a_killed_import_leaves_nothing_that_is_trusted(save, home):
    path = save(jsonl(*map(listing, range(7000))))
    killed = python("import os; load(sys.argv[1], progress=lambda step, done: done > 0.8 and os._exit(9))", path)
    killed.communicate()
    assert killed.returncode == 9
    assert list(home.glob("catalogs/*")) == []
    assert len(list(import_catalog(path).products())) == 7000
    assert list(home.glob("imports/*.parquet")) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_write_that_fails_as_on_a_full_disk_loses_nothing(save, home):
    earlier = import_catalog(save(GOOD, "earlier.jsonl"))
    code = """import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
try: load(sys.argv[1])
except Exception as error: print(type(error).__name__, error)"""
    path = save(jsonl(*map(listing, range(500))))
    assert python(code, path).communicate()[0].startswith("StorageError Could not store shop.csv: File too large")
    assert [folder.name for folder in home.glob("catalogs/*")] == [earlier.fingerprint]
    assert import_catalog(path).size == 500


@pytest.mark.parametrize("damaged", ["catalogs/*/products.parquet", "catalogs/*/catalog.json", "imports/*.json"])
def test_a_damaged_copy_is_rebuilt_from_the_file(save, home, damaged):
    products = list(import_catalog(save(GOOD)).products())
    [path] = home.glob(damaged)
    path.write_bytes(path.read_bytes()[:-9])
    assert list(import_catalog(save(GOOD)).products()) == products


def test_a_damaged_or_unknown_catalog_is_named(save):
    catalog = import_catalog(save(GOOD))
    catalog.parquet.write_bytes(b"")
    with pytest.raises(CopilotError, match=f"{catalog.fingerprint} is damaged"):
        stored_catalog(catalog.fingerprint)
    for unknown in ("0" * 16, "../imports", "\0"):
        with pytest.raises(CopilotError, match="not stored here"):
            stored_catalog(unknown)


def test_a_newer_format_is_named_and_never_overwritten(save):
    about = import_catalog(save(GOOD)).parquet.with_name("catalog.json")
    about.write_text(json.dumps({"version": 3}))
    with pytest.raises(CopilotError, match="stored by a newer version"):
        import_catalog(save(GOOD))
    assert json.loads(about.read_text()) == {"version": 3}


def test_the_sample_of_format_1_opens_whole(home):
    [sample] = Path(__file__).with_name("stored_v1").iterdir()
    shutil.copytree(sample, home / "catalogs" / sample.name)
    catalog = stored_catalog(sample.name)
    assert (catalog.name, catalog.size, catalog.invented) == ("sample.jsonl", 2, False)
    assert catalog.report.summary() == (
        "Products read: 2. Prices that could not be read, left blank: 1 (first at line 2). "
        "Bad rows left out: 1 (line 3: not a JSON object)."
    )
    assert list(catalog.products()) == [
        Product("A", "Cap", ("Wool",), ("Warm.",), 9.5, "9.5", ("Hats",), {"Color": "Red"}, 4.5, 3, "Alderwick"),
        Product("B", price_text="ask", image_url="https://shop.test/b.jpg", url="https://shop.test/b"),
    ]
    assert import_catalog(catalog.parquet).fingerprint == sample.name


def test_fingerprints_are_those_that_format_1_gave(save, demo):
    content = jsonl(listing(1, title="Café Scarf"), listing(2, price="ask"), "oops")
    uploads = [import_catalog(save(content, name), uploaded=True) for name in ("spring.jsonl", "été.jsonl")]
    assert [upload.fingerprint for upload in uploads] == ["8f8bdf52557507ee", "e5e0bfe8faa60f64"]
    assert demo.catalog.fingerprint == "c2d4d53c8a1e6774"


def test_variants_and_currency_are_stored_indexed_and_fingerprinted(tmp_path):
    red = Variant("A-1", {"Color": "Red"}, 9.5, True, "https://shop.test/a.jpg", 5.0, "2001-01-01", "2001-01-31")
    forms = [{}, {"currency": "EUR"}, {"variants": (red, Variant("A-2", in_stock=False))}]
    fingerprints = set()
    for form in forms:
        cap = Product("A", "Cap", price=9.5, price_text="9.5", **form)
        write_products(tmp_path / "shop.parquet", [cap])
        copilot = Copilot.open(tmp_path / "shop.parquet")
        assert [*copilot.catalog.products(), *copilot.index.products()] == [cap, cap]
        fingerprints.add(copilot.catalog.fingerprint)
    assert len(fingerprints) == len(forms)


def test_the_demo_and_the_hosts_file_are_imported_in_the_middle_of_a_visitors_import(tmp_path, monkeypatch):
    monkeypatch.setenv("COPILOT_HOME", str(tmp_path))
    for name in ("visitor", "host"):
        (tmp_path / f"{name}.csv").write_text(f"Name,Price\nCap of the {name},5\n")
    meanwhile = []

    def import_others(step, done):
        if not meanwhile:
            meanwhile.extend(map(import_catalog, [tmp_path / "host.csv", DEMO_CATALOG]))

    upload = import_catalog(tmp_path / "visitor.csv", progress=import_others, uploaded=True)
    host, demo = meanwhile
    assert [next(one.products()).title for one in (upload, host)] == ["Cap of the visitor", "Cap of the host"]
    assert demo.invented
