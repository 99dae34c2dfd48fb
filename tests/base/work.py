"""What the jobs in the tests do. A worker imports it."""

import os
import re
import time

import psutil


def about_itself(progress):
    print("a library's chatter")
    return os.getpid(), psutil.Process().nice()


def hold(gate, progress):
    """Until the file `gate` exists."""
    while not gate.exists():
        progress(f"Held {os.getpid()}", 0.5)
        time.sleep(0.02)
    return time.monotonic()


def run_away(progress):
    """Never gives up the interpreter's lock."""
    progress(f"Held {os.getpid()}", 0.5)
    re.match(r"(a+)+$", "a" * 60 + "b")


def swell(progress):
    kept = []
    for _ in range(60):
        kept.append(b"x" * 10_000_000)
        time.sleep(0.01)


def fail(fault, progress):
    raise fault


def vanish(progress):
    os._exit(3)
