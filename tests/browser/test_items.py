"""Several items on the chat page: rows, tabs and the outfit board."""

from playwright.sync_api import expect

from tests.browser.serving import send
from tests.browser.test_chat import button, close_dialog

OUTFIT = "An outfit for a job interview, I'm a woman, $200 for everything"


def click(page, control):
    """Waits for the turn that the click makes."""
    number = int(page.locator("[data-turn]").get_attribute("data-turn"))
    control.click()
    expect(page.locator(f"[data-turn='{number + 1}']")).to_be_visible()


def say(page, message):
    send(page, message)
    expect(page.locator(f"[data-turn='{page.locator('.said').count()}']")).to_be_visible()


def ids(within):
    return within.locator(".card .title").evaluate_all("all => all.map(one => one.dataset.value)")


def dollars(prices):
    return round(sum(float(text.split("$")[1]) for text in prices.all_inner_texts()), 2)


def test_an_outfit_is_built_swapped_and_saved_within_its_total(server, page):
    page.goto(server.url)
    say(page, OUTFIT)
    total, prices = page.locator(".running-total b"), page.locator(".piece .price")
    first, *others = ids(page)
    assert len(others) >= 2 and dollars(total) == dollars(prices) <= 200

    click(page, button(page, "Swap").first)
    swapped, *kept = ids(page)
    # Where nothing else fits the total, one more piece makes room.
    assert swapped != first and len(kept) == len(others) and len(set(kept) - set(others)) <= 1
    assert dollars(total) == dollars(prices) <= 200

    say(page, "I'll take #1")
    expect(page.locator(".card").first).to_contain_text("Your choice")
    button(page, "Saved 1").click()
    expect(page.locator(".sum b")).to_have_text(prices.first.inner_text())
    close_dialog(page)
    button(page, "Save the outfit").click()
    button(page, f"Saved {len(others) + 1}").click()
    expect(page.locator(".sum b")).to_have_text(total.inner_text())
    close_dialog(page)

    page.set_viewport_size({"width": 390, "height": 800})
    page.locator(".piece").last.scroll_into_view_if_needed()
    expect(total).to_be_in_viewport()
    assert page.locator(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_each_item_has_a_row_and_an_earlier_one_comes_back_as_it_was(server, page):
    page.goto(server.url)
    say(page, "a blue shirt and black pants")
    shirts, pants = (page.get_by_role("region", name=name) for name in ("Shirts", "Pants"))
    expect(shirts.locator(".chip")).to_have_text(["blue", "shirts"])
    expect(pants.locator(".chip")).to_have_text(["black", "pants"])
    expect(pants.locator(".number").first).to_have_text("6")
    earlier = ids(shirts)

    click(page, button(pants, "Avoid black instead"))
    expect(page.locator(".chip")).to_have_text(["pants", "no black"])
    expect(page.locator(".tabs [aria-current]")).to_have_text("Pants")
    click(page, button(page.locator(".tabs"), "Shirts"))
    expect(page.locator(".chip")).to_have_text(["blue", "shirts"])
    assert ids(page)[: len(earlier)] == earlier

    page.locator(".card .title").first.click()
    click(page, button(page.get_by_role("dialog"), "Complete the look"))
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".piece").nth(1)).to_be_visible()
