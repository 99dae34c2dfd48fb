from collections.abc import Callable

# Called with what is being done and the share of the whole job that is finished, from 0 to 1.
Progress = Callable[[str, float], None]


def silent(step: str, done: float) -> None:
    """The progress callback for callers that show none."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """Let one part of a job report from 0 to 1 within its own stretch of the bar."""
    return lambda step, done: progress(step, start + (end - start) * done)
