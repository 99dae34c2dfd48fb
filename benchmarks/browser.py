"""Time from Enter to painted cards, in Chromium: `python -m benchmarks.browser [--catalog FILE]`."""

import statistics
import sys
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import typer
from playwright.sync_api import Page, sync_playwright

from benchmarks.homes import IndexOption, ModelsOption, models_in_use, opened_in_scratch
from copilot import CopilotError
from copilot.base import storage
from copilot.cli.terminal import remark
from tests.browser.serving import Server, launch_chromium, open_page

_MESSAGES = (
    "a dress for a wedding, not too formal",
    "navy or green",
    "under $90",
    "show me more",
    "now I need running shoes for men",
    "no white, size 10",
    "actually make it hiking boots",
    "waterproof leather",
    "a watch for my dad, around $80",
    "best rated",
)
# Timed inside the page, from the key press to the end of the frame that paints this turn's cards.
_STOPWATCH = """turn => { window.elapsed = new Promise(resolve => {
    document.addEventListener("keydown", press => {
        const look = () => document.querySelector(`[data-turn="${turn}"]`)
            ? setTimeout(() => resolve(performance.now() - press.timeStamp))
            : requestAnimationFrame(look);
        look();
    }, {capture: true, once: true});
}) }"""


def main(
    catalog: Annotated[Path | None, typer.Option(help="Default: the demo catalog.")] = None,
    turns: Annotated[int, typer.Option(min=2, max=200)] = 30,
    index: IndexOption = None,
    models: ModelsOption = None,
) -> None:
    with opened_in_scratch(catalog, index, models) as copilot, sync_playwright() as playwright:
        server = Server(storage.home(), COPILOT_CATALOG=catalog.resolve() if catalog else "")
        try:
            page = open_page(launch_chromium(playwright))
            page.goto(server.url)
            page.locator(".example").first.wait_for()
            times = [_time(page, turn, text) for turn, text in enumerate(islice(cycle(_MESSAGES), turns), 1)]
        finally:
            server.stop()
    print(f"Enter to cards on {copilot.catalog.size:,} products, with {models_in_use(copilot)}, over {turns} turns")
    figures = {"median": statistics.median(times), "slowest": max(times), "turn 1": times[0], "turn 2": times[1]}
    for name, milliseconds in (figures | {f"turn {turns}": times[-1]}).items():
        print(f"  {name:<9}{milliseconds:6.0f} ms")


def _time(page: Page, turn: int, message: str) -> float:
    page.get_by_test_id("stChatInputTextArea").fill(message)
    # A person reads and types between turns.
    page.wait_for_timeout(500)
    page.evaluate(_STOPWATCH, turn)
    page.keyboard.press("Enter")
    page.locator(f'[data-turn="{turn}"]').wait_for()
    return float(page.evaluate("window.elapsed"))


if __name__ == "__main__":
    try:
        typer.run(main)
    except CopilotError as error:
        remark(str(error))
        sys.exit(1)
