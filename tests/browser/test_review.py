"""From a wrong reply to a case, and why a product was not shown."""

import re

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from copilot.cli import app
from tests.browser.serving import Server, send
from tests.evaluation.shop import LISTINGS, write_lines
from training.reader.messages import parse


@pytest.fixture(scope="module")
def hosted(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    server = Server(folder, COPILOT_HOSTED=1, COPILOT_CATALOG=write_lines(folder / "shop.jsonl", LISTINGS))
    yield server
    server.stop()


def enter(place, label, text):
    place.get_by_role("textbox", name=label).fill(text)
    place.get_by_role("textbox", name=label).press("Enter")


def test_a_report_reaches_only_the_host_and_becomes_a_case(hosted, new_page, monkeypatch):
    visitor, host = new_page(), new_page()
    visitor.goto(hosted.url)
    send(visitor, "red boots")
    send(visitor, "for my secret aunt")
    expect(visitor.get_by_role("link", name="Review")).to_have_count(0)
    visitor.get_by_role("button", name="Wrong reply?").first.click()
    dialog = visitor.get_by_role("dialog")
    dialog.get_by_role("radiogroup", name="red").get_by_text("Rule it out").click()
    enter(dialog, "It should have shown", "P00")
    expect(dialog.get_by_role("combobox", name="Which one?")).to_be_visible()
    expect(dialog.get_by_role("button", name="Send")).to_be_disabled()
    dialog.get_by_text("Share this turn and those before it").click()
    dialog.get_by_role("button", name="Send").click()
    expect(dialog.get_by_text("It is on the host's review page.")).to_be_visible()
    visitor.close()

    host.goto(f"{hosted.url}/review")
    enter(host, "Key", "a guess")
    expect(host.get_by_role("alert")).to_contain_text("not this server's key")
    assert "red boots" not in host.content()
    enter(host, "Key", re.search(r"review page.*: (\S+)", hosted.log.read_text())[1])
    expect(host.get_by_text("“red” should be ruled out")).to_be_visible()
    assert "secret aunt" not in host.content()
    host.get_by_role("button", name="Make it a case").click()
    expect(host.get_by_role("heading", name="Cases (1)")).to_be_visible()
    expect(host.get_by_role("heading", name="Reports (0)")).to_be_visible()
    expect(host.locator(".stMarkdownBadge", has_text="Fails")).to_be_visible()
    with host.expect_download() as download:
        host.get_by_role("button", name="Training messages").click()
    message = parse(download.value.path().read_text().splitlines()[-1])
    assert [(part.text, part.role) for part in message.stretches if part.role != "none"] == [
        ("red", "avoid"),
        ("boots", "want"),
    ]

    monkeypatch.setenv("COPILOT_HOME", str(hosted.home))
    result = CliRunner().invoke(app, ["check"])
    assert result.exit_code == 1
    assert "“Alderway Black Leather Boots” should be shown" in result.output


def test_why_not_this_one_in_the_chat_and_in_the_inspector(hosted, page):
    page.goto(hosted.url)
    send(page, "boots under $25")
    page.get_by_role("button", name="Why not this one?").click()
    dialog = page.get_by_role("dialog")
    enter(dialog, "The product that you expected", "dunhollow green boots")
    expect(dialog).to_contain_text("“Budget: up to $25” ruled it out")
    expect(dialog).to_contain_text("Finished in workshop number 115")
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)

    send(page, "any price, cheapest first")
    page.get_by_text("How did it decide?").last.click()
    enter(page, "The product that you expected", "P15")
    expect(page.get_by_text("Lost at: final order")).to_be_visible()
    expect(page.get_by_text("Number 10", exact=True)).to_be_visible()
    expect(page.get_by_role("table")).to_contain_text("In all")
