"""Embeds a catalog in parts, so that an interrupted build carries on where it stopped."""

import io
import shutil
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.progress import Progress, portion, silent
from copilot.catalog.store import StoredCatalog
from copilot.index.arrays import is_intact, seal
from copilot.models.embeddings import NEEDS_LIBRARIES, embeddings_folder, parts_folder
from copilot.models.encoder import DIMENSIONS, Encoder
from copilot.models.encoder_files import download_model, has_libraries
from copilot.records.product import Product

_PART_ROWS = 512
# More than the model reads.
_CHARACTERS = 500


def build_embeddings(catalog: StoredCatalog, progress: Progress = silent) -> None:
    if not has_libraries():
        raise CopilotError(NEEDS_LIBRARIES)
    target, parts = embeddings_folder(catalog), parts_folder(catalog)
    progress("Fetching the model (23 MB)", 0.0)
    download_model()
    with storage.writing_to(storage.folder(target.parent.name)), storage.locked(target):
        if not is_intact(target):
            parts.mkdir(exist_ok=True)
            with storage.draft_folder(target) as draft:
                _write_vectors(catalog, parts, draft / "vectors.npy", portion(progress, 0.02, 1))
                seal(draft)
        shutil.rmtree(parts, ignore_errors=True)
    progress("Ready", 1.0)


def _write_vectors(catalog: StoredCatalog, parts: Path, path: Path, progress: Progress) -> None:
    encoder, products = Encoder(threads=0), iter(catalog.products())
    header = {"descr": np.dtype(np.float32).str, "fortran_order": False, "shape": (catalog.size, DIMENSIONS)}
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        for start in range(0, catalog.size, _PART_ROWS):
            progress(f"Embedding products ({start:,} of {catalog.size:,})", start / catalog.size)
            texts = [_text(product) for product in islice(products, _PART_ROWS)]
            file.write(_part(parts / f"{start}-{len(texts)}.npz", texts, encoder).tobytes())


def _part(path: Path, texts: list[str], encoder: Encoder) -> np.ndarray:
    """An earlier build's vectors if their checksum holds, or else new ones."""
    try:
        return np.load(io.BytesIO(path.read_bytes()))["vectors"]
    except (OSError, ValueError, KeyError, EOFError, BadZipFile):
        vectors, packed = encoder.encode(texts), io.BytesIO()
        np.savez(packed, vectors=vectors)
        storage.write_atomically(path, packed.getvalue())
        return vectors


def _text(product: Product) -> str:
    pieces = (product.title, *product.categories[-1:], *product.features, *product.description)
    return ". ".join(filter(None, pieces))[:_CHARACTERS]
