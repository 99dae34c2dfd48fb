from copilot import Copilot
from copilot.engine.browsing import rows_found, table_of

SHOP = "SKU,Name,Description,Price,Stock\nA-100,Hat,Goes with wool coats,¥500,1\nB-200,Wool Coat,,¥5000,0\n"


def test_an_owner_finds_products_by_words_or_sku_whether_sold_out_or_not(save):
    index = Copilot.open(save(SHOP)).index
    found = {query: rows_found(index, query).tolist() for query in ("", "WOOL coats", "a-100", "wool boots")}
    assert found == {"": [0, 1], "WOOL coats": [1, 0], "a-100": [0], "wool boots": []}
    assert [row["Price"] for row in table_of(index, rows_found(index, ""))] == ["¥500", "sold out"]
