"""A catalog's embeddings at query time. Nothing here uses the network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from copilot.base import storage
from copilot.catalog.store import StoredCatalog
from copilot.index.arrays import is_intact, load_arrays
from copilot.models.encoder import Encoder, shared_encoder
from copilot.models.encoder_files import has_libraries, has_model

NEEDS_LIBRARIES = (
    "Semantic matching needs its optional libraries: pip install -r requirements-semantic.txt in a checkout, "
    "or else the package's [semantic] extra. On a Mac they need Apple silicon and macOS 14."
)
# Raise it when the model or a product's text changes.
_FORMAT = 1
# Above this share of the catalog, scoring every row is quicker than gathering the chosen ones.
_GATHER_SHARE = 0.15
_CACHED_MESSAGES = 2048


@dataclass(frozen=True)
class Status:
    ready: bool
    can_build: bool
    sentence: str


class SemanticIndex:
    def __init__(self, vectors: np.ndarray, encoder: Encoder) -> None:
        self._vectors, self.encoder = vectors, encoder
        # A message is encoded once, for its own turn and for every later search that it is behind.
        self.vector = lru_cache(_CACHED_MESSAGES)(lambda text: encoder.read(text).meaning)

    def meaning(self, messages: Sequence[str]) -> np.ndarray:
        return _direction(np.array([self.vector(message) for message in messages]))

    def centre(self, rows: np.ndarray) -> np.ndarray:
        return _direction(self._vectors[rows])

    def similarities(self, meaning: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The cosine between a unit vector and the product in each row."""
        # vecdot stays on one core; a matrix product spreads over threads, and is twice as slow on a busy machine.
        if len(rows) > _GATHER_SHARE * len(self._vectors):
            return np.vecdot(self._vectors, meaning).take(rows)
        return np.vecdot(self._vectors.take(rows, axis=0), meaning)


def _direction(vectors: np.ndarray) -> np.ndarray:
    total = vectors.sum(axis=0)
    return total / np.linalg.norm(total)


def embeddings_folder(catalog: StoredCatalog) -> Path:
    return storage.home() / "embeddings" / f"{catalog.fingerprint}-{_FORMAT}"


def parts_folder(catalog: StoredCatalog) -> Path:
    """Holds the finished parts of a build that is under way or was interrupted."""
    return embeddings_folder(catalog).with_suffix(".parts")


def semantic_status(catalog: StoredCatalog) -> Status:
    folder = embeddings_folder(catalog)
    if not has_libraries():
        return Status(False, False, NEEDS_LIBRARIES)
    if is_intact(folder):
        if has_model():
            return Status(True, False, "Semantic matching is on.")
        cause = "its model is missing or damaged"
    elif parts_folder(catalog).exists():
        cause = "this catalog is only partly embedded"
    elif folder.exists():
        cause = "this catalog's embeddings are damaged"
    else:
        cause = "this catalog has not been embedded"
    return Status(False, True, f"Semantic matching is off: {cause}.")


def load_semantic(catalog: StoredCatalog) -> SemanticIndex | None:
    # A chat page asks at every turn, so the cheap check comes first.
    if not (embeddings_folder(catalog).exists() and semantic_status(catalog).ready and (encoder := shared_encoder())):
        return None
    return SemanticIndex(load_arrays(embeddings_folder(catalog))["vectors"], encoder)
