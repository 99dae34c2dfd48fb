"""A user's text file, plain or gzipped, line by line and within the limits."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import dropwhile, islice
from pathlib import Path

import webencodings

from copilot.base import limits
from copilot.base.errors import CopilotError

_CHUNK_BYTES = 256 * 1024
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    try:
        check_size(path, [path.stat().st_size], limits.UNPACKED_BYTES)
        if not path.is_file():
            raise CopilotError(f"{path} is not a file.")
        with path.open("rb") as file:
            yield file
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise CopilotError(f"{path.name} is a damaged or incomplete gzip file.") from error
    except FileNotFoundError as error:
        raise CopilotError(f"There is no file at {path}.") from error
    except OSError as error:
        raise CopilotError(f"Could not read {path}: {error.strerror or error}.") from error


class Allowance:
    """How much more a file may unpack to. A small file must not buy a long job."""

    def __init__(self, path: Path, limit: int) -> None:
        self._name, self._limit, self._spent = path.name, limit, 0
        self._believable = max(limits.ALWAYS_UNPACKED_BYTES, limits.PACKING_RATIO * path.stat().st_size)

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > self._limit:
            megabytes = self._limit // limits.MEGABYTE
            raise CopilotError(f"{self._name} holds more than the limit of {megabytes:,} MB, unpacked.")
        if self._spent > self._believable:
            raise CopilotError(
                f"{self._name} unpacks to more than the limit of {limits.PACKING_RATIO} times its size;"
                " save it as plain CSV or JSONL."
            )


def check_size(path: Path, sizes: Iterable[int], limit: int) -> None:
    allowance = Allowance(path, limit)
    for size in sizes:
        allowance.spend(size)


def unpacked_chunks(path: Path) -> Iterator[bytes]:
    with opened(path) as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        while chunk := stream.read(_CHUNK_BYTES):
            check_size(path, [stream.tell()], limits.UNPACKED_BYTES)
            yield chunk


def encoding_of(path: Path) -> str:
    """UTF-8, or the Windows-1252 in which Excel saves a CSV file, judged on the first lines that could tell."""
    from charset_normalizer import from_bytes

    chunk, following = (*islice(dropwhile(bytes.isascii, unpacked_chunks(path)), 2), b"", b"")[:2]
    # It ends with a line, and so not within a character.
    sample = chunk + b"".join(following.splitlines()[:1])
    found = from_bytes(sample, cp_isolation=["utf_8", "cp1252"], preemptive_behaviour=False).best()
    return "windows-1252" if found and found.encoding == "cp1252" else "utf-8"


def text_chunks(path: Path) -> Iterator[str]:
    try:
        yield from webencodings.iter_decode(unpacked_chunks(path), "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise CopilotError(f"{path.name} is not UTF-8 text; save the file as UTF-8.") from error


def text_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Each line with its ending. A byte-order mark, for UTF-8 or UTF-16, overrules the encoding."""
    count, unfinished = 0, ""
    try:
        for text in webencodings.iter_decode(unpacked_chunks(path), encoding, errors="strict")[0]:
            lines = io.StringIO(unfinished + text, newline="").readlines()
            # Only a line carried over from earlier chunks can be this long.
            if len(lines[0]) > limits.LINE_BYTES:
                raise CopilotError(
                    f"{path.name}, line {count + 1}: longer than the limit of {limits.LINE_BYTES:,} characters."
                )
            unfinished = lines.pop()
            count += len(lines)
            if count > limits.FILE_LINES:
                raise CopilotError(f"{path.name} has more than the limit of {limits.FILE_LINES:,} lines.")
            yield from lines
    except UnicodeDecodeError as error:
        number = count + 1 + unfinished.count("\n") + error.object[: error.start].count(b"\n")
        raise CopilotError(f"{path.name}, line {number}: not UTF-8 text; save the file as UTF-8.") from error
    if unfinished:
        yield unfinished


def json_lines(path: Path) -> Iterator[tuple[int, object | CopilotError]]:
    """The number of each line that is not blank, with its value or the cause (alone) of its being bad.

    A fault of the whole file is raised.
    """
    for number, line in enumerate(text_lines(path), 1):
        if not line.isspace():
            yield number, parsed_json(line)


def parsed_json(text: str) -> object | CopilotError:
    try:
        value = json.loads(text)
        if _ESCAPED_SURROGATE.search(text):
            # Half of a surrogate pair is legal JSON, but cannot be stored.
            return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
        return value
    except json.JSONDecodeError as error:
        return CopilotError(f"not valid JSON at character {error.pos + 1}")
    except (RecursionError, ValueError):
        return CopilotError("JSON that is nested too deeply or holds too long a number")
