"""The worker's side: one job comes in on standard input, and its progress and ending go out on standard output."""

import logging
import os
import pickle
import signal
import sys

from copilot.base.errors import CopilotError


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    output = os.fdopen(os.dup(1), "wb")
    # Whatever a library prints goes to the log.
    os.dup2(2, 1)

    def send(*message: object) -> None:
        output.write(pickle.dumps(message))
        output.flush()

    label, work = pickle.load(sys.stdin.buffer)
    try:
        send("result", work(lambda step, done: send("progress", (step, done))))
    except Exception as error:
        send("error", sentence_for(error, label))


def sentence_for(error: Exception, label: str) -> str:
    if isinstance(error, CopilotError):
        return str(error)
    if isinstance(error, OSError):
        return f"{label} failed: {error.strerror or error}."
    if isinstance(error, MemoryError):
        return f"{label} failed: the server ran out of memory."
    logging.getLogger(__name__).error("%s failed", label, exc_info=error)
    return f"{label} failed unexpectedly; the server's log has the details."
