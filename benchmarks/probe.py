"""Run in a new process: prints a line at its first answer, plays the conversations on stdin, prints its peak MB."""

import json
import re
import resource
import sys
from collections.abc import Callable
from pathlib import Path

FIRST_MESSAGE = "I'm looking for black leather boots under $80"


def _chats(design: str, catalog: Path) -> Callable[[], Callable[[str], object]]:
    if design == "reference":
        from benchmarks.reference import Reference

        return Reference(catalog).chat
    from copilot import Copilot

    copilot = Copilot.open(catalog)
    return lambda: copilot.chat().say


def _peak_megabytes() -> float:
    if sys.platform == "linux":
        # getrusage would count the parent's memory at the fork.
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2


if __name__ == "__main__":
    new_chat = _chats(sys.argv[1], Path(sys.argv[2]))
    new_chat()(FIRST_MESSAGE)
    print("answered", flush=True)
    for conversation in json.load(sys.stdin):
        say = new_chat()
        for message in conversation:
            say(message)
    print(_peak_megabytes())
