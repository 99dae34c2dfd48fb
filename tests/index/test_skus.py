import pytest

from copilot import Copilot

SHOP = """Handle,Title,Option1 Name,Option1 Value,Variant SKU
t-shirt,Harbour T-Shirt,Size,S,LM-4471-S
t-shirt,,,M,LM-4471-M
coat,Wool Coat,Size,S,LM-4472
scarf,Scarf,Size,S,LM-4472-X
cap,Cap,Size,S,'200417
belt,Belt,Size,S,BELT-TAN
"""


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    (path := tmp_path_factory.mktemp("skus") / "shop.csv").write_text(SHOP)
    return Copilot.open(path).index


@pytest.mark.parametrize(
    ("texts", "ids"),
    [
        (["LM-4471-M", "lm4471m", "LM 4471"], ["t-shirt"]),
        (["lm-4472"], ["coat"]),
        (["LM-447"], ["t-shirt", "coat", "scarf"]),
        (["200417", "20041"], ["cap"]),
        (["belt-tan"], ["belt"]),
        (["2004", "LM", "t-shirt", "scarf", "LM-4471-M-and-much-more", "", "é"], []),
    ],
)
def test_a_sku_or_its_start_finds_its_product_and_plain_words_do_not(index, texts, ids):
    for text in texts:
        assert [index.ids[row] for row in index.rows_with_sku(text)] == ids
