"""A folder that cannot be written. A file in its way stands for that, since permissions do not bind root."""

import errno
import subprocess
import sys
import tempfile

import pytest
from streamlit.testing.v1 import AppTest

from copilot import Copilot, CopilotError
from copilot.base import storage
from copilot.evaluation.run_files import list_runs
from starter.agent import Agent
from tests.cli.running import COMMAND, ROOT, environment, free_port, run

PAGES = ["streamlit_app.py", *(f"pages/{page.name}" for page in sorted((ROOT / "pages").glob("*.py")))]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def block(path):
    path.parent.mkdir(exist_ok=True)
    path.touch()


@pytest.mark.parametrize("command", ["chat", "serve", "evaluate", "embed --optional"])
def test_every_command_refuses_a_home_that_cannot_be_written(home, scratch, command):
    block(home)
    result = run(*command.split(), *["--port", free_port()] * (command == "serve"))
    assert result.returncode == 1
    assert result.stderr == f"COPILOT_HOME is set to {home}, which cannot be written: A file is in the way.\n"
    assert not any(scratch.iterdir())


@pytest.mark.parametrize("page", PAGES)
def test_every_page_refuses_it_too(home, page):
    block(home)
    app = AppTest.from_file(str(ROOT / "streamlit_app.py"), default_timeout=90).switch_page(page).run()
    assert not app.exception
    assert "cannot be written" in app.error[0].value


@pytest.mark.parametrize("blocked", ["", "imports", "catalogs", "indexes"])
def test_the_agent_alone_falls_back(home, scratch, boutique_file, blocked):
    block(home / blocked)
    assert Agent(boutique_file).respond("one", "a watch")["recommendations"][0] == {"parent_asin": "watch"}
    assert any(scratch.glob("*/indexes/*/manifest.json"))
    with pytest.raises(CopilotError, match="A file is in the way") as refusal:
        Copilot.open(boutique_file)
    assert str(home / blocked) in str(refusal.value)


def test_a_lock_that_cannot_be_made_is_named(tmp_path):
    block(tmp_path / "indexes")
    with pytest.raises(CopilotError, match=r"Could not write to .*indexes"), storage.locked(tmp_path / "indexes" / "a"):
        pass


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.ENOSPC, "Error writing bytes to file. Detail: [errno 28]"),
        OSError('IO Error: Could not write file "keywords.duckdb.wal": No space left on device'),
    ],
)
def test_a_full_disk_reads_the_same_from_any_library_and_leaves_no_draft(tmp_path, error):
    with pytest.raises(CopilotError) as refusal, storage.draft_folder(tmp_path / "index"):
        raise error
    assert str(refusal.value) == f"Could not write to {tmp_path}: No space left on device."
    assert not any(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a process's file size.")
@pytest.mark.parametrize("most_bytes", [1_000, 100_000])
def test_a_write_that_really_runs_out_of_room_gets_one_line(home, boutique_file, most_bytes):
    import resource

    result = subprocess.run(
        [*COMMAND, "chat", "--catalog", boutique_file],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)),
        env=environment(PYTHONDONTWRITEBYTECODE=1),
        input="",
        capture_output=True,
        text=True,
    )
    [line] = result.stderr.splitlines()
    assert line.startswith("Could not")
    assert not any(home.rglob("*draft*"))


def test_runs_are_listed_where_their_folder_cannot_be_made(home):
    block(home / "runs")
    assert list_runs("any") == ([], [])
