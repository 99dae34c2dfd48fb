"""Chats on disk: one file each, named by an unguessable id. A save adds a line, so it costs the same at any length."""

import os
import re
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.limits import CHAT_FILE_BYTES
from copilot.engine import chat_format
from copilot.records.saved_chat import SavedChat

_ID = re.compile(r"[0-9a-f]{32}")
_CACHED_CHATS = 256


@dataclass(frozen=True)
class _OnDisk:
    chat: SavedChat
    # Where the last finished save ends. A kill can leave part of another after it.
    length: int
    version: tuple[int, ...]


# Least recently used first.
_cache: OrderedDict[Path, _OnDisk] = OrderedDict()
_cache_lock = threading.Lock()


def is_chat_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


@contextmanager
def locked_chat(chat_id: str) -> Iterator[None]:
    """Hold it from loading a chat to saving it, and other tabs and processes wait for their turn."""
    try:
        lock = FileLock(_path(chat_id).with_name(f".{chat_id}.lock"), is_singleton=True)
        lock.acquire(poll_interval=0.005)
    except (OSError, storage.StorageError):
        # Where no lock can be made, nothing can be saved either, and the save says why.
        yield
        return
    try:
        yield
    finally:
        lock.release()


def load_chat(chat_id: str) -> SavedChat:
    path = _path(chat_id)
    # The newer file is tried again, in case another process has just upgraded the chat.
    if not (stored := _read(path) or _read(_format_1(path)) or _read(path)):
        raise CopilotError("There is no chat with that link on this server.")
    return stored.chat


def save_chat(chat: SavedChat) -> None:
    """All or nothing, and never over turns that it does not have or a file that this release cannot read."""
    path = _path(chat.id)
    with locked_chat(chat.id):
        current = _read(path)
        earlier = current or _read(_format_1(path))
        if earlier and chat.turns[: len(earlier.chat.turns)] != earlier.chat.turns:
            raise CopilotError("This chat has been continued elsewhere; refresh the page to see it.")
        start = current.length if current else 0
        content = chat_format.entry(chat, len(current.chat.turns)) if current else chat_format.whole(chat)
        if start + len(content) > CHAT_FILE_BYTES:
            raise CopilotError("This chat has grown too large to save.")
        try:
            if current:
                _write_from(path, start, content)
            else:
                storage.write_atomically(path, content)
                _format_1(path).unlink(missing_ok=True)
            _remember(path, _OnDisk(chat, start + len(content), _version(path.stat())))
        except OSError as error:
            raise CopilotError(f"Could not save {path.name}: {error.strerror or error}.") from error


def _write_from(path: Path, start: int, content: bytes) -> None:
    with path.open("r+b") as file:
        file.truncate(start)
        file.seek(start)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _read(path: Path) -> _OnDisk | None:
    try:
        with path.open("rb") as file:
            version = _version(os.fstat(file.fileno()))
            if (known := _cache.get(path)) and known.version == version:
                return _remember(path, known)
            chat, length = chat_format.parse(file.read(CHAT_FILE_BYTES))
        if chat.id != path.stem:
            raise ValueError("It is another chat's.")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CopilotError(f"Could not read the chat file {path.name}: {error.strerror or error}.") from error
    except chat_format.NewerFormat:
        raise CopilotError(f"The chat file {path.name} is from a newer release, so it was left as it is.") from None
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise CopilotError(f"The chat file {path.name} is damaged, so it was skipped and left as it is.") from error
    return _remember(path, _OnDisk(chat, length, version))


def _remember(path: Path, stored: _OnDisk) -> _OnDisk:
    with _cache_lock:
        _cache[path] = stored
        _cache.move_to_end(path)
        if len(_cache) > _CACHED_CHATS:
            _cache.popitem(last=False)
    return stored


def _version(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_mtime_ns, status.st_size


def _format_1(path: Path) -> Path:
    return path.with_suffix(".json")


def _path(chat_id: str) -> Path:
    if not is_chat_id(chat_id):
        raise CopilotError("That is not a link to a chat.")
    return storage.folder("chats") / f"{chat_id}.jsonl"
