"""What the commands share. Progress and remarks go to stderr, so that stdout holds only results."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich import progress as bars
from rich.console import Console

from copilot.base.progress import Progress
from copilot.catalog.store import StoredCatalog
from copilot.engine.core import Copilot

CatalogOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A shop's export, or any table of products. Default: the invented demo catalog."),
]
# Control codes, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that cannot steer the terminal."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def remark(text: str) -> None:
    typer.echo(printable(text), err=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    console = Console(stderr=True)
    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda step, done: bar.update(task, description=printable(step), completed=done)


def open_copilot(path: Path | None) -> Copilot:
    with progress_bar() as progress:
        copilot = Copilot.open(path, progress=progress)
    introduce(copilot.catalog)
    return copilot


def introduce(catalog: StoredCatalog) -> None:
    remark(f"{catalog.name}: {catalog.size:,} {'invented ' * catalog.invented}product{'s' * (catalog.size != 1)}.")
    if catalog.report.bad_rows:
        remark(catalog.report.summary())
