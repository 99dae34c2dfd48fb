"""A user's text file, plain or gzipped, line by line and within the limits."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import webencodings

from copilot import limits
from copilot.errors import CopilotError
from copilot.progress import Progress, silent

_CHUNK_BYTES = 256 * 1024
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise CopilotError(f"{path.name} is a damaged or incomplete gzip file.") from error
    except FileNotFoundError as error:
        raise CopilotError(f"There is no file at {path}.") from error
    except OSError as error:
        raise CopilotError(f"Could not read {path}: {error.strerror or error}.") from error


def text_lines(path: Path, progress: Progress = silent) -> Iterator[str]:
    """Each line with its ending. The text is UTF-8 unless a byte-order mark says UTF-16."""
    count, unfinished = 0, ""
    try:
        for text in webencodings.iter_decode(_chunks(path, progress), "utf-8", errors="strict")[0]:
            lines = io.StringIO(unfinished + text, newline="").readlines()
            for line in lines:
                if len(line) > limits.LINE_BYTES:
                    raise CopilotError(
                        f"{path.name}, line {count + 1}: longer than the limit of {limits.LINE_BYTES:,} characters."
                    )
            unfinished = lines.pop()
            yield from lines
            count += len(lines)
    except UnicodeDecodeError as error:
        number = count + 1 + unfinished.count("\n") + error.object[: error.start].count(b"\n")
        raise CopilotError(f"{path.name}, line {number}: not UTF-8 text; save the file as UTF-8.") from error
    if unfinished:
        yield unfinished


def json_lines(path: Path, progress: Progress = silent) -> Iterator[tuple[int, object | CopilotError]]:
    """The number of each line that is not blank, with its value or the cause (alone) of its being bad.

    A fault of the whole file is raised.
    """
    for number, line in enumerate(text_lines(path, progress), 1):
        if not line.isspace():
            yield number, _parsed(line)


def _parsed(line: str) -> object | CopilotError:
    try:
        value = json.loads(line)
        if _ESCAPED_SURROGATE.search(line):
            # Half of a surrogate pair is legal JSON, but cannot be stored.
            return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
        return value
    except json.JSONDecodeError as error:
        return CopilotError(f"not valid JSON at character {error.pos + 1}")
    except (RecursionError, ValueError):
        return CopilotError("JSON that is nested too deeply or holds too long a number")


def _chunks(path: Path, progress: Progress) -> Iterator[bytes]:
    with opened(path) as file:
        size, unpacked = path.stat().st_size, 0
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        while chunk := stream.read(_CHUNK_BYTES):
            unpacked += len(chunk)
            if max(size, unpacked) > limits.UNPACKED_BYTES:
                raise CopilotError(
                    f"{path.name} holds more than the limit of {limits.UNPACKED_BYTES // limits.MEGABYTE:,} MB of text."
                )
            progress(f"Reading {path.name}", file.tell() / max(size, 1))
            yield chunk
