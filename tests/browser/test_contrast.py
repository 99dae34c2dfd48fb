"""Text on buttons meets WCAG's 4.5:1, at rest and under the pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser.serving import send, settle
from tests.browser.test_chat import button

# Each colour is painted over those beneath it, so that the browser does the mixing.
TOO_FAINT = """() => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
    const luminance = colours => {
        for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
            .map(v => v / 255).map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const grounds = node => node ? [...grounds(node.parentElement), getComputedStyle(node).backgroundColor] : ["#fff"];
    document.getAnimations().filter(one => one instanceof CSSTransition).forEach(one => one.finish());
    return [...document.querySelectorAll("button:enabled, button:enabled *, a.pill, [role=tab] *")]
        .filter(node => node.checkVisibility() && [...node.childNodes].some(n => n.nodeType == 3 && /\\w/.test(n.data)))
        .map(node => {
            const pair = [luminance(grounds(node)), luminance([...grounds(node), getComputedStyle(node).color])];
            return [node.textContent, (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05)];
        })
        .filter(([, ratio]) => ratio < 4.5);
}"""


def faint_text(page, *hovered):
    found = page.evaluate(TOO_FAINT)
    for control in hovered:
        control.hover()
        found += page.evaluate(TOO_FAINT)
    return found


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_buttons_can_be_read(server, new_page, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(server.url)
    send(page, "black boots, no suede, under $150")
    found = faint_text(page, button(page, "Undo"), page.locator(".answer").first, button(page, "Not this").first)
    button(page, "Profile").click()
    tag = page.get_by_test_id("stPopoverBody").locator("button").first
    tag.click()
    expect(button(page, "Profile (1)")).to_be_visible()
    found += faint_text(page, tag)

    page.goto(f"{server.url}/play")
    send(page, "hello")
    button(page, "Give up").click()
    found += faint_text(page, button(page, "Play again"))

    page.get_by_role("link", name="How did it decide?").click()
    expect(page.get_by_role("heading", name="Turn 1 of 1")).to_be_visible()
    found += faint_text(page)
    page.get_by_role("link", name="Catalog").click()
    page.locator("input[type=file]").first.wait_for(state="attached")
    settle(page)
    assert found + faint_text(page) == []
