"""The Catalog page, and the offer of the official catalog on the chat page."""

import gzip
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser.serving import PATIENCE_SECONDS, send
from tests.catalog.files import jsonl, listing
from tests.engine.release import Release

SHOP = "Name,Price\nHarbour Wool Scarf,25\nHarbour Rain Boots,80\n"


def button(page, name):
    return page.get_by_role("button", name=name)


def in_use(page):
    return page.locator("p", has_text="In use:").locator("strong")


def metric(page, label):
    labelled = page.get_by_test_id("stMetric").filter(has=page.get_by_text(label, exact=True))
    return labelled.get_by_test_id("stMetricValue")


def go_to(page, label):
    page.locator(".st-key-navigation").get_by_role("link", name=label).click()


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content.encode()})


def use_upload(page, name, content):
    upload(page, name, content)
    button(page, "Use this catalog").click()
    expect(page.get_by_text(f"Now using {name}")).to_be_visible()


def choose(page, field, column):
    box = page.get_by_role("combobox", name=field).first
    # Scrolling closes the list, and the charts above move the page as they load.
    expect(page.locator(".vega-embed .marks")).to_have_count(3)
    box.hover()
    box.click()
    box.fill(column)
    page.get_by_role("option", name=column, exact=True).click()


def uploaded_bytes_in_memory(server):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", "/_stcore/metrics")
    lines = connection.getresponse().read().decode().splitlines()
    connection.close()
    return sum(int(line.split()[-1]) for line in lines if "UploadedFileManager" in line)


def eventually(page, holds):
    """Streamlit refreshes its memory figures only now and then."""
    return any(page.wait_for_timeout(1000) or holds() for _ in range(PATIENCE_SECONDS))


@pytest.fixture
def release():
    serving = Release()
    yield serving
    serving.stop()


def test_a_visitor_corrects_the_columns_and_shops_in_their_upload(server, page):
    page.goto(f"{server.url}/catalog")
    upload(
        page, "range.csv", "Spring range\nWare;Price;Kosten\n<b>Wool</b> *Scarf*;1;19,50\nRain Boots;1;80,50\n;1;5\n"
    )
    expect(page.get_by_text("no column that looks like the title")).to_be_visible()
    expect(button(page, "Use this catalog")).to_have_count(0)

    choose(page, "Title", "Ware")
    preview = page.get_by_test_id("stDataFrame").first
    preview.scroll_into_view_if_needed()
    expect(preview).to_contain_text("Rain Boots")
    choose(page, "Price", "Kosten")
    expect(preview).to_contain_text("$80.50")
    button(page, "Use this catalog").click()
    expect(in_use(page)).to_have_text("range.csv")
    expect(metric(page, "Products")).to_have_text("2")
    expect(metric(page, "Median price")).to_have_text("$50")
    expect(page.get_by_role("listitem")).to_have_text("line 5: nothing under “Ware”")

    page.get_by_role("link", name="Shop in it").click()
    send(page, "a wool scarf")
    expect(page.locator(".card").first).to_contain_text("<b>Wool</b> *Scarf*")
    expect(page.locator(".card").first).to_contain_text("$19.50")


def test_a_broken_upload_names_the_cause_and_changes_nothing(server, page):
    page.goto(f"{server.url}/catalog")
    upload(page, "broken.csv", 'Name,Price\nBelt,4\n"Cap,5\nHat,6\n')
    expect(page.get_by_text("broken.csv, line 3: a quotation mark is never closed.")).to_be_visible()
    expect(button(page, "Use this catalog")).to_have_count(0)

    # This fault lies beyond the preview, so only the import meets it.
    upload(page, "late.csv", "Name,Price\n" + "Cap,5\n" * 9 + "Hat,1.299\n")
    button(page, "Use this catalog").click()
    expect(page.get_by_text("late.csv, line 11: the price “1.299” could be 1299")).to_be_visible()
    expect(in_use(page)).to_have_text("Demo catalog")


def test_a_mended_file_gets_its_own_report(server, page):
    page.goto(f"{server.url}/catalog")
    use_upload(page, "draft.csv", "Name,Price\nFelt Hat,30\n,5\n")
    expect(page.get_by_text("Products read: 1. Rows in the file: 2, of which 1 used and 1 left out.")).to_be_visible()
    use_upload(page, "mended.csv", "Name,Price\nFelt Hat,30\n")
    expect(in_use(page)).to_have_text("mended.csv")
    expect(page.get_by_text("Bad rows left out")).to_have_count(0)


def test_an_imported_file_leaves_the_servers_memory(server, page):
    content = "Name,Price\nPadded Vest,40\n" + "\n" * 100_000
    page.goto(f"{server.url}/catalog")
    upload(page, "padded.csv", content)
    assert eventually(page, lambda: uploaded_bytes_in_memory(server) >= len(content))
    button(page, "Use this catalog").click()
    assert eventually(page, lambda: uploaded_bytes_in_memory(server) < len(content))


def test_one_visitors_upload_leaves_anothers_catalog_alone(server, new_page, demo):
    owner, other = new_page(), new_page()
    other.goto(server.url)
    send(other, "rain boots")
    owner.goto(f"{server.url}/catalog")
    use_upload(owner, "harbour.csv", SHOP)

    send(other, "a wool scarf")
    expect(other.locator(".card").first).to_contain_text("invented")
    go_to(other, "Catalog")
    expect(in_use(other)).to_have_text("Demo catalog")
    other.reload()
    expect(metric(other, "Products")).to_have_text(f"{demo.catalog.size:,}")

    owner.reload()
    expect(in_use(owner)).to_have_text("harbour.csv")
    button(owner, "Use the demo catalog").click()
    expect(in_use(owner)).to_have_text("Demo catalog")


def test_the_address_cannot_name_a_file_on_the_server(server, page, tmp_path):
    (tmp_path / "private.csv").write_text(SHOP)
    page.goto(f"{server.url}/catalog?catalog={tmp_path / 'private.csv'}")
    expect(page.get_by_text("That catalog is not stored here")).to_be_visible()


def test_a_hosted_server_offers_its_own_catalog_and_no_downloads(start_server, page, tmp_path):
    (tmp_path / "host.csv").write_text(SHOP)
    server = start_server(COPILOT_HOSTED=1, COPILOT_CATALOG=tmp_path / "host.csv")
    page.goto(f"{server.url}/catalog")
    use_upload(page, "mine.csv", "Name\nFelt Hat\n")
    expect(page.get_by_text("The host of this server has not downloaded it.")).to_be_visible()
    expect(button(page, "Turn on semantic matching")).to_have_count(0)
    button(page, "Use this server's catalog").click()
    expect(in_use(page)).to_have_text("host.csv")


def test_a_corrupt_download_changes_nothing_and_a_good_one_switches(start_server, page, release, tmp_path):
    (tmp_path / "host.csv").write_text(SHOP)
    server = start_server(COPILOT_OFFICIAL_URL=release.url, COPILOT_CATALOG=tmp_path / "host.csv")
    published = release.files["catalog.jsonl.gz"]
    release.files["catalog.jsonl.gz"] = gzip.compress(jsonl(listing(1)))
    page.goto(f"{server.url}/catalog")
    expect(button(page, "Download and use it")).to_be_visible()
    assert release.requests == []

    button(page, "Download and use it").click()
    expect(page.get_by_text("does not match its SHA-256 checksum, so nothing was kept")).to_be_visible()
    expect(in_use(page)).to_have_text("host.csv")
    assert not (server.home / "official").exists()

    release.files["catalog.jsonl.gz"] = published
    button(page, "Download and use it").click()
    expect(in_use(page)).to_have_text("Official challenge catalog")
    expect(metric(page, "Products")).to_have_text("12")


def test_the_chat_page_offers_the_official_catalog_while_the_demo_is_in_use(start_server, page, release):
    page.goto(start_server(COPILOT_OFFICIAL_URL=release.url).url)
    offer = button(page, "Use the official catalog")
    release.cut_short.add("catalog.jsonl.gz")
    offer.click()
    expect(page.get_by_text("the connection broke part of the way through")).to_be_visible()

    release.cut_short.clear()
    offer.click()
    expect(page.get_by_text("12 products")).to_be_visible()
    expect(offer).to_have_count(0)
    send(page, "a wool scarf")
    expect(page.locator(".card").first).to_contain_text("Alderwick Wool Scarf")
