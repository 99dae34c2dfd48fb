from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Called with what is being done and the share of the whole job that is finished, from 0 to 1.
Progress = Callable[[str, float], None]


def silent(step: str, done: float) -> None:
    """The progress callback for callers that show none."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """Let one part of a job report from 0 to 1 within its own stretch of the bar."""
    return lambda step, done: progress(step, start + (end - start) * done)


class _NotReady(Exception):
    pass


def if_ready(open_it: Callable[[Progress], T]) -> T | None:
    """Opens what an earlier job has built. None, before any work is done, if there would be progress to report."""

    def refuse_work(step: str, done: float) -> None:
        if done < 1:
            raise _NotReady

    try:
        return open_it(refuse_work)
    except _NotReady:
        return None
