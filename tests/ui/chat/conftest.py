import json

import pytest

from copilot import Copilot


@pytest.fixture
def teapot_shop(tmp_path):
    rows = [
        {"parent_asin": f"{name}{n}", "title": f"Plain {name} No. {n}", "price": 10 + n, "categories": [f"{name}s"]}
        for name, count in (("Teapot", 9), ("Belt", 6))
        for n in range(count)
    ]
    (path := tmp_path / "shop.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return Copilot.open(path)
