import json

from copilot import Copilot
from copilot.ui.chat.examples import _WRITTEN, examples_for


def test_the_demo_catalog_satisfies_every_written_example(demo):
    assert tuple(example.prompt for example in examples_for(demo)) == _WRITTEN


def test_another_shop_gets_examples_of_what_it_sells(tmp_path):
    rows = [
        {"parent_asin": f"{name}{n}", "title": f"Plain {name} No. {n}", "price": 10 + n, "categories": [f"{name}s"]}
        for name, count in (("Teapot", 9), ("Belt", 6))
        for n in range(count)
    ]
    (path := tmp_path / "shop.jsonl").write_text("\n".join(map(json.dumps, rows)))
    examples = examples_for(Copilot.open(path))
    assert [example.prompt for example in examples] == ["Teapots under $15", "Show me belts"]
    assert [example.card.product.title.split()[1] for example in examples] == ["Teapot", "Belt"]
