"""A shopper's trip through the chat page."""

import csv
import re

from playwright.sync_api import expect

from copilot.search.profile import PREFERENCE_TAGS
from tests.boutique import last_reply
from tests.browser.serving import send


def button(page, name):
    return page.get_by_role("button", name=name)


def close_dialog(page):
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text("utf-8-sig")


def test_a_whole_shopping_trip(server, page):
    page.goto(server.url)
    expect(page.get_by_text("invented products · semantic matching off · LLM off")).to_be_visible()
    button(page, "Waterproof hiking boots under $120").click()
    cards, chips = page.locator(".card"), page.locator(".chip")
    expect(cards).to_have_count(10)
    expect(cards.get_by_text("invented", exact=True)).to_have_count(10)
    expect(page.locator(".intent")).to_have_text("Buying")

    answer = page.locator(".answer").first
    label, count = answer.get_attribute("data-value"), answer.locator("small").inner_text()
    answer.click()
    expect(page.locator(".latest .said")).to_have_text(label)
    expect(page.locator(".count b")).to_have_text(count)

    button(page, "Remove waterproof").click()
    expect(chips.filter(has_text="waterproof")).to_have_count(0)
    button(page, "Undo").click()
    expect(chips.filter(has_text="waterproof")).to_have_count(1)

    titles = [cards.nth(place).locator(".title").get_attribute("title") for place in (0, 1)]
    for place in (0, 1):
        button(cards.nth(place), "Compare").click()
    button(page, "Compare 2 products").click()
    expect(page.get_by_role("dialog").locator("thead th")).to_have_text(titles)
    expect(page.get_by_role("dialog").get_by_role("rowheader", name="Rating")).to_be_visible()
    close_dialog(page)

    cards.first.locator(".title").click()
    expect(page.get_by_role("dialog").get_by_role("heading", name=titles[0])).to_be_visible()
    button(page.get_by_role("dialog"), "Save").click()
    expect(button(page.get_by_role("dialog"), "Saved")).to_be_visible()
    close_dialog(page)

    shown = cards.locator(".title").all_text_contents()
    page.reload()
    expect(cards.locator(".title")).to_have_text(shown)
    expect(page.locator(".said")).to_have_count(4)

    button(page, "Saved 1").click()
    (row,) = csv.DictReader(downloaded(page, button(page, "Download as CSV")).splitlines())
    assert (row["Title"], row["Note"]) == (titles[0], "Invented product")
    close_dialog(page)
    transcript = downloaded(page, button(page, "Transcript"))
    assert all(text in transcript for text in ("You: Waterproof hiking boots under $120", titles[0], "invented"))

    button(page, "New chat").click()
    expect(button(page, "Saved 1")).to_be_visible()
    page.locator("[data-verb=resume]").click()
    expect(page.locator(".said")).to_have_count(4)


def test_loosening_a_profile_and_the_inspector(server, page, demo):
    page.goto(server.url)
    send(page, "a leather jacket under $30")
    offer = page.locator(".loosening").first
    expect(offer).to_have_text(re.compile(r"Up to \$\d+: \d+ more"))
    offer.click()
    expect(page.locator(".chip.budget")).not_to_contain_text("$30")

    send(page, "start over")
    send(page, "black dress")
    button(page, "Profile").click()
    tag = next(
        tag for tag in PREFERENCE_TAGS if demo.chat({"preference_tags": [tag]}).say("black dress").turn.moved_by_profile
    )
    page.get_by_test_id("stPopoverBody").get_by_text(tag.capitalize(), exact=True).click()
    expect(page.get_by_text("Moved by your profile").first).to_be_visible()
    page.keyboard.press("Escape")

    page.locator(".recent").last.get_by_role("link", name="How did it decide?").click()
    expect(page).to_have_url(re.compile(r"/inspector\?.*turn=4"))
    expect(page.get_by_role("heading", name="Inspector")).to_be_visible()
    expect(page.get_by_text("black dress", exact=True).first).to_be_visible()
    page.reload()
    page.locator(".st-key-navigation").get_by_role("link", name="Chat").click()
    expect(page.locator(".said")).to_have_count(5)


def test_a_card_can_be_dismissed_or_followed_and_four_can_be_compared(server, page):
    page.goto(server.url)
    send(page, "sneakers")
    cards = page.locator(".card")
    unwanted = cards.first.locator(".title").get_attribute("data-value")
    button(cards.first, "Not this").click()
    expect(page.locator(f".title[data-value={unwanted}]")).to_have_count(0)
    button(cards.nth(2), "More like this").click()
    expect(page.locator(".latest .said")).to_contain_text("More like #3")
    expect(page.locator("[data-turn='3']")).to_be_visible()

    for place in range(4):
        button(cards.nth(place), "Compare").click()
    expect(button(page, "Compare 4 products")).to_be_visible()
    expect(button(cards.last, "Compare")).to_be_disabled()
    button(page, "Clear").click()
    expect(button(cards.last, "Compare")).to_be_enabled()


def test_a_click_that_left_the_chat_is_not_repeated_in_the_game(server, page):
    page.goto(server.url)
    send(page, "boots")
    page.get_by_role("link", name="How did it decide?").click()
    expect(page.get_by_role("heading", name="Inspector")).to_be_visible()
    page.get_by_role("link", name="Play the shopper").click()
    expect(page.locator(".target")).to_be_visible()
    send(page, "hello")
    page.locator(".answer").first.click()
    expect(page.locator(".said")).to_have_count(2)


def test_on_a_phone_a_long_chat_folds_up_and_the_reply_stays_in_view(server, new_page):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(server.url)
    for message in ("boots", "for women", "brown", "leather", "start over", "dresses"):
        send(page, message)
    page.locator(".card").last.scroll_into_view_if_needed()
    send(page, "for a wedding")
    for part in (".latest .reply", ".answers", ".card", "textarea"):
        expect(page.locator(part).first).to_be_in_viewport()
    assert page.locator(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    expect(page.locator(".said:visible")).to_have_count(1)
    page.get_by_text("Earlier turns").click()
    expect(page.locator(".said:visible")).to_have_count(7)


def test_two_visitors_at_once_each_get_their_own_chat(server, new_page, demo):
    trips = {new_page(): ("black dress", "under $60"), new_page(): ("running shoes", "no white")}
    for page in trips:
        page.goto(server.url)
        expect(page.locator(".example").first).to_be_visible()
    for step in (0, 1):
        for page, messages in trips.items():
            page.locator("textarea").fill(messages[step])
        for page in trips:
            page.keyboard.press("Enter")
    for page, messages in trips.items():
        expect(page.locator(".said")).to_have_text(list(messages))
        expected = last_reply(demo, *messages).turn.product_ids
        expect(page.locator("[data-turn='2']")).to_be_visible()
        assert page.locator(".card .title").evaluate_all("all => all.map(one => one.dataset.value)") == list(expected)

    first, second = trips
    assert first.url != second.url
    button(second, "New chat").click()
    expect(second.locator("[data-verb=resume]")).to_have_text(["running shoes"])


def test_a_double_send_or_a_click_during_a_reply_neither_loses_nor_repeats_a_turn(server, page):
    page.goto(server.url)
    page.locator(".example").first.wait_for()
    page.locator("textarea").fill("black dress for a party")
    for _ in range(2):
        page.keyboard.press("Enter")
    button(page, "Show more").dblclick()
    expect(page.locator("[data-turn='2']")).to_be_visible()

    # Within one task in the browser, so no reply can arrive between them.
    page.locator("textarea").fill("under $90")
    page.evaluate(
        """async () => {
            const chipOf = name => document.querySelector(`[aria-label="Remove ${name}"]`);
            const chips = ["black", "black", "party"].map(chipOf);
            document.querySelector("[data-testid=stChatInputSubmitButton]").click();
            for (const chip of chips) { await Promise.resolve(); chip.click(); }
        }"""
    )
    expect(page.locator(".chip")).to_have_text(["dresses", "up to $90"])
    page.locator("textarea").press_sequentially("navy\nsilk\n")
    said = ["black dress for a party", "Show more", "under $90", "Remove: black", "Remove: party", "navy", "silk"]
    expect(page.locator(".said")).to_have_text(said)
