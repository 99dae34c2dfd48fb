"""Fetching the model, from a stand-in for the hub."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from copilot.models.embeddings import embeddings_folder, semantic_status
from copilot.models.encoder_files import WEIGHTS, has_model, model_file
from tests.cli.running import free_port, run

FAILED = "Could not download Xenova/all-MiniLM-L6-v2 from Hugging Face; check the network and the free disk space."


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers["User-Agent"]))
        if self.server.status is None:
            self.server.closing.wait()
            return
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", "751bff37182d3f1213fa05d7196b954e230abad9")
        self.send_header("ETag", "weights")
        self.send_header("Content-Length", str(len(self.server.content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(catalog, tmp_path, monkeypatch):
    """It has the weights, and the home has lost them."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.status, server.requests, server.closing = 200, [], threading.Event()
        server.content = model_file(WEIGHTS).read_bytes()
        model_file(WEIGHTS).unlink()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_setting_up_fetches_and_embeds_once_and_tells_the_hub_nothing_more(catalog, hub):
    first = run("embed", "--optional", "--catalog", catalog.parquet, AI_AGENT="private")
    assert "Semantic matching is on" in first.stderr
    assert semantic_status(catalog).ready
    assert all(path.endswith(WEIGHTS) and "agent/" not in agent for path, agent in hub.requests)

    hub.requests.clear()
    built = embeddings_folder(catalog).stat().st_mtime_ns
    again = run("embed", "--optional", "--catalog", catalog.parquet)
    assert (again.returncode, again.stderr, hub.requests) == (0, "", [])
    assert embeddings_folder(catalog).stat().st_mtime_ns == built


@pytest.mark.parametrize("status", [503, None])
def test_setting_up_asks_a_failing_hub_once_and_goes_on_with_one_line(catalog, hub, status):
    hub.status = status
    result = run("embed", "--optional", "--catalog", catalog.parquet)
    assert (result.returncode, result.stderr) == (0, f"{FAILED} The copilot works without it.\n")
    assert len(hub.requests) == 1


def test_a_download_that_was_asked_for_fails_with_one_line(catalog, hub):
    result = run("embed", "--catalog", catalog.parquet, HF_ENDPOINT=f"http://127.0.0.1:{free_port()}")
    assert (result.returncode, result.stderr) == (1, f"{FAILED}\n")


def test_other_bytes_are_not_taken_for_the_model(catalog, hub):
    hub.content = b"<html>Sign in</html>"
    assert "does not match its SHA-256" in run("embed", "--catalog", catalog.parquet).stderr
    assert not has_model()


def test_a_chat_never_fetches_it(catalog, hub):
    assert run("chat", "--catalog", catalog.parquet, typed="a wallet").returncode == 0
    assert hub.requests == []
