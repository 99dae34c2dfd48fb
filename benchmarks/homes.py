"""A benchmark runs in an empty COPILOT_HOME, into which it may copy what is slow to make."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from copilot import Copilot, CopilotError
from copilot.base import storage
from copilot.catalog.store import StoredCatalog, import_catalog
from copilot.engine.core import DEMO_CATALOG
from copilot.models.embeddings import embeddings_folder, semantic_status


def _home_option(purpose: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="HOME", exists=True, file_okay=False, help=purpose)


IndexOption = Annotated[Path | None, _home_option("Copy the index from this COPILOT_HOME, if it has one.")]
ModelsOption = Annotated[Path | None, _home_option("Use the encoder and the embeddings in this COPILOT_HOME.")]


@contextmanager
def opened_in_scratch(catalog: Path | None, index: Path | None, models: Path | None) -> Iterator[Copilot]:
    with tempfile.TemporaryDirectory() as scratch:
        use_home(Path(scratch))
        if index and (index / "imports").is_dir():
            for name in ("imports", "catalogs"):
                shutil.copytree(index / name, storage.home() / name)
        stored = import_catalog(catalog or DEMO_CATALOG)
        for built in index.glob(f"indexes/{stored.fingerprint}-*") if index else ():
            shutil.copytree(built, storage.home() / "indexes" / built.name)
        if models:
            copy_models(models, stored, stored)
        yield Copilot(stored)


def use_home(home: Path) -> None:
    """With no LLM, whatever the shell has set."""
    os.environ["COPILOT_HOME"] = str(home)
    for name in ("COPILOT_LLM_BASE_URL", "COPILOT_LLM_MODEL"):
        os.environ.pop(name, None)


def copy_models(home: Path, embedded: StoredCatalog, measured: StoredCatalog) -> None:
    """The two catalogs hold the same products in the same order."""
    encoder, vectors = home / "models", home / "embeddings" / embeddings_folder(embedded).name
    if not (encoder.is_dir() and vectors.is_dir()):
        raise CopilotError(f"{home} has no embeddings of this catalog; run `shopping-copilot embed` with it first.")
    shutil.copytree(encoder, storage.home() / "models")
    shutil.copytree(vectors, embeddings_folder(measured))
    if not (status := semantic_status(measured)).ready:
        raise CopilotError(status.sentence)


def models_in_use(copilot: Copilot) -> str:
    return "the encoder and embeddings" if copilot.pipeline.ranker.semantic else "no model"
