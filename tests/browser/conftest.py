import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.serving import PATIENCE_SECONDS, Server, launch_chromium, open_page

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error as error:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"Chromium did not start; try `playwright install chromium`. {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def server(browser, demo):
    """On the demo catalog. It shares COPILOT_HOME with the tests, so no page waits for the index to be built."""
    running = Server(os.environ["COPILOT_HOME"])
    yield running
    running.stop()


@pytest.fixture
def start_server(browser, tmp_path):
    """start_server(home=None, port=None, **environment) gives another server, by default with an empty home."""
    started = []

    def start(home=None, port=None, **environment):
        started.append(Server(home or tmp_path / "home", port, **environment))
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture
def new_page(browser):
    """new_page(**context_options) is another visitor."""
    pages = []

    def visit(**options):
        pages.append(open_page(browser, **options))
        return pages[-1]

    yield visit
    for opened in pages:
        opened.context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def patience_for_workers(monkeypatch):
    """Workers run at a low priority, so a busy machine slows them several times more than it does a page."""
    monkeypatch.setattr("tests.browser.serving.PATIENCE_SECONDS", 4 * PATIENCE_SECONDS)
    expect.set_options(timeout=4 * PATIENCE_SECONDS * 1000)
    yield
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
