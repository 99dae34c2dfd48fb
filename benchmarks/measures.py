"""Each measure alternates between the two sides, so that a busy moment on the machine slows both."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.reference import Reference
from copilot import Copilot, CopilotError
from copilot.base.text import words
from copilot.evaluation.runner import play
from copilot.evaluation.sessions import Session
from copilot.settings import LIST_LENGTH, Settings

Conversations = list[list[str]]
_KEYWORD_QUERIES = 50


@dataclass
class Timings:
    """Milliseconds, in pairs."""

    ours: list[float] = field(default_factory=list)
    theirs: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Process:
    seconds_to_answer: float
    peak_megabytes: float


def new_process(design: str, catalog: Path, conversations: Sequence[list[str]] = ()) -> Process:
    command, root = [sys.executable, "-m", "benchmarks.probe", design, str(catalog)], Path(__file__).parents[1]
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        process.stdout.readline()
        seconds = time.perf_counter() - started
        peak, _ = process.communicate(json.dumps(conversations))
    if process.returncode:
        raise CopilotError(f"The process that measures '{design}' failed.")
    return Process(seconds, float(peak))


def whole_turns(
    catalog: Path, reference: Reference, sessions: list[Session], settings: Settings
) -> tuple[Timings, Conversations]:
    """A newly opened copilot meets each shopper once; the reference then hears the same messages."""
    timings, conversations = Timings(), []
    for transcript in play(Copilot.open(catalog), sessions, settings):
        say = reference.chat()
        for step in transcript.steps:
            if step.error:
                raise CopilotError(f"A turn failed, so its time would mean nothing: {step.error}")
            timings.ours.append(step.milliseconds)
            timings.theirs.append(_timed(say, step.turn.said)[0])
        conversations.append([step.turn.said for step in transcript.steps])
    return timings, conversations


def keyword_retrieval(copilot: Copilot, conversations: Conversations) -> tuple[Timings, int]:
    """Against DuckDB's match_bm25. Also counts the queries whose top ten are the same, in the same order."""
    top, timings, agreed = copilot.index.keywords.top, Timings(), 0
    queries = [words(" ".join(messages)) for messages in conversations[:_KEYWORD_QUERIES]]
    # Connecting is no part of a query.
    top(queries[0], LIST_LENGTH, "duckdb")
    for query in queries:
        (ours, our_rows), (theirs, their_rows) = (_timed(top, query, LIST_LENGTH, by) for by in ("memory", "duckdb"))
        timings.ours.append(ours)
        timings.theirs.append(theirs)
        agreed += our_rows.tolist() == their_rows.tolist()
    return timings, agreed


def _timed(work: Callable[..., Any], *arguments: object) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work(*arguments)
    return 1000 * (time.perf_counter() - started), result
