"""Why one session went as it did, and who may see a chat."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.serving import send
from tests.evaluation.served import MARKUP, choose, served_shop


@pytest.fixture(scope="module")
def shop(browser, tmp_path_factory):
    with served_shop(tmp_path_factory.mktemp("inspector")) as served:
        yield served


def visit(page, shop, **place):
    page.goto(f"{shop.url}/inspector?{urlencode(place)}")


def said(page):
    return page.get_by_test_id("stChatMessageContent").first


def in_url(page, name):
    return parse_qs(urlsplit(page.url).query)[name][0]


def test_a_deep_link_opens_its_turn_on_a_freshly_started_server(shop, page):
    shop.server.restart()
    visit(page, shop, run=shop.written.id, session="too dear", turn=2)
    expect(page.get_by_role("heading", name="Turn 2 of 10")).to_be_visible()
    expect(page.get_by_text("Target, hidden from the copilot")).to_be_visible()
    expect(page.get_by_text("Dunhollow Green Leather Boots", exact=True).first).to_be_visible()
    expect(page.get_by_role("link", name="Dashboard")).to_be_visible()


def test_a_miss_is_found_by_filter_and_explained_turn_by_turn(shop, page):
    visit(page, shop, run=shop.written.id)
    choose(page, "Result", "Misses")
    expect(page.get_by_text("Miss, lost at: filters")).to_be_visible()
    expect(page.get_by_text(re.compile(r"^Not found in 10 turns.*“Budget: up to \$25” ruled it out"))).to_be_visible()
    expect(said(page)).to_have_text("boots under $25")
    expect(page.get_by_text("Finished in workshop number 115")).to_be_visible()
    for card in (
        "Why not the target?",
        "1 · Understand",
        "2 · Filter",
        "3 · Retrieve",
        "4 · Rank",
        "5 · Ask",
        "Time taken",
    ):
        expect(page.get_by_text(card, exact=True)).to_be_visible()
    expect(page.locator(".stVegaLiteChart").filter(has_text="Catalog")).to_contain_text("Budget: up to $25")

    page.get_by_test_id("stPagination").get_by_text("1", exact=True).click()
    expect(said(page)).to_have_text("sweaters")
    expect(page).to_have_url(re.compile(r"turn=1\b"))
    page.reload()
    expect(said(page)).to_have_text("sweaters")

    choose(page, "Scenario", "Browsing")
    expect(page.get_by_text("No session of this run fits these filters.")).to_be_visible()


def test_a_hit_marks_the_target_among_the_scores(shop, page):
    visit(page, shop, run=shop.written.id, session="found")
    expect(page.get_by_text("Found on turn 1, at number 1 in the list.")).to_be_visible()
    expect(page.get_by_text("1. ★ Target · Alderway Black Leather Boots")).to_be_visible()


def test_a_shoppers_markup_stays_text(shop, page):
    visit(page, shop, run=shop.written.id, session="markup", turn=1)
    expect(said(page)).to_have_text(MARKUP)
    page.get_by_text("The whole conversation").click()
    expect(page.get_by_role("table").first).to_contain_text(MARKUP)


def test_a_stale_link_says_so_and_shows_another_run(shop, page):
    visit(page, shop, run="gone", session="gone", turn=99)
    expect(page.get_by_role("alert")).to_contain_text("There is no such run here.")
    expect(page.get_by_text("Target, hidden from the copilot")).to_be_visible()


def test_a_chat_opens_for_its_visitor_and_for_nobody_without_its_id(shop, new_page):
    owner, stranger = new_page(), new_page()
    owner.goto(shop.url)
    send(owner, "red sweaters for my aunt")
    send(owner, "under $60")
    owner.get_by_text("How did it decide?").last.click()
    expect(owner.get_by_role("heading", name="Turn 2 of 2")).to_be_visible()
    expect(said(owner)).to_have_text("under $60")
    expect(owner.get_by_text("Target, hidden from the copilot")).to_have_count(0)
    chat_id = in_url(owner, "chat")

    visit(stranger, shop)
    stranger.get_by_role("combobox", name="Run or chat").click()
    expect(stranger.get_by_role("option")).to_have_count(6)
    expect(stranger.get_by_role("option", name="Your chat")).to_have_count(0)
    for guess, refusal in (("0" * 32, "There is no chat with that link"), (chat_id[:-1], "not a link to a chat")):
        visit(stranger, shop, chat=guess)
        expect(stranger.get_by_role("alert")).to_contain_text(refusal)
        expect(stranger.get_by_text("Target, hidden from the copilot")).to_be_visible()
        assert "my aunt" not in stranger.content()

    visit(stranger, shop, chat=chat_id, turn=1)
    expect(said(stranger)).to_have_text("red sweaters for my aunt")
