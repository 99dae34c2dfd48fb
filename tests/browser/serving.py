"""The real server and a real browser, for the tests, the screenshots and the browser benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Playwright

ROOT = Path(__file__).resolve().parents[2]
LAPTOP = {"width": 1440, "height": 860}
PATIENCE_SECONDS = 90


class Server:
    """Started on a free port. `environment` adds variables such as COPILOT_CATALOG."""

    def __init__(self, home: str | Path, port: int | None = None, **environment: object) -> None:
        self.home, self.port = Path(home), port or _free_port()
        self.url, self.log = f"http://127.0.0.1:{self.port}", self.home / f"server-{self.port}.log"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("COPILOT_")}
        self._environment = inherited | {name: str(value) for name, value in environment.items()}
        self._environment["COPILOT_HOME"] = str(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self.start()

    def start(self) -> None:
        command = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py", "--server.headless=true"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, f"--server.port={self.port}"], cwd=ROOT, env=self._environment, stdout=log, stderr=log
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._is_up():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.1)

    def stop(self) -> None:
        """A kill, with no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()

    def _is_up(self) -> bool:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            connection.request("GET", "/_stcore/health")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()


def launch_chromium(playwright: Playwright) -> Browser:
    """The system's Chromium, or else the one that `playwright install chromium` fetched."""
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return playwright.chromium.launch(executable_path=next(found, None))


def open_page(browser: Browser, **options: Any) -> Page:
    """A new visitor, who can reach nothing but this machine."""
    context = browser.new_context(**{"viewport": LAPTOP} | options)
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.route(lambda url: not _is_this_machine(urlsplit(url).hostname or ""), lambda route: route.abort())
    return context.new_page()


def _is_this_machine(name: str) -> bool:
    """Chromium itself takes every name under .localhost to loopback, so such a name can stand for a public one."""
    return name in ("127.0.0.1", "localhost") or name.endswith(".localhost")


def send(page: Page, message: str) -> None:
    """Types a message into the chat or the game, and waits for the reply."""
    turns = page.locator(".said")
    page.locator(".st-key-talk .panel").wait_for(state="attached")
    page.get_by_test_id("stChatInputTextArea").fill(message)
    before = turns.count()
    page.keyboard.press("Enter")
    turns.nth(before).wait_for(state="attached")


def settle(page: Page) -> None:
    """Waits for a run that changes nothing on the page."""
    page.wait_for_timeout(300)
    page.locator("[data-test-script-state=notRunning]").wait_for()


def _free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]
