"""A shop's export from upload to card, and the owner's look through it."""

import shutil

from playwright.sync_api import expect

from tests.browser.serving import send
from tests.browser.test_catalog import SHOP, button, choose, in_use, metric, upload, use_upload
from tests.models.conftest import model_folder  # noqa: F401

EXPORT = """Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value,SKU,Variant Price,Inventory quantity
tee,Meadow Tee,Color,Red,Size,S,ME-101,18,1
tee,,,Red,,XL,ME-102,27,1
tee,,,Green,,S,ME-103,18,0
""" + "".join(f"cap-{number},Cap {number},,,,,CA-2{number:02},9,1\n" for number in range(12))


def test_a_chosen_currency_and_the_matched_variant_reach_the_card(server, page):
    page.goto(f"{server.url}/catalog")
    upload(page, "export.csv", EXPORT)
    expect(page.get_by_text("The file names no currency")).to_be_visible()
    choose(page, "The catalog's currency", "EUR: Euro")
    expect(page.get_by_text("The file names no currency")).to_have_count(0)
    button(page, "Use this catalog").click()
    expect(metric(page, "Median price")).to_have_text("€9")

    expect(page.get_by_text("1 to 10 of 13")).to_be_visible()
    button(page, "Next page").click()
    expect(page.get_by_text("11 to 13 of 13")).to_be_visible()
    page.get_by_placeholder("Words or a SKU").fill("me-102")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 to 1 of 1")).to_be_visible()
    expect(page.get_by_test_id("stDataFrame")).to_contain_text("from €18")

    page.get_by_role("link", name="Shop in it").click()
    send(page, "a tee")
    card = page.locator(".card").first
    expect(card.locator(".price")).to_have_text("from €18")
    send(page, "in size XL")
    expect(card.locator(".price")).to_have_text("€27")
    expect(card.locator(".variant")).to_have_text("Red · XL")
    card.locator(".title").click()
    expect(page.locator(".variants li")).to_have_text(["Red · S €18", "Red · XL €27", "Green · S sold out"])


def test_deleting_a_catalog_takes_it_from_nobody_else(start_server, new_page):
    server, owner, guest = start_server(COPILOT_HOSTED=1), new_page(), new_page()
    owner.goto(f"{server.url}/catalog")
    use_upload(owner, "export.csv", EXPORT)
    link = owner.url
    guest.goto(link)
    for visitor, left in ((guest, 1), (owner, 0)):
        expect(in_use(visitor)).to_have_text("export.csv")
        button(visitor, "Delete").click()
        button(visitor, "Delete it").click()
        expect(in_use(visitor)).to_have_text("Demo catalog")
        expect(visitor.get_by_text("Your catalogs")).to_have_count(0)
        assert len(list(server.home.glob("catalogs/*/uploaded"))) == left
    assert not list(server.home.glob("embeddings/*"))
    guest.goto(link)
    expect(guest.get_by_text("That catalog is not stored here")).to_be_visible()


def test_a_local_import_is_embedded_by_itself(start_server, page, save, tmp_path, model_folder):  # noqa: F811
    shutil.copytree(model_folder, tmp_path / "home" / "models")
    page.goto(f"{start_server(COPILOT_CATALOG=save(SHOP)).url}/catalog")
    use_upload(page, "hats.csv", "Name,Price\nStraw Boater,31\n")
    expect(page.locator(".stMarkdownBadge", has_text="On")).to_be_visible()
    assert len(list(tmp_path.glob("home/embeddings/*/vectors.npy"))) == 1
