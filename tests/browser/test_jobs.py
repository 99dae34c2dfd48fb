"""Heavy work as visitors meet it: beside a chat, through a refresh, and on a server with few files to spare."""

import gzip
import io
from itertools import product

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from copilot import Copilot
from copilot.base import storage
from copilot.evaluation.run_files import list_runs
from copilot.evaluation.trials import Sample, Trial, record_trial
from tests.browser.serving import PATIENCE_SECONDS, send
from tests.browser.test_catalog import SHOP, button, in_use, upload
from tests.evaluation.served import choose
from tests.evaluation.shop import LISTINGS, write_lines

pytestmark = pytest.mark.usefixtures("patience_for_workers")


def repeating_parquet():
    texts = pa.DictionaryArray.from_arrays(pa.array([0] * 20_000, pa.int32()), ["a" * 900_000])
    pq.write_table(pa.table({"title": texts}), file := io.BytesIO(), compression="zstd")
    return file.getvalue()


def long_empty_lines(filler):
    return gzip.compress(b"Name,Price\nCap,5\n") + gzip.compress(filler * 500_000 + b"\n") * 380


def hostile_files():
    """Each with whether it can be read."""
    return {
        "digits.csv": (b"Name,Sizes\nCap," + b"1" * 200_000, True),
        "tags.csv": (b"Name,Description\nCap," + b"<a " * 100_000, True),
        "repeats.parquet": (repeating_parquet(), False),
        "commas.csv.gz": (long_empty_lines(b","), False),
        "spaces.csv.gz": (long_empty_lines(b" "), False),
    }


def test_a_second_visitor_keeps_chatting_while_each_hostile_file_is_uploaded(server, new_page):
    uploader, shopper = new_page(), new_page()
    shopper.goto(server.url)
    send(shopper, "rain boots")
    uploader.goto(f"{server.url}/catalog")
    for name, (content, readable) in hostile_files().items():
        uploader.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
        send(shopper, "a wool scarf instead")
        expect(shopper.locator(".card").first).to_contain_text("Scarf")
        if readable:
            button(uploader, "Use this catalog").click()
        send(shopper, "rain boots instead")
        expect(shopper.locator(".card").first).to_contain_text("Boot")
        if readable:
            expect(uploader.get_by_text(f"Now using {name}")).to_be_visible()
        else:
            expect(uploader.get_by_role("alert").filter(has_text=name)).to_contain_text("limit")
    assert list((server.home / "uploads").iterdir()) == []


def test_an_import_is_found_after_a_refresh_and_its_catalog_after_leaving_it(server, new_page):
    page, other = new_page(), new_page()
    page.goto(f"{server.url}/catalog")
    expect(page.get_by_text("Bring your own shop")).to_be_visible()
    # Another process's import holds this one up.
    with storage.locked(storage.folder("imports") / "upload.parquet"):
        upload(page, "kept.csv", SHOP)
        button(page, "Use this catalog").click()
        expect(page.get_by_text("Importing kept.csv")).to_be_visible()
        page.reload()
        expect(page.get_by_text("Importing kept.csv")).to_be_visible()
    expect(in_use(page)).to_have_text("kept.csv")

    button(page, "Use the demo catalog").click()
    expect(in_use(page)).to_have_text("Demo catalog")
    page.goto(f"{server.url}/catalog")
    button(page, "Switch to it").click()
    expect(in_use(page)).to_have_text("kept.csv")
    other.goto(f"{server.url}/catalog")
    expect(other.get_by_text("Bring your own shop")).to_be_visible()
    expect(other.get_by_text("kept.csv")).to_have_count(0)


def test_a_refusal_stays_through_a_refresh_until_it_is_dismissed(server, page):
    page.goto(f"{server.url}/catalog")
    upload(page, "open.csv", 'Name,Price\nBelt,4\n"Cap,5\nHat,6\n')
    refusal = page.get_by_text("a quotation mark is never closed")
    expect(refusal).to_be_visible()
    page.reload()
    expect(refusal).to_be_visible()
    button(page, "Dismiss").click()
    expect(refusal).to_have_count(0)


def test_a_stuck_download_holds_up_no_import_and_only_its_visitor_cancels_it(
    start_server, new_page, tmp_path, home, release
):
    release.trickling.add("catalog.jsonl.gz")
    # Fast enough never to be given up, however long a busy machine takes over the rest.
    release.drop = b" " * 2_000
    (tmp_path / "host.csv").write_text(SHOP)
    Copilot.open(tmp_path / "host.csv")
    server = start_server(home, COPILOT_OFFICIAL_URL=release.url, COPILOT_CATALOG=tmp_path / "host.csv")
    page, other = new_page(), new_page()
    for visitor in (page, other):
        visitor.goto(f"{server.url}/catalog")
    upload(other, "mine.csv", "Name\nFelt Hat\n")
    expect(button(other, "Use this catalog")).to_be_visible()
    button(page, "Download and use it").click()
    expect(page.get_by_text("Downloading catalog.jsonl.gz")).to_be_visible()
    expect(button(other, "Cancel")).to_have_count(0)
    button(other, "Use this catalog").click()
    page.reload()
    button(page, "Cancel").click()
    expect(button(page, "Download and use it")).to_be_visible()
    expect(in_use(other)).to_have_text("mine.csv")
    assert psutil.Process(server.process.pid).children() == []


def test_a_hosted_server_keeps_its_other_runs_and_its_llm_to_itself(start_server, page, home, tmp_path):
    public = Copilot.open(catalog := write_lines(tmp_path / "shop.jsonl", LISTINGS))
    private = Copilot.open(write_lines(tmp_path / "secret.jsonl", LISTINGS[:20]))
    for agent, shopper in product(("agent", "baseline"), ("scripted", "reworded")):
        record_trial(public, Sample.drawn(public, 2), Trial(agent, shopper)).save()
    secret = record_trial(private, Sample.drawn(private, 2), Trial()).save()
    server = start_server(home, COPILOT_HOSTED=1, COPILOT_CATALOG=catalog)
    for name in ("inspector", "dashboard"):
        page.goto(f"{server.url}/{name}?run={secret.id}")
        expect(page.get_by_text("There is no such run here.")).to_be_visible()
    page.get_by_role("combobox", name="Run").first.click()
    expect(page.get_by_role("option")).to_have_count(4)
    page.keyboard.press("Escape")
    expect(button(page, "Delete")).to_have_count(0)

    button(page, "New run").click()
    choose(page, "Agent", "chat policy")
    page.get_by_role("spinbutton", name="How many").fill("3")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator(".stMarkdownBadge").get_by_text("Copilot, chat policy")).to_be_visible()
    expect(button(page, "Delete")).to_be_visible()
    assert [run.settings.llm for run in list_runs(public.catalog.fingerprint)[0] if run.agent == "chat"] == [False]


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux lets one process set another's limits.")
def test_departed_visitors_do_not_use_up_the_open_files(start_server, page, tmp_path, home):
    (tmp_path / "host.csv").write_text(SHOP)
    Copilot.open(tmp_path / "host.csv")
    server = start_server(home, COPILOT_CATALOG=tmp_path / "host.csv")
    page.goto(server.url)
    send(page, "rain boots")
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE, (256, 256))
    for _ in range(100):
        visit_briefly(server)
    send(page, "a wool scarf")
    page.reload()
    expect(page.locator(".card").first).to_contain_text("Harbour Wool Scarf")


def visit_briefly(server):
    """Opens the app as a browser does, and leaves once it has been drawn."""
    with connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", subprotocols=["streamlit"], proxy=None) as socket:
        socket.send(BackMsg(rerun_script={"context_info": {"url": server.url}}).SerializeToString())
        while not ForwardMsg.FromString(socket.recv(PATIENCE_SECONDS)).HasField("script_finished"):
            pass
