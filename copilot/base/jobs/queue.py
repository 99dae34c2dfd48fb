"""Which job runs when, and the record from which a page finds it again."""

import logging
import threading
from typing import Any, TypeVar

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.base.jobs.job import WORKERS, Job
from copilot.base.jobs.process import Interrupted, run_in_worker
from copilot.base.jobs.worker import sentence_for

T = TypeVar("T")

_FINISHED_KEPT = 256
_FINISHED_KEPT_FOR_ONE = 16

# Oldest first.
_jobs: list[Job[Any]] = []
# With the event that interrupts each.
_running: dict[Job[Any], threading.Event] = {}
_lock = threading.RLock()


def submit(job: Job[T]) -> Job[T]:
    """Queues the job, or returns the same one if it is already under way."""
    with _lock:
        for twin in listed(job.topic):
            if (twin.owner, twin.key) == (job.owner, job.key) and not twin.finished and not twin.cancelled:
                return twin
        _check_room(job)
        _forget_old(job.owner)
        _jobs.append(job)
        _start_due()
    return job


def listed(topic: str) -> list[Job[Any]]:
    """Everyone's, oldest first, until they are dismissed."""
    with _lock:
        return [job for job in _jobs if job.topic == topic]


def find(topic: str, owner: str | None) -> list[Job[Any]]:
    return [job for job in listed(topic) if job.owner == owner]


def cancel(job: Job[Any], visitor: str) -> None:
    """Does nothing unless this visitor started it."""
    with _lock:
        if job.owner != visitor or job.finished:
            return
        job.cancelled = True
        if job in _running:
            _running[job].set()
        else:
            job.end(None, _cancellation(job))


def dismiss(job: Job[Any]) -> None:
    """Forgets a finished job, once its result has been used or its error read."""
    with _lock:
        if job.finished and job in _jobs:
            _jobs.remove(job)


def _check_room(job: Job[Any]) -> None:
    rivals = [
        other
        for other in _jobs
        if (other.kind.lane, other.automatic) == (job.kind.lane, job.automatic)
        and not (other.finished or other.cancelled)
    ]
    if job.owner and sum(other.owner == job.owner for other in rivals) >= limits.JOBS_OF_ONE_VISITOR:
        raise CopilotError(f"You have {limits.JOBS_OF_ONE_VISITOR} jobs under way; wait for one, or cancel it.")
    if sum(other not in _running for other in rivals) >= limits.WAITING_JOBS:
        raise CopilotError(f"The server is busy, with {limits.WAITING_JOBS} jobs waiting; try again in a few minutes.")


def _forget_old(owner: str | None) -> None:
    """One visitor's many jobs push out their own, not another's."""
    if owner:
        for job in [job for job in _jobs if job.finished and job.owner == owner][:-_FINISHED_KEPT_FOR_ONE]:
            dismiss(job)
    for job in [job for job in _jobs if job.finished][:-_FINISHED_KEPT]:
        dismiss(job)


def _start_due() -> None:
    waiting = [job for job in _jobs if not job.finished and job not in _running]
    for job in sorted(waiting, key=lambda job: job.automatic):
        ahead = [other for other in _running if other.kind.lane == job.kind.lane]
        if job.owner and any(other.owner == job.owner for other in ahead):
            continue
        if len(ahead) < WORKERS[job.kind.lane]:
            job.report("Starting", 0.0)
            _running[job] = threading.Event()
            # A daemon, so that Ctrl+C stops the server at once. Whatever a job writes, it writes atomically.
            threading.Thread(target=_see_through, args=(job, _running[job]), daemon=True).start()
        elif not job.automatic and (giving_way := next((other for other in ahead if other.automatic), None)):
            _running[giving_way].set()


def _see_through(job: Job[Any], interrupt: threading.Event) -> None:
    result = error = None
    interrupted = False
    try:
        result = run_in_worker(job, interrupt)
    except Interrupted:
        interrupted = True
    except Exception as fault:
        error = sentence_for(fault, job.label)
    try:
        if job.tidy:
            job.tidy()
    except (OSError, CopilotError):
        logging.getLogger(__name__).exception("Could not tidy up after %s", job.label)
    with _lock:
        del _running[job]
        if job.cancelled:
            job.end(None, _cancellation(job))
        elif interrupted:
            job.step = "Waiting for a visitor's job to finish"
        else:
            job.end(result, error)
        _start_due()


def _cancellation(job: Job[Any]) -> str:
    return f"{job.label} was cancelled."
