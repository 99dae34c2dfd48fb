"""What belongs to a browser, and what a link or the Back button does with it."""

import json
import secrets
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.serving import send, settle
from tests.browser.test_chat import button, close_dialog
from tests.browser.test_chat_faults import chat_id

FORMAT_1 = Path(__file__).parents[1] / "engine" / "samples" / "chat-format-1.json"


def save(page, place, total):
    button(page.locator(".card").nth(place), "Save").click()
    expect(button(page, f"Saved {total}")).to_be_visible()


def new_chat(page):
    button(page, "New chat").click()
    expect(page.locator(".example").first).to_be_visible()


def go_to(page, name):
    page.locator(".st-key-navigation").get_by_role("link", name=name).click()


def test_saved_products_and_earlier_chats_belong_to_the_browser(server, page, new_page):
    page.goto(server.url)
    send(page, "boots")
    save(page, 0, 1)
    new_chat(page)
    send(page, "dresses")
    save(page, 0, 2)
    save(page, 1, 3)
    new_chat(page)
    page.reload()
    earlier = page.locator("[data-verb=resume]")
    expect(earlier).to_have_text(["dresses", "boots"])
    earlier.last.click()
    expect(page.locator(".said")).to_have_text(["boots"])
    expect(button(page, "Saved 3")).to_be_visible()
    chat_id(page)

    other_tab = page.context.new_page()
    other_tab.goto(server.url)
    expect(button(other_tab, "Saved 3")).to_be_visible()

    friend = new_page()
    friend.goto(page.url)
    expect(friend.locator(".said")).to_have_text(["boots"])
    expect(friend.locator("[data-verb=show-saved]")).to_have_text("Saved")
    new_chat(friend)
    expect(friend.locator("[data-verb=resume]")).to_have_text(["boots"])


def test_a_url_names_only_the_chat_that_its_page_shows(server, page):
    page.goto(server.url)
    send(page, "boots")
    chat = chat_id(page)
    go_to(page, "Play the shopper")
    expect(page.locator(".target")).to_be_visible()
    send(page, "hello")
    assert "game=" in page.url and chat not in page.url
    page.get_by_role("link", name="How did it decide?").click()
    expect(page.get_by_role("heading", name="Turn 1 of 1")).to_be_visible()
    assert chat not in page.url
    page.reload()
    go_to(page, "Chat")
    expect(page.locator(".said")).to_have_text(["boots"])
    assert page.url == f"{server.url}/?chat={chat}"
    go_to(page, "Play the shopper")
    expect(page.locator(".said")).to_have_text(["hello"])


def test_products_saved_in_a_chat_of_format_1_join_the_list_once(server, page, demo):
    saved = [str(product_id) for product_id in demo.index.ids[:2]]
    stored = json.loads(FORMAT_1.read_bytes())
    stored |= {"id": secrets.token_hex(16), "catalog": demo.catalog.fingerprint, "saved": saved, "game": None}
    (server.home / "chats").mkdir(exist_ok=True)
    (server.home / "chats" / f"{stored['id']}.json").write_text(json.dumps(stored))
    page.goto(f"{server.url}/?chat={stored['id']}")
    button(page, "Saved 2").click()
    button(page.get_by_role("dialog"), "Remove").first.click()
    expect(page.locator(".saved li")).to_have_count(1)
    page.reload()
    new_chat(page)
    button(page, "Saved 1").click()
    expect(page.locator(".saved .title")).to_have_attribute("data-value", saved[1])


def test_back_and_forward_go_through_the_chats(server, page):
    page.goto(server.url)
    send(page, "boots")
    first = chat_id(page)
    new_chat(page)
    page.go_back()
    expect(page.locator(".said")).to_have_text(["boots"])
    assert chat_id(page) == first
    page.go_forward()
    expect(page.locator(".example").first).to_be_visible()
    send(page, "dresses")
    assert chat_id(page) != first
    page.go_back()
    expect(page.locator(".example").first).to_be_visible()
    page.go_back()
    expect(page.locator(".said")).to_have_text(["boots"])
    send(page, "black")
    assert chat_id(page) == first


def test_a_double_click_on_undo_undoes_once_however_quick_the_reply(server, page):
    page.goto(server.url)
    for message in ("boots", "black", "under $90"):
        send(page, message)
    button(page, "Undo").hover()
    for half in (1, 2):
        page.mouse.down(click_count=half)
        page.mouse.up(click_count=half)
        expect(page.locator("[data-turn='4']")).to_be_visible()
        settle(page)
    send(page, "leather")
    expect(page.locator(".said")).to_have_text(["boots", "black", "under $90", "Undo", "leather"])


def test_a_turn_sends_no_earlier_turn_again_and_the_page_keeps_them_all(server, page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(server.url)
    said = [f"boots under ${price}" for price in range(101, 108)]
    for message in said[:-1]:
        send(page, message)
    page.reload()
    expect(page.locator(".said")).to_have_text(said[:-1])
    page.get_by_text("Earlier turns").click()
    settle(page)
    frames.clear()
    send(page, said[-1])
    expect(page.locator(".said:visible")).to_have_text(said)
    assert [message.encode() in b"".join(frames) for message in said] == [False] * 3 + [True] * 4


def test_focus_returns_to_what_opened_a_dialog(server, page):
    page.goto(server.url)
    send(page, "boots")
    card, dialog = page.locator(".card").nth(2), page.get_by_role("dialog")
    card.locator(".title").press("Enter")
    button(dialog, "Save").click()
    expect(button(dialog, "Saved")).to_be_visible()
    close_dialog(page)
    settle(page)
    expect(card.locator(".title")).to_be_focused()

    page.locator(".card .picture").first.click()
    button(dialog, "Close").click()
    expect(page.locator(".card .title").first).to_be_focused()

    settle(page)
    button(page, "Saved 1").press("Enter")
    dialog.locator(".title").press("Enter")
    expect(dialog.locator(".details")).to_be_visible()
    settle(page)
    close_dialog(page)
    expect(button(page, "Saved 1")).to_be_focused()
