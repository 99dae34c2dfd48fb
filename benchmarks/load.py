"""Many visitors at once, through the real server: `python -m benchmarks.load`. docs/development.md gives the method."""

import asyncio
import math
import os
import random
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import numpy as np
import psutil
import typer

from benchmarks import catalogs
from benchmarks.client import Answer, Visitor, visit
from benchmarks.homes import IndexOption, ModelsOption, models_in_use, opened_in_scratch
from copilot import Copilot, CopilotError
from copilot.base import storage
from copilot.base.limits import CHAT_TURNS, MEGABYTE
from copilot.cli.terminal import CatalogOption, remark
from tests.browser.serving import Server

_MESSAGES = (
    "I'm looking for {kind} for {occasion}",
    "{colour} would be nice",
    "under ${price}",
    "show me more",
    "no {material}, please",
    "actually make it {kind}",
    "something {quality}, in {colour}",
    "best rated",
)
_WORDS = {
    "occasion": ("work", "a wedding", "the weekend", "a trip", "winter", "summer", "my mum", "my husband"),
    "colour": ("black", "white", "navy", "green", "red", "grey", "brown", "pink", "blue", "beige"),
    "material": ("polyester", "wool", "leather", "nylon", "spandex", "suede"),
    "quality": ("comfortable", "lightweight", "durable", "casual", "classic", "warm"),
    "price": tuple(map(str, range(30, 150, 5))),
}
_KINDS = 30
_GLANCE_SECONDS = 0.1


@dataclass(frozen=True)
class Exchange:
    due: float
    milliseconds: float
    answer: Answer


@dataclass
class Load:
    chats: list[list[Exchange]] = field(default_factory=list)
    processor_seconds: float = 0
    peak_bytes: int = 0
    import_ended: float = math.inf


def main(
    catalog: CatalogOption = None,
    visitors: Annotated[int, typer.Option(min=1, max=1000, help="How many chat at once.")] = 100,
    messages: Annotated[int, typer.Option(min=1, max=CHAT_TURNS, help="How many each sends.")] = 8,
    every: Annotated[float, typer.Option(min=0, help="Seconds between a visitor's messages.")] = 5,
    importing: Annotated[int, typer.Option(min=0, metavar="N", help="Import this many products meanwhile.")] = 0,
    index: IndexOption = None,
    models: ModelsOption = None,
) -> None:
    """Time from a message to its cards under load. Fails if anyone's answers differ from those they get alone."""
    with opened_in_scratch(catalog, index, models) as copilot:
        warm_up, *scripts = (script(copilot, seed, messages) for seed in range(visitors + 1))
        upload = _another_catalog(copilot, importing) if importing else None
        server = Server(storage.home(), COPILOT_CATALOG=catalog.resolve() if catalog else "", COPILOT_HOSTED=1)
        try:
            load = asyncio.run(_run(server, warm_up, scripts, every, upload))
        finally:
            server.stop()
        print(
            f"{visitors} visitors, {messages} messages each, one every {every:g} s; {len(copilot.index):,} products, "
            f"with {models_in_use(copilot)}; {os.cpu_count()} cores"
        )
        _report(load, importing)
        same = sum(is_as_alone(copilot, said, chat) for said, chat in zip(scripts, load.chats, strict=True))
    print(f"Answered as if alone: {same} of {visitors} visitors")
    raise typer.Exit(same != visitors)


def script(copilot: Copilot, seed: int, length: int) -> list[str]:
    """Each visitor has words of their own, so that few turns are answered from a cache."""
    chance, words = random.Random(seed), _WORDS | {"kind": tuple(copilot.index.kind_counts())[:_KINDS]}
    return [
        message.format_map({name: chance.choice(choices) for name, choices in words.items()})
        for message in islice(cycle(_MESSAGES), length)
    ]


def is_as_alone(copilot: Copilot, said: list[str], chat: list[Exchange]) -> bool:
    replies = map(copilot.chat().say, said)
    alone = [Answer(reply.message, tuple(product.id for product in reply.products)) for reply in replies]
    return [exchange.answer for exchange in chat] == alone


def _another_catalog(copilot: Copilot, size: int) -> Path:
    """New ids, or the server would find that it has these products already."""
    products, path = list(islice(copilot.index.products(), size)), storage.home() / "another.jsonl"
    catalogs.write_jsonl(path, islice(catalogs.resized(products, len(products) + size), len(products), None))
    return path


async def _run(server: Server, warm_up: list[str], scripts: list[list[str]], every: float, upload: Path | None) -> Load:
    load, process = Load(), psutil.Process(server.process.pid)
    async with visit(server.url) as first:
        await _chat(first, warm_up, time.perf_counter(), 0)
    async with AsyncExitStack() as visits:
        visitors = [await visits.enter_async_context(visit(server.url)) for _ in scripts]
        watchers = [asyncio.create_task(_watch_memory(process, load))]
        if upload:
            uploader = await visits.enter_async_context(visit(server.url, "catalog"))
            await uploader.start_import(upload)
            watchers.append(asyncio.create_task(_watch_import(uploader, load)))
        chance, start, used = random.Random(0), time.perf_counter(), sum(process.cpu_times()[:2])
        # At random moments rather than evenly spaced, as people's messages bunch up.
        chats = (
            _chat(visitor, said, start + chance.uniform(0, every), every)
            for visitor, said in zip(visitors, scripts, strict=True)
        )
        load.chats = await asyncio.gather(*chats)
        load.processor_seconds = sum(process.cpu_times()[:2]) - used
        for watcher in watchers:
            if not watcher.cancel():
                watcher.result()
    return load


async def _chat(visitor: Visitor, said: list[str], start: float, every: float) -> list[Exchange]:
    exchanges = []
    for number, message in enumerate(said):
        # Timed from when it was due, or a slow server would be spared by its own delay.
        due = start + number * every
        await asyncio.sleep(due - time.perf_counter())
        await visitor.say(message)
        exchanges.append(Exchange(due, 1000 * (time.perf_counter() - due), visitor.answer()))
        await visitor.finish()
    return exchanges


async def _watch_memory(process: psutil.Process, load: Load) -> None:
    while True:
        load.peak_bytes = max(load.peak_bytes, process.memory_info().rss)
        await asyncio.sleep(_GLANCE_SECONDS)


async def _watch_import(uploader: Visitor, load: Load) -> None:
    await uploader.finish_import()
    load.import_ended = time.perf_counter()


def _report(load: Load, importing: int) -> None:
    exchanges = [exchange for chat in load.chats for exchange in chat]
    print(f"Send to cards: {_spread(exchanges)}")
    if importing:
        meanwhile = [exchange for exchange in exchanges if exchange.due < load.import_ended]
        print(f"While importing {importing:,} products: {_spread(meanwhile)}")
    print(f"Server CPU per turn: {1000 * load.processor_seconds / len(exchanges):.1f} ms")
    print(f"Server's peak memory: {load.peak_bytes / MEGABYTE:.0f} MB", flush=True)


def _spread(exchanges: list[Exchange]) -> str:
    if not exchanges:
        return "no turns"
    median, high, slowest = np.percentile([exchange.milliseconds for exchange in exchanges], (50, 95, 100))
    return f"median {median:.0f} ms, 95th percentile {high:.0f} ms, slowest {slowest:.0f} ms of {len(exchanges)} turns"


if __name__ == "__main__":
    try:
        typer.run(main)
    except CopilotError as error:
        remark(str(error))
        sys.exit(1)
