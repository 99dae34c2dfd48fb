import pytest

from copilot.records.patch import Want
from tests.boutique import open_shop

_LISTINGS = """
mug-1 | Speckled Mug, 12 oz | Kitchen | 9 | Kiln | Sits well beside a teapot
mug-2 | Tall Mug with Lid | Kitchen | 9 | Kiln | Plain
mug-3 | Enamel Mugs - Set of 2 | Kitchen | 9 | Kiln | Plain
pot-1 | Round Teapot | Kitchen | 9 | Kiln | Fills four mugs to the brim, with some to spare
pot-2 | Iron Teapot for Two | Kitchen | 9 | Kiln | Plain
rack | Oak Wine Rack | Kitchen | 9 | Kiln | Plain
pegs | Oak Hat Rack | Kitchen | 9 | Kiln | Plain
bag | Laptop Backpack | Kitchen | 9 | Kiln | Plain
coat | Wool Coat with Coat Hanger | Kitchen | 9 | Kiln | Plain
bike | The Meridian | Road Bikes | 900 | Kiln | Plain
"""


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return open_shop(tmp_path_factory.mktemp("own"), _LISTINGS).index


def test_kinds_come_from_categories_or_else_from_titles(index):
    assert index.own_kinds.counts == {"mugs": 3, "teapots": 2, "racks": 2, "road bikes": 1}
    assert [index.own_kinds.named(text) for text in ("mug", "road bike", "lid")] == ["mugs", "road bikes", None]


def test_a_product_that_only_speaks_of_a_kind_is_not_of_it(index):
    matches = index.facets.matches(Want("kind", "mugs"))
    assert [name for name, match in zip(index.ids, matches, strict=True) if match] == ["mug-1", "mug-2", "mug-3"]


def test_it_sells_what_a_title_is_about(index):
    asked = ("wine racks", "hat rack", "teapot", "laptop", "coat hanger", "sofa")
    assert [text for text in asked if index.own_kinds.sells(text)] == ["wine racks", "hat rack", "teapot"]
