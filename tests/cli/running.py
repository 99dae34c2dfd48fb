import os
import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "copilot"]


def environment(**variables):
    return os.environ | {name: str(value) for name, value in ({"PYTHONPATH": ROOT} | variables).items()}


def run(*arguments, typed="", **variables):
    """Runs the real command. Escaped surrogates in `typed` stand for bytes that are not UTF-8."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        env=environment(**variables),
        timeout=300,
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
