"""`make bench`. docs/development.md gives the method."""

import os
import platform
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Annotated

import numpy as np
import typer

from benchmarks import catalogs, measures
from benchmarks.homes import ModelsOption, copy_models, models_in_use, use_home
from benchmarks.reference import Reference
from copilot import Copilot, CopilotError
from copilot.base.limits import MEGABYTE
from copilot.catalog.store import StoredCatalog, import_catalog
from copilot.cli.terminal import CatalogOption, remark
from copilot.engine.core import DEMO_CATALOG
from copilot.evaluation.sessions import Session, draw_sessions, read_sessions
from copilot.settings import AGENT, CHAT


def bench(
    catalog: CatalogOption = None,
    sessions: Annotated[Path | None, typer.Option(help="Play these sessions instead of drawing some.")] = None,
    count: Annotated[int, typer.Option(min=1, help="How many sessions to play.")] = 200,
    starts: Annotated[int, typer.Option(min=1, help="How many warm starts to time.")] = 5,
    twice_the_text: Annotated[bool, typer.Option("--twice-the-text", help="Double each product's text.")] = False,
    products: Annotated[int | None, typer.Option(min=1, help="Repeat or cut the catalog to this size.")] = None,
    models: ModelsOption = None,
) -> None:
    """Measure the copilot beside in-memory SQLite FTS5."""
    if models and (twice_the_text or products):
        raise CopilotError("--models has embeddings only for the catalog as it is, not a larger or smaller one.")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "catalog.jsonl"
        use_home(Path(scratch) / "source")
        source = import_catalog(catalog or DEMO_CATALOG)
        _derive(source, path, twice_the_text, products)
        # An empty home has no index and no embeddings.
        use_home(Path(scratch) / "home")
        first = measures.new_process("ours", path)
        if models:
            copy_models(models, source, import_catalog(path))
        copilot = Copilot.open(path)
        played = read_sessions(sessions, copilot.index)[:count] if sessions else draw_sessions(copilot.index, count)
        print(
            f"{len(copilot.index):,} products, {path.stat().st_size / MEGABYTE:.0f} MB of JSONL, "
            f"{len(played)} sessions, with {models_in_use(copilot)}; {os.cpu_count()} cores, "
            f"{platform.machine()}, Python {platform.python_version()}\n"
            f"First index: {first.seconds_to_answer:.1f} s, peak {first.peak_megabytes:.0f} MB\n\n"
            "| measure | ours | beside | theirs | theirs / ours |\n|---|---|---|---|---|"
        )
        for row in _rows(path, copilot, played, starts):
            print(row, flush=True)


def _derive(source: StoredCatalog, path: Path, twice_the_text: bool, size: int | None) -> None:
    products = list(source.products())
    if twice_the_text:
        products = catalogs.with_twice_the_text(products)
    catalogs.write_jsonl(path, catalogs.resized(products, size or len(products)))


def _rows(path: Path, copilot: Copilot, sessions: list[Session], starts: int) -> Iterator[str]:
    pairs = [[measures.new_process(design, path) for design in ("ours", "reference")] for _ in range(starts)]
    ours, theirs = (median(process.seconds_to_answer for process in side) for side in zip(*pairs, strict=True))
    yield _row("Warm start to first answer", ours, theirs, "s")
    reference = Reference(path)
    for settings in (AGENT, CHAT):
        turns, conversations = measures.whole_turns(path, reference, sessions, settings)
        for name, percentile in (("median", 50), ("95th percentile", 95)):
            ours, theirs = np.percentile([turns.ours, turns.theirs], percentile, axis=1)
            yield _row(f"Turn, {settings.policy} policy, {name} of {len(turns.ours)}", ours, theirs, "ms")
    queries, agreed = measures.keyword_retrieval(copilot, conversations)
    name = f"Keyword retrieval, median (same top ten in {agreed} of {len(queries.ours)})"
    yield _row(name, median(queries.ours), median(queries.theirs), "ms", "DuckDB match_bm25")
    ours, theirs = (
        measures.new_process(design, path, conversations).peak_megabytes for design in ("ours", "reference")
    )
    yield _row("Peak memory while serving", ours, theirs, "MB")


def _row(name: str, ours: float, theirs: float, unit: str, beside: str = "SQLite FTS5") -> str:
    places = 0 if unit == "MB" else 2
    return f"| {name} | {ours:.{places}f} {unit} | {beside} | {theirs:.{places}f} {unit} | {theirs / ours:.2f} |"


try:
    typer.run(bench)
except CopilotError as error:
    remark(str(error))
    sys.exit(1)
