"""A visitor's saved products. They are kept apart from the chats, so that a link to a chat does not show them."""

from contextlib import suppress
from dataclasses import dataclass

from copilot import CopilotError
from copilot.records.saved_chat import SavedChat
from copilot.ui.common.visitor import visitor_store
from copilot.ui.common.visitor_store import VisitorStore

_ADOPTED = "chats whose saved products were taken over"


@dataclass(frozen=True)
class SavedList:
    store: VisitorStore
    # The catalog's fingerprint.
    catalog: str

    def ids(self) -> list[str]:
        """Oldest first."""
        return self.store.recall(self._key)[::-1]

    def add(self, *product_ids: str) -> None:
        self.store.remember(self._key, *reversed(product_ids))

    def remove(self, product_id: str) -> None:
        self.store.forget(self._key, product_id)

    def adopt(self, chat: SavedChat) -> None:
        """Chats of format 1 hold saved products. Those are copied once, so one that is then removed stays removed."""
        if chat.saved and chat.id not in self.store.recall(_ADOPTED):
            # The chat keeps them, so after a failure the next visit tries again.
            with suppress(CopilotError):
                self.add(*chat.saved)
                self.store.remember(_ADOPTED, chat.id)

    @property
    def _key(self) -> str:
        return f"saved on {self.catalog}"


def saved_ids(chat: SavedChat) -> list[str]:
    return SavedList(visitor_store(), chat.catalog).ids()
