"""A chat's file, in JSON lines: a header, then for each save its new turns and all that is kept beside them."""

import json
from dataclasses import replace

from copilot.engine.turn_format import FORMAT, Stored, StoredTurn
from copilot.engine.upgrades import upgraded_turns
from copilot.records.saved_chat import Game, SavedChat


class NewerFormat(Exception):
    pass


class _Header(Stored):
    format: int
    id: str
    catalog: str


class StoredGame(Stored):
    record = Game
    target_id: str
    given_up: bool
    shared: bool


class StoredEntry(Stored):
    record = dict
    turns: tuple[StoredTurn, ...]
    tags: tuple[str, ...]
    saved: tuple[str, ...]
    compared: tuple[str, ...]
    game: StoredGame | None


def whole(chat: SavedChat) -> bytes:
    return _line(_Header(format=FORMAT, id=chat.id, catalog=chat.catalog)) + entry(chat, 0)


def entry(chat: SavedChat, stored_turns: int) -> bytes:
    return _line(StoredEntry.of(replace(chat, turns=chat.turns[stored_turns:])))


def parse(content: bytes) -> tuple[SavedChat, int]:
    """The chat, and the length of its finished saves."""
    first, _, rest = content.partition(b"\n")
    # Format 1 was one object, which an editor may have spread over lines.
    opening = json.loads(first if first.rstrip().endswith(b"}") else content)
    if opening["format"] > FORMAT:
        raise NewerFormat
    header = _Header.model_validate({name: opening.pop(name) for name in _Header.model_fields})
    if header.format == 1:
        entries = [StoredEntry.model_validate(opening | {"turns": upgraded_turns(opening["turns"], 1)}).live()]
    else:
        _Header.model_validate_json(first)
        entries = [StoredEntry.model_validate_json(line).live() for line in rest.split(b"\n")[:-1]]
    turns = tuple(turn for saved in entries for turn in saved["turns"])
    chat = SavedChat(id=header.id, catalog=header.catalog, **entries[-1] | {"turns": turns})
    return chat, content.rfind(b"\n") + 1


def _line(stored: Stored) -> bytes:
    return stored.model_dump_json().encode() + b"\n"
