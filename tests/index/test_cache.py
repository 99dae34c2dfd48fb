"""The index is built once, and whatever goes wrong with it, the next start mends."""

import resource
import subprocess
import sys

import pytest

from copilot import Copilot
from tests.boutique import LISTINGS, ids, write_catalog

OPEN = "import sys; from copilot import Copilot; print(Copilot.open(sys.argv[1]).chat().say('a watch').products[0].id)"


@pytest.fixture
def indexes(tmp_path, monkeypatch):
    monkeypatch.setenv("COPILOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "indexes"


def finished(indexes):
    return sorted(indexes.glob("[!.]*"))


def steps_to_open(path):
    steps = []
    copilot = Copilot.open(path, progress=lambda step, _: steps.append(step))
    assert ids(copilot.chat().say("a watch"))[0] == "watch"
    return steps


def builds(path):
    return "Building the full-text index" in steps_to_open(path)


def start(code, path, **options):
    return subprocess.Popen(
        [sys.executable, "-c", code, path], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def test_the_cache_goes_by_content(indexes, tmp_path):
    path = write_catalog(tmp_path / "a.jsonl")
    assert builds(path)
    assert not builds(write_catalog(tmp_path / "renamed.jsonl"))
    assert builds(write_catalog(path, LISTINGS[1:]))


@pytest.mark.parametrize("name", ["prices.npy", "search.duckdb", "manifest.json"])
@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: data[:-9] + b"\xff" * 9])
def test_a_damaged_index_is_rebuilt(indexes, boutique_file, name, damage):
    steps_to_open(boutique_file)
    (folder,) = finished(indexes)
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    assert builds(boutique_file)


def test_two_processes_index_the_same_file_at_once(indexes, boutique_file):
    both = [start(OPEN, boutique_file) for _ in range(2)]
    assert [process.communicate()[0] for process in both] == ["watch\n"] * 2
    assert len(finished(indexes)) == 1


def test_a_kill_leaves_nothing_that_is_later_trusted(indexes, boutique_file):
    dying = (
        "import os, sys; from copilot import Copilot; "
        "Copilot.open(sys.argv[1], progress=lambda step, _: 'full-text' in step and os.kill(os.getpid(), 9))"
    )
    with start(dying, boutique_file) as process:
        assert process.wait() == -9
    assert finished(indexes) == []
    assert builds(boutique_file)
    assert list(indexes.glob("*.draft")) == []


def test_a_full_disk_is_named_and_leaves_nothing_behind(indexes, boutique_file):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    errors = start(OPEN, boutique_file, preexec_fn=small_disk).communicate()[1]
    assert f"StorageError: Could not write to {indexes}" in errors
    assert list(indexes.glob("*/")) == []
    assert builds(boutique_file)


def test_an_index_that_older_code_built_is_removed(indexes, boutique_file, tmp_path):
    steps_to_open(boutique_file)
    (current,) = finished(indexes)
    current.rename(current.with_name(f"{current.name[:-10]}0123456789"))
    other = indexes / "another-0123456789"
    other.mkdir()
    assert builds(boutique_file)
    assert finished(indexes) == sorted([current, other])
