import subprocess
import sys

from benchmarks.catalogs import resized, with_twice_the_text, write_jsonl
from benchmarks.reference import Reference
from copilot import Product
from tests.cli.running import ROOT


def test_the_reference_searches_all_the_words_so_far(tmp_path):
    titles = ("Red hat", "Blue boots", "Red boots", "Green scarf", "Grey socks")
    write_jsonl(tmp_path / "shop.jsonl", [Product(title, title) for title in titles])
    say = Reference(tmp_path / "shop.jsonl").chat()
    assert say("?") == []
    assert say("boots") == ["Blue boots", "Red boots"]
    assert say("in red")[0] == "Red boots"


def test_derived_catalogs_have_the_size_and_text_asked_for(demo):
    products = list(demo.index.products())[:300]
    assert len({product.id for product in resized(products, 700)}) == 700

    def letters(catalog):
        texts = (
            (p.title, *p.features, *p.description, *p.categories, *p.details, *p.details.values()) for p in catalog
        )
        return sum(len(text) for listing in texts for text in listing)

    assert 1.9 < letters(with_twice_the_text(products)) / letters(products) < 2.2


def test_it_reports_every_measure():
    command = [sys.executable, "-m", "benchmarks", "--products=200", "--count=4", "--starts=1", "--twice-the-text"]
    report = subprocess.check_output(command, cwd=ROOT, text=True)
    assert report.startswith("200 products")
    for measure in ("First index", "Warm start", "agent policy", "chat policy", "top ten in 4 of 4", "Peak memory"):
        assert measure in report
