from playwright.sync_api import expect

from tests.browser.serving import send
from tests.browser.test_chat import button

STEPS = ("A vague request", "Narrowing it down", "A question", "A change of mind", "Advice", "An outfit")


def test_the_tour_takes_a_step_at_each_click_and_ends_in_the_inspector(server, page):
    page.goto(server.url)
    button(page, "Take the tour").click()
    tour = page.get_by_role("complementary", name="Tour")
    for number, title in enumerate(STEPS, 1):
        expect(tour).to_contain_text(f"{number} of {len(STEPS)} · {title}")
        expect(page.locator(".said")).to_have_count(number)
        expect(page.locator(".board" if title == "An outfit" else ".cards")).to_be_visible()
        if title == "A question":
            page.reload()
        tour.get_by_role("button").click()
    expect(page.get_by_role("heading", name=f"Turn {len(STEPS)} of {len(STEPS)}")).to_be_visible()


def test_a_visitor_takes_over_from_the_tour_or_plays_a_change_of_mind(server, page):
    page.goto(server.url)
    button(page, "Take the tour").click()
    expect(page.locator(".tour")).to_be_visible()
    send(page, "under $60")
    expect(page.locator(".chip").last).to_have_text("up to $60")
    expect(page.locator(".tour")).to_have_count(0)

    button(page, "New chat").click()
    button(page, "Actually, make it red").click()
    expect(page.locator(".said")).to_have_text(["A black dress for a party", "Actually, make it red"])
    expect(page.locator(".chip")).to_have_text(["dresses", "party", "red"])
