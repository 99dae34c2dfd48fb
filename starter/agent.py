"""The organizer's entry point: the challenge's contract over the copilot."""

import threading
import warnings
from collections import OrderedDict
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from copilot import Chat, Copilot
from copilot.base.storage import StorageError, temporary_home
from copilot.settings import AGENT, CHALLENGE_TURNS, LIST_LENGTH

# The evaluator never says that a session has ended, so the longest idle are forgotten.
_MOST_SESSIONS = 5_000


class Agent:
    def __init__(self, catalog_path: str | Path = "data/catalog.jsonl", shortlist: bool = True) -> None:
        self._copilot = _opened(catalog_path)
        if self._copilot.catalog.report.bad_rows:
            warnings.warn(self._copilot.catalog.report.summary(), stacklevel=2)
        self._settings = replace(AGENT, shortlist=shortlist)
        self._chats: OrderedDict[str, Chat] = OrderedDict()
        self._lock = threading.Lock()

    def reset(self, session_id: str, user_profile: dict[str, Any] | None = None) -> None:
        self._remember(session_id, self._copilot.chat(user_profile, settings=self._settings))

    def respond(self, session_id: str, user_message: str, turn: int = 1, top_k: int = LIST_LENGTH) -> dict[str, Any]:
        chat = self._chats.get(session_id) or self._copilot.chat(settings=self._settings)
        self._remember(session_id, chat)
        reply = chat.say("" if user_message is None else str(user_message))
        return {
            "message": reply.message,
            "ask_attribute": reply.ask_attribute if turn < CHALLENGE_TURNS else None,
            "recommendations": [{"parent_asin": product.id} for product in reply.products[: max(top_k, 0)]],
            "usage": asdict(reply.usage),
        }

    def _remember(self, session_id: str, chat: Chat) -> None:
        with self._lock:
            self._chats[session_id] = chat
            self._chats.move_to_end(session_id)
            if len(self._chats) > _MOST_SESSIONS:
                self._chats.popitem(last=False)


def _opened(catalog_path: str | Path) -> Copilot:
    """An exception here would end the evaluator's whole run, and all that the agent stores can be built again."""
    try:
        return Copilot.open(catalog_path)
    except StorageError:
        with temporary_home():
            return Copilot.open(catalog_path)
