import math
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from copilot.base import limits
from copilot.base.progress import Progress

T = TypeVar("T")

# Each lane has its own workers, so that quick work never waits behind slow work.
Lane = Literal["previews", "catalogs", "runs", "downloads"]
WORKERS: dict[Lane, int] = {"previews": 2, "catalogs": 2, "runs": 1, "downloads": 2}


@dataclass(frozen=True)
class Kind:
    """Where a job waits, and the limits past which it is stopped."""

    lane: Lane
    seconds: float
    memory_bytes: int = limits.JOB_BYTES
    # A short limit is set in processor time, so that a busy machine does not refuse a sound file.
    processor_seconds: float = math.inf
    # Without any report of progress.
    silent_seconds: float = limits.SILENT_JOB_SECONDS


@dataclass(eq=False)
class Job(Generic[T]):
    label: str
    # It is pickled, and so is its result: a function of a module, or a `partial` of one.
    work: Callable[[Progress], T] | None = field(repr=False)
    kind: Kind
    # What a page finds it by.
    topic: str
    # The visitor who started it, and who alone may cancel it.
    owner: str | None = field(default=None, repr=False)
    # Nobody asked for it, so it gives way to a job that somebody did, and starts again afterwards.
    automatic: bool = False
    # Tells apart the jobs that one owner may have under way on a topic.
    key: str = ""
    # Called in the server once the worker has gone, to clear what a stopped one leaves.
    tidy: Callable[[], None] | None = None

    id: str = field(init=False, default_factory=lambda: secrets.token_hex(8))
    step: str = field(init=False, default="Waiting for another job to finish")
    done: float = field(init=False, default=0.0)
    result: T | None = field(init=False, default=None)
    # One sentence for the visitor.
    error: str | None = field(init=False, default=None)
    cancelled: bool = field(init=False, default=False)
    _ended: threading.Event = field(init=False, default_factory=threading.Event)

    @property
    def finished(self) -> bool:
        return self._ended.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        return self._ended.wait(seconds)

    def report(self, step: str, done: float) -> None:
        self.step, self.done = step, min(max(done, 0.0), 1.0)

    def end(self, result: T | None, error: str | None) -> None:
        # The work may hold a whole upload.
        self.work, self.result, self.error = None, result, error
        self._ended.set()
