import sys
from typing import Annotated

import typer

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.progress import Progress
from copilot.catalog.store import StoredCatalog, import_catalog
from copilot.cli.terminal import CatalogOption, introduce, progress_bar, remark
from copilot.engine.core import DEMO_CATALOG
from copilot.models.embedding_build import build_embeddings
from copilot.models.embeddings import semantic_status


def embed(
    catalog: CatalogOption = None,
    optional: Annotated[
        bool, typer.Option("--optional", help="For setting up: say nothing if it is done, and succeed if it cannot be.")
    ] = False,
) -> None:
    """Turn on semantic matching. Downloads the model (23 MB) and embeds the catalog; resumes if interrupted."""
    # Nothing can go on without this.
    storage.home()
    with progress_bar() as progress:
        stored = import_catalog(catalog or DEMO_CATALOG, progress=progress)
    if optional and semantic_status(stored).ready:
        return
    try:
        _build(stored)
    except CopilotError as error:
        if not optional:
            raise
        remark(f"{error} The copilot works without it.")
    else:
        introduce(stored)
        remark("Semantic matching is on for this catalog from its next start.")


def _build(stored: StoredCatalog) -> None:
    with progress_bar() as bar:
        build_embeddings(stored, bar if sys.stderr.isatty() else _tenths())


def _tenths() -> Progress:
    """A log or a pipe shows no bar, so it gets a line for each tenth."""
    reported = {0, 10}

    def report(step: str, done: float) -> None:
        if (tenth := int(done * 10)) not in reported:
            reported.add(tenth)
            remark(step)

    return report
