import errno
import json
import os
import random
import shutil
import subprocess
import sys
import zipfile
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from copilot import CopilotError
from copilot.evaluation.run_files import (
    Recording,
    delete_run,
    list_runs,
    load_run,
    load_sessions,
    load_transcript,
    run_path,
)
from copilot.evaluation.runner import play
from copilot.evaluation.trials import Sample, Trial, new_run, record_trial
from copilot.settings import AGENT, CHAT
from tests.engine.format_1 import as_format_1, holds
from tests.evaluation.shop import run_of, session

SAMPLE = Path(__file__).with_name("samples") / "run-format-1"
MESSAGES = st.text(max_size=40) | st.sampled_from(
    ["black boots under $30", "no wool", "cheaper", "undo", "more like #2", "drsses", "around 40", "green silk boots"]
)


def saved(shop, **options):
    return record_trial(shop, Sample.drawn(shop, 4), Trial(), **options).save()


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for part, content in (parts | {name: change(parts[name])}).items():
            archive.writestr(part, content)


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(MESSAGES, min_size=2, max_size=8), st.sampled_from([AGENT, CHAT, None]), st.integers(0, 47))
def test_a_saved_run_reads_back_equal(shop, messages, agent, target):
    opening, *volunteers = messages
    rows = [session(target=f"P{target:02}", sample_id=f"/{opening}", opening=opening, volunteers=volunteers)]
    (transcript,) = play(shop, rows, agent)
    recording = Recording(new_run(shop, "agent", "written", opening, agent), rows)
    recording.add(transcript)
    run = recording.save()
    assert not run.outcomes[0].errors
    assert load_run(run.id) == run
    assert load_sessions(run) == rows
    # As dictionaries, because a Want's own equality leaves out the word that was said.
    assert asdict(load_transcript(run, rows[0].sample_id)) == asdict(transcript)


def test_the_kept_sample_of_format_2_opens(runs_folder):
    shutil.make_archive(str(runs_folder / "sample"), "zip", SAMPLE.with_name("run-format-2"))
    (outcome,) = (run := load_run("sample")).outcomes
    transcript = load_transcript(run, outcome.sample_id)
    assert transcript.outcome == outcome
    assert transcript.target_id in transcript.steps[-1].turn.product_ids


def test_the_kept_sample_of_format_1_opens_whole_without_its_catalog(runs_folder):
    shutil.make_archive(str(runs_folder / "sample"), "zip", SAMPLE)
    (run,), skipped = list_runs("another catalog")
    summary = json.loads((SAMPLE / "run.json").read_bytes())
    assert (run.id, run.created.year, skipped, summary["format"]) == ("sample", 2026, [], 1)
    assert holds(asdict(run), {name: summary[name] for name in summary.keys() - {"format", "id", "created"}})
    assert [row.sample_id for row in load_sessions(run)] == ["scripted", "written"]
    for number, outcome in enumerate(run.outcomes):
        transcript = load_transcript(run, outcome.sample_id)
        steps = [asdict(step) | {"turn": as_format_1(step.turn)} for step in transcript.steps]
        assert holds(
            asdict(transcript) | {"steps": steps}, json.loads((SAMPLE / f"transcripts/{number}.json").read_bytes())
        )
        assert transcript.outcome == outcome


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "is damaged"),
        (lambda path: rewrite(path, "run.json", lambda text: text[:-9]), "is damaged"),
        (lambda path: rewrite(path, "run.json", lambda text: b"[]"), "is damaged"),
        (lambda path: rewrite(path, "run.json", lambda text: text.replace(b'"outcomes"', b'"gone"')), "is damaged"),
        (lambda path: rewrite(path, "run.json", lambda text: b'{"format": 3}'), "was saved by a newer version"),
    ],
)
def test_a_damaged_or_newer_file_is_named_skipped_and_left_alone(shop, spoil, cause):
    good, bad = saved(shop), run_path(saved(shop).id)
    assert len(list_runs("")[0]) == 2
    spoil(bad)
    before = bad.read_bytes()
    runs, (sentence,) = list_runs("")
    assert (runs, bad.read_bytes()) == ([good], before)
    assert sentence.startswith(f"{bad.name} {cause}")


def test_a_run_of_format_1_can_be_added_to(runs_folder):
    shutil.make_archive(str(runs_folder / "sample"), "zip", SAMPLE)
    first = load_transcript(run := load_run("sample"), "scripted")
    recording = Recording.continuing(run)
    recording.add(replace(first, sample_id="later"))
    longer = recording.save()
    assert [load_transcript(longer, name).steps for name in ("scripted", "later")] == [first.steps] * 2


def test_a_renamed_field_is_an_error_and_never_a_default(shop):
    run = saved(shop)
    rewrite(run_path(run.id), "transcripts/0.json", lambda text: text.replace(b'"exclusions"', b'"ruled_out"'))
    with pytest.raises(CopilotError, match="is damaged"):
        load_transcript(run, "drawn_0001")


def test_a_flipped_byte_is_either_harmless_or_reported(shop, runs_folder):
    run, chance, reported = saved(shop), random.Random(0), 0
    content = run_path(run.id).read_bytes()
    transcripts = [load_transcript(run, outcome.sample_id) for outcome in run.outcomes]
    for number in range(200):
        spoilt = bytearray(content)
        spoilt[chance.randrange(len(spoilt))] ^= 1 << chance.randrange(8)
        (runs_folder / f"{number}.zip").write_bytes(spoilt)
        try:
            read = load_run(str(number))
            assert read.outcomes == run.outcomes
            assert [load_transcript(read, outcome.sample_id) for outcome in read.outcomes] == transcripts
        except CopilotError as error:
            reported += f"{number}.zip" in str(error)
    assert reported > 100


def test_listing_reads_no_transcript_and_one_damaged_transcript_spoils_no_other(shop):
    run = saved(shop)
    rewrite(run_path(run.id), "transcripts/0.json", lambda text: b"{")
    assert list_runs("") == ([run], [])
    assert load_transcript(run, "drawn_0002").outcome == run.outcomes[1]
    with pytest.raises(CopilotError, match="is damaged"):
        load_transcript(run, "drawn_0001")


def test_a_run_made_for_one_catalog_is_listed_only_there(shop):
    everyones, theirs = saved(shop), saved(shop, listed_on="theirs")
    assert (list_runs("theirs")[0], list_runs("mine")[0]) == ([theirs, everyones], [everyones])


@pytest.mark.parametrize("run_id", ["", "missing", "../outside", "a\0b", "x" * 5_000])
def test_an_id_opens_nothing_outside_the_runs_folder(shop, runs_folder, run_id):
    shutil.copy(run_path(saved(shop).id), runs_folder.parent / "outside.zip")
    with pytest.raises(CopilotError, match="no such run"):
        load_run(run_id)


def test_a_full_disk_keeps_the_finished_runs_and_leaves_nothing_behind(shop, runs_folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    finished = saved(shop)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CopilotError, match="No space left"):
        saved(shop)
    assert list(runs_folder.iterdir()) == [run_path(finished.id)]
    assert list_runs("") == ([finished], [])


def test_a_kill_in_the_middle_of_a_save_leaves_nothing_that_is_trusted(shop, shop_file, runs_folder):
    script = f"""
import os
from copilot import Copilot
from copilot.evaluation.trials import Sample, Trial, record_trial
shop = Copilot.open({str(shop_file)!r})
recording = record_trial(shop, Sample.drawn(shop, 4), Trial())
os.fsync = lambda descriptor: (os.ftruncate(descriptor, 500), os._exit(9))
recording.save()
"""
    finished = saved(shop)
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode == 9
    assert len(list(runs_folder.iterdir())) == 2
    assert list_runs("") == ([finished], [])


def test_a_second_listing_reads_no_file_again_however_many_there_are(runs_folder):
    first = Recording(run_of((1, 1))).save()
    for number in range(600):
        (runs_folder / f"copy-{number}.zip").write_bytes((runs_folder / "run.zip").read_bytes())
    before = {run.id: run for run in list_runs("any")[0]}
    delete_run(first.id)
    after = list_runs("any")[0]
    assert len(after) == 600
    assert all(run is before[run.id] for run in after)
