"""Chats on disk: one versioned JSON file each, named by an unguessable id."""

import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError, with_config

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.limits import CHAT_FILE_BYTES
from copilot.records.turn import Turn

FORMAT = 1
_ID = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Game:
    """What a chat on the "Play the shopper" page keeps from the copilot."""

    target_id: str
    given_up: bool = False
    # The player agreed to add it to the run of real people.
    shared: bool = False


# A field that is not known is a sign of damage, and saving over it would lose what it holds.
@with_config(extra="forbid")
@dataclass(frozen=True, kw_only=True)
class SavedChat:
    format: int = FORMAT
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    # The catalog's fingerprint.
    catalog: str
    # The profile's preference tags.
    tags: tuple[str, ...] = ()
    turns: tuple[Turn, ...] = ()
    # Product ids.
    saved: tuple[str, ...] = ()
    compared: tuple[str, ...] = ()
    game: Game | None = None

    @property
    def is_blank(self) -> bool:
        return not (self.turns or self.saved or self.tags or self.game)


@dataclass(frozen=True)
class _Header:
    format: int
    id: str = ""


_CHAT, _HEADER = TypeAdapter(SavedChat), TypeAdapter(_Header)


def is_chat_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def load_chat(chat_id: str) -> SavedChat:
    path = _path(chat_id)
    damaged = CopilotError(f"The chat file {path.name} is damaged, so it was skipped and left as it is.")
    try:
        with path.open("rb") as file:
            content = file.read(CHAT_FILE_BYTES)
        header = _HEADER.validate_json(content)
        if header.format > FORMAT:
            raise CopilotError(f"The chat file {path.name} is from a newer release, so it was left as it is.")
        if header.id != chat_id:
            raise damaged
        return _CHAT.validate_json(content)
    except FileNotFoundError:
        raise CopilotError("There is no chat with that link on this server.") from None
    except OSError as error:
        raise CopilotError(f"Could not read the chat file {path.name}: {error.strerror or error}.") from error
    except ValidationError as error:
        raise damaged from error


def save_chat(chat: SavedChat) -> None:
    """All or nothing, and never over a file that this release cannot read."""
    path, content = _path(chat.id), _CHAT.dump_json(chat)
    if len(content) > CHAT_FILE_BYTES:
        raise CopilotError("This chat has grown too large to save.")
    if path.exists():
        load_chat(chat.id)
    storage.write_atomically(path, content)


def _path(chat_id: str) -> Path:
    if not is_chat_id(chat_id):
        raise CopilotError("That is not a link to a chat.")
    try:
        return storage.folder("chats") / f"{chat_id}.json"
    except OSError as error:
        raise CopilotError(f"Could not make the folder for chats: {error.strerror or error}.") from error
