import threading

import pytest

from copilot import CopilotError
from copilot.base import jobs
from copilot.base.limits import WAITING_JOBS

PATIENCE = 60


@pytest.fixture
def gate():
    """Holds jobs until it is set."""
    event = threading.Event()
    yield event
    event.set()
    assert all(job.wait(PATIENCE) for job in list(jobs._jobs.values()))


def test_jobs_run_one_at_a_time_in_order(gate):
    order, started = [], threading.Event()

    def first(progress):
        progress("Half way", 0.5)
        started.set()
        gate.wait()
        order.append("first")
        return 1

    running = jobs.submit("first", "First", first)
    waiting = jobs.submit("second", "Second", lambda progress: order.append("second"))
    started.wait(PATIENCE)
    assert (running.step, running.done, running.finished) == ("Half way", 0.5, False)
    assert waiting.step.startswith("Waiting")
    gate.set()
    assert waiting.wait(PATIENCE)
    assert (order, running.result, running.done) == (["first", "second"], 1, 1.0)


def test_the_same_key_joins_only_an_unfinished_job(gate):
    job = jobs.submit("same", "Same", lambda progress: gate.wait())
    assert jobs.submit("same", "Same", lambda progress: None) is job is jobs.find("same")
    gate.set()
    job.wait(PATIENCE)
    assert jobs.submit("same", "Same", lambda progress: None) is not job


def test_a_full_queue_refuses(gate):
    for number in range(1 + WAITING_JOBS):
        jobs.submit(f"queued {number}", "Queued", lambda progress: gate.wait())
    with pytest.raises(CopilotError, match="busy"):
        jobs.submit("one too many", "Queued", lambda progress: None)


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        (CopilotError("Line 3 is empty."), "Line 3 is empty."),
        (OSError(28, "No space left on device"), "Import failed: No space left on device."),
        (KeyError("secret_name"), "Import failed unexpectedly; the server's log has the details."),
    ],
)
def test_a_failure_is_one_sentence_and_does_not_stop_the_queue(fault, sentence):
    def fail(progress):
        raise fault

    failed, following = jobs.submit("failing", "Import", fail), jobs.submit("next", "Next", lambda progress: "done")
    following.wait(PATIENCE)
    assert (failed.error, following.result) == (sentence, "done")


def test_old_results_are_forgotten():
    for number in range(50):
        jobs.submit(f"old {number}", "Old", lambda progress: None).wait(PATIENCE)
    assert jobs.find("old 0") is None
    assert jobs.find("old 49")
