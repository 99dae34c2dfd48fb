import re

from playwright.sync_api import expect

from copilot.evaluation.run_files import load_run, run_path
from tests.browser.serving import send, settle
from tests.browser.test_chat import button


def turn_the_switch(page):
    page.get_by_text("Add my games to the dashboard").click()
    settle(page)


def test_games_join_the_run_of_real_people_only_if_the_player_agrees(server, page, demo):
    def games_recorded():
        run_id = f"people-{demo.catalog.fingerprint}-1"
        return len(load_run(run_id).outcomes) if run_path(run_id).exists() else 0

    before = games_recorded()
    page.goto(f"{server.url}/play")
    target, score = page.locator(".target h2"), page.locator(".score")
    title = target.inner_text()
    expect(page).to_have_url(re.compile("game="))
    send(page, "hello")
    page.reload()
    expect(target).to_have_text(title)
    expect(score).to_have_text("Turn 2 of 10")

    send(page, f"{title}. {page.locator('.target li').last.inner_text()}")
    rank = page.locator(".number", has_text="Your product").inner_text().split()[0]
    expect(score).to_have_text(f"Found on turn 2, at rank {rank}")
    expect(page.locator("textarea")).to_be_disabled()
    assert games_recorded() == before

    turn_the_switch(page)
    assert games_recorded() == before
    button(page, "Add this game to the dashboard").click()
    expect(page.get_by_text("Added to the dashboard")).to_be_visible()
    assert games_recorded() == before + 1

    button(page, "Play again").click()
    expect(score).to_have_text("Turn 1 of 10")
    send(page, "hello")
    button(page, "Give up").click()
    expect(score).to_have_text("Given up after turn 1")
    assert games_recorded() == before + 2

    turn_the_switch(page)
    button(page, "Play again").click()
    expect(score).to_have_text("Turn 1 of 10")
    send(page, "hello")
    button(page, "Give up").click()
    expect(score).to_have_text("Given up after turn 1")
    turn_the_switch(page)
    expect(button(page, "Add this game")).to_have_count(0)
    button(page, "Play again").click()
    expect(score).to_have_text("Turn 1 of 10")
    assert games_recorded() == before + 2
