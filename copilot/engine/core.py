"""The copilot and its chats: what the page, the terminal, the evaluator and the challenge's agent all drive."""

import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from copilot.base import storage
from copilot.base.progress import Progress, portion, silent
from copilot.catalog.store import StoredCatalog, import_catalog
from copilot.engine.indexing import index_of
from copilot.engine.pipeline import Pipeline
from copilot.engine.reply import Reply
from copilot.memory.conversation import Conversation
from copilot.models.embeddings import load_semantic
from copilot.models.llm.client import configured_llm
from copilot.records.patch import Patch
from copilot.records.product import Product
from copilot.records.state import State
from copilot.records.turn import Turn
from copilot.search.profile import preference_tags
from copilot.search.reranker import Reranker, rerank
from copilot.search.variants import offered
from copilot.settings import CHAT, Settings

DEMO_CATALOG = storage.bundled("data") / "demo.parquet"


class Copilot:
    """One catalog and its index. Any number of chats, in any threads, can share it."""

    def __init__(self, catalog: StoredCatalog, *, progress: Progress = silent, reranker: Reranker = rerank) -> None:
        self.catalog = catalog
        self.index = index_of(catalog, progress)
        self.pipeline = Pipeline(self.index, reranker, configured_llm())
        self.refresh_semantic()

    @classmethod
    def open(
        cls, path: str | Path | None = None, *, progress: Progress = silent, reranker: Reranker = rerank
    ) -> "Copilot":
        """Opens any supported catalog file, or the demo catalog. The first time, this indexes it."""
        catalog = import_catalog(DEMO_CATALOG if path is None else Path(path), progress=portion(progress, 0, 0.2))
        return cls(catalog, progress=portion(progress, 0.2, 1), reranker=reranker)

    def chat(self, profile: Mapping[str, Any] | None = None, *, settings: Settings = CHAT) -> "Chat":
        return Chat(self, profile, settings)

    def product(self, product_id: str) -> Product | None:
        row = self.index.row_of(product_id)
        return None if row is None else offered(self.index).product(row)

    def refresh_semantic(self) -> None:
        """Starts using the embeddings if they have been built since the catalog was opened."""
        self.pipeline.ranker.semantic = self.pipeline.ranker.semantic or load_semantic(self.catalog)


class Chat:
    def __init__(
        self, copilot: Copilot, profile: Mapping[str, Any] | None, settings: Settings, turns: Sequence[Turn] = ()
    ) -> None:
        self._pipeline, self._settings, self._tags = copilot.pipeline, settings, preference_tags(profile)
        self.turns = tuple(turns)
        self._replying = threading.Lock()

    @property
    def state(self) -> State:
        return self.turns[-1].state if self.turns else State()

    def say(self, text: str) -> Reply:
        with self._replying:
            # A lone surrogate could be neither searched for nor saved.
            return self._kept(self._pipeline.say(text.encode(errors="replace").decode(), self._so_far()))

    def apply(self, patch: Patch, label: str) -> Reply:
        """A click: the same turn as a message, with nothing to interpret."""
        with self._replying:
            return self._kept(self._pipeline.click(patch, label, self._so_far()))

    def _so_far(self) -> Conversation:
        return Conversation(self._settings, self._tags, self.turns)

    def _kept(self, reply: Reply) -> Reply:
        self.turns += (reply.turn,)
        return reply
