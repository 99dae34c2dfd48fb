"""Heavy work, run in the background one job at a time, so that leaving a page does not lose it."""

import logging
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from copilot.base.errors import CopilotError
from copilot.base.limits import WAITING_JOBS
from copilot.base.progress import Progress

T = TypeVar("T")

_FINISHED_JOBS_KEPT = 32


class Job(Generic[T]):
    """Starts at once, or when the job that it comes `after` has ended."""

    def __init__(self, label: str, work: Callable[[Progress], T], after: "Job[Any] | None" = None) -> None:
        self.label = label
        self.step = "Waiting for another job to finish" if after else "Starting"
        self.done = 0.0
        self.result: T | None = None
        # One sentence for the visitor.
        self.error: str | None = None
        self._ended = threading.Event()
        # A daemon, so that Ctrl+C stops the server at once. Whatever a job writes, it writes atomically.
        threading.Thread(target=self._run, args=(work, after._ended if after else None), daemon=True).start()

    @property
    def finished(self) -> bool:
        return self._ended.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        return self._ended.wait(seconds)

    def _report(self, step: str, done: float) -> None:
        self.step, self.done = step, min(max(done, 0.0), 1.0)

    def _run(self, work: Callable[[Progress], T], its_turn: threading.Event | None) -> None:
        if its_turn:
            its_turn.wait()
        try:
            self.step = "Starting"
            self.result, self.done = work(self._report), 1.0
        except CopilotError as error:
            self.error = str(error)
        except OSError as error:
            self.error = f"{self.label} failed: {error.strerror or error}."
        except Exception:
            logging.getLogger(__name__).exception("%s failed", self.label)
            self.error = f"{self.label} failed unexpectedly; the server's log has the details."
        finally:
            self._ended.set()


_jobs: dict[str, Job[Any]] = {}
_lock = threading.Lock()


def submit(key: str, label: str, work: Callable[[Progress], T]) -> Job[T]:
    """Queues the work, or joins the unfinished job that has this key."""
    with _lock:
        if key in _jobs and not _jobs[key].finished:
            return _jobs[key]
        finished = [name for name, job in _jobs.items() if job.finished]
        unfinished = [job for job in _jobs.values() if not job.finished]
        if len(unfinished) > WAITING_JOBS:
            raise CopilotError(f"The server is busy, with {WAITING_JOBS} jobs waiting; try again in a few minutes.")
        for name in (*finished[:-_FINISHED_JOBS_KEPT], key):
            _jobs.pop(name, None)
        _jobs[key] = Job(label, work, after=unfinished[-1] if unfinished else None)
        return _jobs[key]


def find(key: str) -> Job[Any] | None:
    return _jobs.get(key)
