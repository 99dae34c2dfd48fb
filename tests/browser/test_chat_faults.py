"""The chat through a restart, a full disk, a damaged file and awkward text."""

import csv
import json
import re
import signal
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from copilot.engine.chats import load_chat
from tests.browser.serving import send
from tests.browser.test_chat import button, close_dialog, downloaded

AWKWARD = (
    "$20 to $40 **bold** <img src=x onerror=alert(1)> [a](b) :red[c] :smile: :material/home: a -> b -- www.x.example"
)


def chat_id(page):
    expect(page).to_have_url(re.compile("chat="))
    return parse_qs(urlsplit(page.url).query)["chat"][0]


def test_a_chat_survives_a_server_restart(server, start_server, new_page):
    own, page = start_server(server.home), new_page()
    page.goto(own.url)
    send(page, "black boots")
    chat_id(page)
    own.stop()
    expect(page.locator("textarea")).to_be_disabled()
    own.start()
    # The open tab carries on by itself, and so does the link.
    link = new_page()
    link.goto(page.url)
    expect(link.locator(".said")).to_have_text(["black boots"])
    send(page, "under $90")
    expect(page.locator(".chip")).to_have_text(["black", "boots", "up to $90"])
    link.reload()
    expect(link.locator(".said")).to_have_text(["black boots", "under $90"])


@pytest.mark.skipif(sys.platform == "win32", reason="pauses another process")
def test_a_message_that_a_dying_server_never_read_is_answered_after_the_restart(server, start_server, page):
    own = start_server(server.home)
    page.goto(own.url)
    send(page, "black boots")
    chat_id(page)
    own.process.send_signal(signal.SIGSTOP)
    page.locator("textarea").press_sequentially("under $90\n")
    expect(page.locator("textarea")).to_be_empty()
    own.restart()
    expect(page.locator(".said")).to_have_text(["black boots", "under $90"])


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_a_full_disk_is_reported_and_loses_nothing(server, start_server, page):
    import resource

    own = start_server(server.home)
    page.goto(own.url)
    send(page, "black boots")
    _, most = resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE, (1000, most))
    send(page, "leather")
    expect(page.get_by_text("This chat is not being saved")).to_be_visible()
    assert [turn.said for turn in load_chat(chat_id(page)).turns] == ["black boots"]

    resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE, (most, most))
    send(page, "under $90")
    expect(page.get_by_text("This chat is not being saved")).to_have_count(0)
    assert [turn.said for turn in load_chat(chat_id(page)).turns] == ["black boots", "leather", "under $90"]


def test_a_damaged_chat_is_named_and_left_alone(server, page):
    path = server.home / "chats" / f"{'d' * 32}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text('{"format": 1, "tur')
    page.goto(f"{server.url}/?chat={path.stem}")
    expect(page.get_by_text(f"{path.name} is damaged")).to_be_visible()
    send(page, "boots")
    assert chat_id(page) != path.stem
    assert path.read_text() == '{"format": 1, "tur'


def test_a_link_to_an_unknown_catalog_offers_a_way_back(server, page):
    page.goto(f"{server.url}/?catalog=../../data")
    button(page, "Use the server's own catalog").click()
    expect(page.locator(".example").first).to_be_visible()


def test_text_stays_text(start_server, page, tmp_path):
    listing = {"title": f"=Boots {AWKWARD}", "features": [AWKWARD], "store": "<i>Shop</i>", "price": 30}
    links = [
        ("javascript:alert(1)", "data:image/png;base64,"),
        ("https://shop.example/b", "https://shop.example/b.png"),
    ]
    rows = [listing | {"parent_asin": f'"><b>{url}', "url": url, "images": image} for url, image in links]
    (catalog := tmp_path / "shop.jsonl").write_text("\n".join(map(json.dumps, rows)))
    page.goto(start_server(COPILOT_CATALOG=catalog).url)
    send(page, "boots")
    expect(page.locator(".card .title")).to_have_text([listing["title"]] * 2)
    expect(page.get_by_text("invented")).to_have_count(0)
    assert page.locator(".panel img").evaluate_all("all => all.map(one => one.src)") == ["https://shop.example/b.png"]

    for (url, _), link_count in zip(links, (0, 1), strict=True):
        page.locator(f".title[data-value$='{url}']").click()
        expect(page.locator(".details .bullets li")).to_have_text([AWKWARD])
        expect(page.locator(".details a")).to_have_count(link_count)
        close_dialog(page)

    button(page.locator(".card").first, "Save").click()
    button(page, "Saved 1").click()
    (row,) = csv.DictReader(downloaded(page, button(page, "Download as CSV")).splitlines())
    assert row["Title"] == f"'{listing['title']}"
    close_dialog(page)
    send(page, AWKWARD)
    expect(page.locator(".latest .said")).to_have_text(AWKWARD)


def test_text_stays_text_in_markdown(start_server, page, tmp_path):
    """A missing catalog's name is shown through Markdown."""
    name = AWKWARD.replace("/", "")
    page.goto(start_server(COPILOT_CATALOG=tmp_path / f"{name}.jsonl").url)
    alert = page.get_by_test_id("stAlert")
    expect(alert).to_contain_text("could not be opened")
    assert name in alert.inner_text().replace("\u2060", "")
    expect(alert.locator("a, img, .katex")).to_have_count(0)


def test_a_hosted_chat_offers_no_download(server, start_server, new_page):
    for url, offers in ((server.url, 1), (start_server(server.home, COPILOT_HOSTED=1).url, 0)):
        page = new_page()
        page.goto(url)
        send(page, "boots")
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        expect(button(page, "Use the official catalog")).to_have_count(offers)
