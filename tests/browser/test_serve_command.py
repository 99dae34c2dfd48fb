import socket
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.cli.running import COMMAND, ROOT, environment, free_port, run
from tests.cli.test_chat import write_catalog
from tests.models.llm.standin import KEY, StandIn, completion


@contextmanager
def serving(folder, *options):
    port = free_port()
    command = [*COMMAND, "serve", f"--port={port}", *options]
    with subprocess.Popen(command, cwd=folder, env=environment(), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert f"http://127.0.0.1:{port}" in process.stdout.readline()
            yield port
        finally:
            process.kill()


def test_from_any_folder_it_serves_that_catalog_with_the_theme_and_that_folders_secrets(page, tmp_path):
    write_catalog(tmp_path / "shop.jsonl", "Quillback hiking boots", "Marrowfen riding boots")
    theme = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())["theme"]
    (tmp_path / ".streamlit").mkdir()
    with StandIn() as llm:
        llm.replies = [completion({"order": [2, 1]})]
        secrets = {"BASE_URL": llm.url, "MODEL": "stand-in", "API_KEY": KEY, "RERANK": "1"}
        lines = (f'COPILOT_LLM_{name} = "{value}"\n' for name, value in secrets.items())
        (tmp_path / ".streamlit" / "secrets.toml").write_text("".join(lines))
        with serving(tmp_path, "--catalog=shop.jsonl") as port:
            page.goto(f"http://127.0.0.1:{port}")
            box = page.get_by_test_id("stChatInputTextArea")
            box.fill("boots")
            box.press("Enter")
            expect(page.get_by_text("Marrowfen riding boots").first).to_be_visible()
            expect(page.locator("html")).to_have_css("font-size", f"{theme['baseFontSize']}px")
            assert KEY not in page.content()
    assert [request["headers"]["Authorization"] for request in llm.requests] == [f"Bearer {KEY}"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives the loopback interface a second address.")
@pytest.mark.parametrize("hosted", [False, True])
def test_only_a_hosted_server_listens_on_other_addresses(tmp_path, demo, hosted):
    with serving(tmp_path, *["--hosted"] * hosted) as port, socket.socket() as visitor:
        assert (visitor.connect_ex(("127.0.0.2", port)) == 0) == hosted


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--address=127.0.0.1"], "needs --hosted"), (["--hosted", "--address=shop"], "takes an IPv4 address")],
)
def test_a_wrong_address_is_refused_in_words(options, cause):
    result = run("serve", *options)
    assert result.returncode == 1 and cause in result.stderr
