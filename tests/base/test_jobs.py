import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from copilot import CopilotError
from copilot.base import jobs, limits
from copilot.base.jobs import Job, Kind
from tests.base import work

PATIENCE = 90
RUN = Kind("runs", 600)


def eventually(holds):
    assert any(holds() or time.sleep(0.02) for _ in range(50 * PATIENCE))


def worker_of(job):
    eventually(lambda: job.step.startswith("Held"))
    return int(job.step.split()[1])


def ended(job):
    assert job.wait(PATIENCE)
    return job


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


@pytest.fixture
def start(gate):
    """By default, a job that is held until the gate exists."""

    def submit(task=None, owner="ann", kind=RUN, **options):
        return jobs.submit(Job("Import", task or partial(work.hold, gate), kind, "test", owner, **options))

    yield submit
    gate.touch()
    for job in reversed(jobs.listed("test")):
        jobs.cancel(job, job.owner)
        jobs.dismiss(ended(job))


def test_a_job_runs_in_another_process_at_low_priority(start):
    pid, niceness = ended(start(work.about_itself)).result
    assert pid != os.getpid() and is_gone(pid)
    assert niceness == psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else niceness > os.nice(0)


def test_a_lane_keeps_its_order_and_holds_up_no_other(start, gate):
    first, second = start(), start(owner="bob")
    worker_of(first)
    assert ended(start(work.about_itself, kind=Kind("previews", 600), key="quick")).result
    assert (first.done, first.finished, second.step) == (0.5, False, "Waiting for another job to finish")
    gate.touch()
    assert ended(first).result < ended(second).result


def test_one_visitor_cannot_take_every_worker_of_a_lane(start):
    imports = Kind("catalogs", 600)
    start(kind=imports, key="1")
    second = start(kind=imports, key="2")
    assert ended(start(work.about_itself, "bob", imports)).result
    assert second.step.startswith("Waiting")


def test_an_automatic_job_gives_way_and_starts_again(start, gate):
    automatic = start(owner=None, automatic=True)
    pid = worker_of(automatic)
    assert ended(start(work.about_itself)).result
    assert is_gone(pid) and not automatic.finished
    gate.touch()
    assert ended(automatic).result


def test_only_its_owner_finds_and_cancels_a_job(start):
    tidied = []
    running, waiting = start(work.run_away, tidy=lambda: tidied.append(is_gone(pid))), start(key="next")
    pid = worker_of(running)
    assert (jobs.find("test", "ann"), jobs.find("test", "bob")) == ([running, waiting], [])
    jobs.cancel(running, "bob")
    assert not running.cancelled
    for job in (waiting, running):
        jobs.cancel(job, "ann")
        assert ended(job).error == "Import was cancelled."
    assert tidied == [True]


def test_the_same_job_is_joined_while_under_way_and_a_failure_outlasts_the_next(start):
    failed = ended(start(work.vanish))
    assert failed.error.startswith("Import ended unexpectedly")
    again = start()
    assert start() is again
    assert jobs.find("test", "ann") == [failed, again]


def test_a_visitor_and_a_lane_have_only_so_much_room(start):
    for number in range(limits.JOBS_OF_ONE_VISITOR):
        start(key=str(number))
    with pytest.raises(CopilotError, match="You have 3 jobs under way"):
        start(key="one more")
    for number in range(1 + limits.WAITING_JOBS - limits.JOBS_OF_ONE_VISITOR):
        start(owner=f"visitor {number}")
    with pytest.raises(CopilotError, match="busy"):
        start(owner="latecomer")


def test_a_visitors_many_jobs_push_out_only_their_own(start):
    start(owner="holder")
    for owner in ["bob", *["ann"] * 300]:
        jobs.cancel(start(owner=owner), owner)
    assert len(jobs.find("test", "bob")) == 1
    assert len(jobs.find("test", "ann")) < 20


@pytest.mark.parametrize(
    ("task", "kind", "cause"),
    [
        (work.run_away, Kind("runs", 2), "took more than 2 seconds"),
        (work.run_away, Kind("runs", 600, processor_seconds=2), "took more than 2 seconds of work"),
        (work.run_away, Kind("runs", 600, silent_seconds=2), "made no progress for 2 seconds"),
        (work.swell, Kind("runs", 600, 300 * limits.MEGABYTE), "needed more than 300 MB of memory"),
    ],
)
def test_a_job_past_a_limit_is_stopped(start, task, kind, cause):
    before = psutil.Process().children()
    assert ended(start(task, kind=kind)).error == f"Import was stopped because it {cause}."
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        (CopilotError("Line 3 is empty."), "Line 3 is empty."),
        (OSError(28, "No space left on device"), "Import failed: No space left on device."),
        (KeyError("secret_name"), "Import failed unexpectedly; the server's log has the details."),
    ],
)
def test_a_failure_is_one_sentence(start, fault, sentence):
    assert ended(start(partial(work.fail, fault))).error == sentence


_SERVER = """
import time
from copilot.base import jobs
from tests.base import work
job = jobs.submit(jobs.Job("Import", work.run_away, jobs.Kind("runs", 90), "test"))
while not job.step.startswith("Held") and not job.wait(0.02):
    pass
print(job.step.split()[1], flush=True)
time.sleep(90)
"""


def test_a_worker_does_not_outlive_a_server_that_is_killed():
    with subprocess.Popen(
        [sys.executable, "-c", _SERVER], stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
    ) as server:
        pid = int(server.stdout.readline())
        family = [child.pid for child in psutil.Process(server.pid).children()]
        server.kill()
    eventually(lambda: all(map(is_gone, [pid, *family])))
