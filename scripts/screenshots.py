"""Takes the pictures in docs/images/, on the demo catalog: `python -m scripts.screenshots`."""

import io
import os
import tempfile
from pathlib import Path
from typing import Annotated

import typer
from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from copilot import Copilot
from copilot.engine.chats import save_chat
from copilot.evaluation.background import ensure_first_runs
from copilot.records.saved_chat import Game, SavedChat
from tests.browser.serving import PATIENCE_SECONDS, ROOT, Server, launch_chromium, open_page, send

_WINDOW = {"width": 1440, "height": 930}
_TALL_WINDOW = _WINDOW | {"height": 1560}
_TRIP = ("Something for a wedding, not too formal", "A dress, but not black", "Under $90, please")
_CLUES = ("I need a bag for work", "A brown one, in real leather")
# Charts and fonts give no sign when they have finished drawing.
_SETTLING_MILLISECONDS = 3000


def main(folder: Annotated[Path, typer.Option(help="Where the pictures go.")] = ROOT / "docs" / "images") -> None:
    folder.mkdir(parents=True, exist_ok=True)
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["COPILOT_HOME"] = home
        copilot = Copilot.open()
        _play_first_runs(copilot)
        server = Server(home)
        try:
            page = open_page(launch_chromium(playwright), viewport=_WINDOW)
            _converse(page, server.url, _TRIP)
            _save(page, folder / "chat.png")

            page.set_viewport_size(_TALL_WINDOW)
            page.get_by_role("link", name="How did it decide?").last.click()
            page.locator(".vega-embed").first.wait_for()
            _save(page, folder / "inspector.png")

            page.set_viewport_size(_WINDOW)
            _converse(page, f"{server.url}/play?game={_winnable_game(copilot).id}", _CLUES)
            _save(page, folder / "play.png")

            page.goto(f"{server.url}/dashboard")
            page.locator(".vega-embed").first.wait_for()
            _save(page, folder / "dashboard.png")
        finally:
            server.stop()


def _play_first_runs(copilot: Copilot) -> None:
    typer.echo("Playing the dashboard's first runs, which takes a minute or two.")
    if job := ensure_first_runs(copilot, []):
        job.wait()
        if job.error:
            raise SystemExit(job.error)


def _winnable_game(copilot: Copilot) -> SavedChat:
    """Its target is first shown after the last clue."""
    rehearsal = copilot.chat()
    *earlier, last = (rehearsal.say(clue).turn.product_ids for clue in _CLUES)
    target = next(name for name in last if not any(name in shown for shown in earlier))
    save_chat(game := SavedChat(catalog=copilot.catalog.fingerprint, game=Game(target)))
    return game


def _converse(page: Page, url: str, messages: tuple[str, ...]) -> None:
    page.goto(url)
    for message in messages:
        send(page, message)


def _save(page: Page, path: Path) -> None:
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    page.mouse.move(0, 0)
    page.wait_for_timeout(_SETTLING_MILLISECONDS)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # A palette keeps the file small.
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE).save(path, optimize=True)
    typer.echo(f"{path} ({path.stat().st_size // 1024} kB)")


if __name__ == "__main__":
    typer.run(main)
