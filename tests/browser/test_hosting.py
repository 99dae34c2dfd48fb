"""Who counts as local, and the two documented ways to host, through a real nginx on loopback."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.serving import send, settle
from tests.browser.test_chat import button, downloaded
from tests.browser.test_serve_command import serving
from tests.cli.running import ROOT, free_port

DOCUMENTED = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "configuration.md").read_text("utf-8"), re.S)[1]
OFFER = "Use the official catalog"


@contextmanager
def nginx(folder, block, app_port):
    """Serves the block on a free port of loopback, and gives that port."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed.")
    port = free_port()
    block = block.replace("listen 80;", f"listen 127.0.0.1:{port};").replace(":8501", f":{app_port}")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{settings} http {{ access_log off; {paths} {block} }}")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None
                time.sleep(0.05)
            yield port
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def is_offered_a_download(page, url):
    page.goto(url)
    send(page, "boots")
    settle(page)
    return button(page, OFFER).count() > 0


def test_behind_the_documented_proxy_a_visitor_chats_downloads_and_uploads(tmp_path, page, demo):
    with serving(tmp_path, "--hosted", "--address=127.0.0.1") as app, nginx(tmp_path, DOCUMENTED, app) as port:
        assert not is_offered_a_download(page, f"http://shop.localhost:{port}")
        button(page.locator(".card").first, "Save").click()
        expect(button(page, "Saved 1")).to_be_visible()
        page.reload()
        expect(button(page, "Saved 1")).to_be_visible()
        assert "You: boots" in downloaded(page, button(page, "Transcript"))

        page.get_by_role("link", name="Catalog").click()
        # Above nginx's own limit of 1 MB.
        content = b"title,price\n" + b"Quillback hiking boots,40\n" * 50_000
        with page.expect_response(re.compile("upload_file")) as upload:
            page.locator("input[type=file]").first.set_input_files(
                {"name": "shop.csv", "mimeType": "text/csv", "buffer": content}
            )
        assert upload.value.ok


def test_plain_serve_is_local_only_when_reached_directly_by_a_loopback_name(tmp_path, new_page, demo):
    with serving(tmp_path) as app:
        assert is_offered_a_download(new_page(), f"http://localhost:{app}")
        with nginx(tmp_path, DOCUMENTED, app) as port:
            assert not is_offered_a_download(new_page(), f"http://127.0.0.1:{port}")
        with socket.create_connection(("127.0.0.1", app)) as line, pytest.raises(InvalidStatus, match="403"):
            connect(f"ws://shop.localhost:{app}/_stcore/stream", sock=line)


def test_a_proxy_that_adds_no_header_is_known_by_its_origin(tmp_path, server, page):
    bare = re.sub(r"proxy_set_header (Host|X-).*", "", DOCUMENTED)
    with nginx(tmp_path, bare, server.port) as port:
        assert not is_offered_a_download(page, f"http://127.0.0.1:{port}")


def test_plain_streamlit_refuses_a_name_that_is_not_loopback(server, page):
    page.goto(f"http://shop.localhost:{server.port}")
    expect(page.get_by_text("for this machine alone")).to_be_visible()
    expect(page.locator("textarea")).to_have_count(0)


def test_as_on_community_cloud(tmp_path, server, start_server, page):
    """Plain Streamlit with fast reruns, in a frame under a path, behind a proxy that passes no cookie."""
    framed = DOCUMENTED.replace(":8501;", ':8501/; proxy_set_header Cookie "";').replace(
        "location / {",
        """location = / { default_type text/html; return 200 '<iframe src="/~/+/" width=1400 height=800></iframe>'; }
        location /~/+/ {""",
    )
    app = start_server(server.home, STREAMLIT_RUNNER_FAST_RERUNS="true")
    with nginx(tmp_path, framed, app.port) as port:
        page.goto(f"http://shop.localhost:{port}")
        frame = page.frame_locator("iframe")
        frame.locator(".example").first.wait_for()
        said = ["boots", "black", "leather", "under $90", "size 8", "waterproof"]
        frame.locator("textarea").press_sequentially("".join(f"{message}\n" for message in said))
        expect(frame.locator(".said")).to_have_text(said)
        button(frame.locator(".card").first, "Save").click()
        expect(button(frame, "Saved 1")).to_be_visible()
        expect(button(frame, OFFER)).to_have_count(0)

        page.reload()
        expect(button(frame, "Saved 1")).to_be_visible()
        expect(frame.locator("[data-verb=resume]")).to_have_text(["boots"])
