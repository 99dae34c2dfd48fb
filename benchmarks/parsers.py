"""`python -m benchmarks.parsers`: does the time of each of our own parsers grow only with its input?

Each parser reads each repeated piece at one length and at eight times that. The growth is the exponent of the
CPU time, for the worst piece: 1 is linear and 2 quadratic. The command fails if any is over 1.5.
"""

import math
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from copilot import Copilot, CopilotError, Product
from copilot.base import limits
from copilot.catalog import cells
from copilot.catalog.reading import Reading
from copilot.index.listed_sizes import sizes_of
from copilot.index.sizes import find_sizes

PIECES = (
    *(
        "1",
        "1 ",
        "1,",
        "1.",
        "1-",
        "1/",
        "1x",
        "$1",
        "x",
        "a ",
        " ",
        ",",
        ";",
        '"',
        "'",
        "\\",
        "(",
        "[",
        "[a ",
        "[a]",
        "{{a ",
        ",a=",
    ),
    *("&", "&a", "<a ", "<p>", "</p>", "<b>x", "<!--", "http://a", "size ", "extra ", "not ", "red or ", "é", "\n"),
)
Parser = Callable[[str], object]
_FACTOR = 8
_CELL_LENGTH = 8_000
_STEEPEST = 1.5
# Below this, the clock's noise outweighs the parser.
_SHORTEST_SECONDS = 0.002


def file_parsers(folder: Path) -> dict[str, Parser]:
    def read(content: str) -> object:
        (folder / "shop.csv").write_text(content, encoding="utf-8")
        return list(Reading(folder / "shop.csv").products())

    def under(columns: str) -> Parser:
        count = columns.count(",") + 1
        return lambda text: read(f"Name,{columns}\nCap" + count * (',"' + text.replace('"', '""') + '"'))

    return {
        "cells": lambda text: (
            cells.code(text),
            cells.items(f"[{text}]"),
            cells.link(f"http://a{text}"),
            cells.pairs(text),
        ),
        "descriptions": lambda text: (cells.prose(text), cells.prose(f"<p>{text}")),
        "sizes": lambda text: (find_sizes(text), sizes_of(Product("A", text, details={"Size": text}))),
        "prices and ratings": under("Price,Rating,Reviews"),
        "options and categories": under("Size,Colour,Category,Details"),
        "sale dates and stock": under("Price,Sale price,Sale ends,Stock,Currency,SKU"),
        "header finding": lambda text: read(f"{text}\nName,Price\nCap,5\n{text}"),
    }


def growth(parser: Parser, piece: str, length: int) -> tuple[float, float]:
    """The exponent, and the seconds taken at the greater length."""
    short, long = (_seconds(parser, piece * (size // len(piece))) for size in (length, length * _FACTOR))
    return math.log(max(long, _SHORTEST_SECONDS) / max(short, _SHORTEST_SECONDS), _FACTOR), long


def _seconds(parser: Parser, text: str) -> float:
    times = []
    for _ in range(2):
        start = time.process_time()
        with suppress(CopilotError):
            parser(text)
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COPILOT_HOME"] = scratch
        for name in ("COPILOT_LLM_BASE_URL", "COPILOT_LLM_MODEL"):
            os.environ.pop(name, None)
        copilot = Copilot.open()
        parsers = [(name, parser, _CELL_LENGTH) for name, parser in file_parsers(Path(scratch)).items()]
        parsers.append(("messages", lambda text: copilot.chat().say(text), limits.MESSAGE_CHARACTERS // _FACTOR))
        print("| parser | characters | slowest | steepest growth | on |\n|---|---|---|---|---|")
        steepest = 0.0
        for name, parser, length in parsers:
            found = {piece: growth(parser, piece, length) for piece in PIECES}
            worst, slowest = max(found, key=found.__getitem__), max(seconds for _, seconds in found.values())
            steepest = max(steepest, found[worst][0])
            print(f"| {name} | {length * _FACTOR:,} | {slowest * 1000:.0f} ms | {found[worst][0]:.2f} | {worst!r} |")
    sys.exit(steepest > _STEEPEST)


if __name__ == "__main__":
    main()
