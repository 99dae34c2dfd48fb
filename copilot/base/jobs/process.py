"""The server's side of one worker: start it, hear from it, and hold it to its limits.

A plain subprocess, because multiprocessing would run `__main__` again in the child, and under Streamlit that is a page.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeVar, cast

import psutil

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.base.jobs.job import Job

T = TypeVar("T")

_GLANCE_SECONDS = 0.04
# Enough to put the pages first, and not so much that a job starves on a busy machine.
_NICENESS, _AUTOMATIC_NICENESS = 5, 10
_WORKER = "from copilot.base.jobs.worker import main; main()"
# Its input ends when the server does, however that happens. A thread in the worker could not do this: a runaway
# pattern keeps the interpreter's lock.
_GUARD = "import os, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), 9)"


class Interrupted(Exception):
    pass


def run_in_worker(job: Job[T], interrupt: threading.Event) -> T:
    """When this returns or raises, the worker has gone."""
    with _worker(job.automatic) as process:
        line = _Line(job, process)
        line.start()
        try:
            _watch(job, psutil.Process(process.pid), line, interrupt)
        finally:
            process.kill()
            line.join()
    match line.ending:
        case ("result", result):
            return cast(T, result)
        case ("error", sentence):
            raise CopilotError(sentence)
    raise CopilotError(f"{job.label} ended unexpectedly; the server may have run out of memory.")


@contextmanager
def _worker(automatic: bool) -> Iterator["subprocess.Popen[bytes]"]:
    # It imports what the server would, wherever that was started from.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-P", "-c", _WORKER], stdin=pipe, stdout=pipe, env=environment) as process:
        try:
            _lower_priority(process.pid, automatic)
            command = [sys.executable, "-I", "-S", "-c", _GUARD, str(process.pid)]
            with subprocess.Popen(command, stdin=pipe, stderr=subprocess.DEVNULL) as guard:
                try:
                    yield process
                finally:
                    guard.kill()
        finally:
            process.kill()


def _lower_priority(pid: int, automatic: bool) -> None:
    with suppress(psutil.Error):
        if sys.platform == "win32":
            psutil.Process(pid).nice(psutil.IDLE_PRIORITY_CLASS if automatic else psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            psutil.Process(pid).nice(os.nice(0) + (_AUTOMATIC_NICENESS if automatic else _NICENESS))


class _Line(threading.Thread):
    """Sends the work, then passes on the worker's progress until it says how the job ended."""

    def __init__(self, job: Job[Any], process: "subprocess.Popen[bytes]") -> None:
        super().__init__(daemon=True)
        self._job, self._input, self._output = job, cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        self.last_heard = time.monotonic()
        self.ending: tuple[str, Any] | None = None

    def run(self) -> None:
        # A worker that is stopped breaks off in mid-message.
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            with self._input:
                pickle.dump((self._job.label, self._job.work), self._input)
            while (message := pickle.load(self._output))[0] == "progress":
                self.last_heard = time.monotonic()
                self._job.report(*message[1])
            self.ending = message


def _watch(job: Job[Any], worker: psutil.Process, line: _Line, interrupt: threading.Event) -> None:
    started, kind = time.monotonic(), job.kind
    while line.is_alive():
        if interrupt.is_set():
            raise Interrupted
        (memory, processor), now = _usage(worker), time.monotonic()
        excesses = {
            f"needed more than {kind.memory_bytes // limits.MEGABYTE:,} MB of memory": memory > kind.memory_bytes,
            f"took more than {_duration(kind.seconds)}": now - started > kind.seconds,
            f"made no progress for {_duration(kind.silent_seconds)}": now - line.last_heard > kind.silent_seconds,
            f"took more than {_duration(kind.processor_seconds)} of work": processor > kind.processor_seconds,
        }
        if cause := next((cause for cause, exceeded in excesses.items() if exceeded), None):
            raise CopilotError(f"{job.label} was stopped because it {cause}.")
        line.join(_GLANCE_SECONDS)


def _usage(worker: psutil.Process) -> tuple[int, float]:
    """Bytes of memory and seconds of processor time."""
    try:
        # On Windows a virtual environment's python.exe only launches the real one.
        family = [worker, *(worker.children() if sys.platform == "win32" else ())]
        return sum(one.memory_info().rss for one in family), sum(sum(one.cpu_times()[:2]) for one in family)
    except psutil.Error:
        return 0, 0.0


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} seconds" if seconds < 120 else f"{seconds / 60:.0f} minutes"
