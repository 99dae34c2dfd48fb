"""What the server keeps for one browser: named lists of strings, in one small versioned file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from copilot.base import storage
from copilot.base.errors import CopilotError

FORMAT = 1


@dataclass(frozen=True)
class _Stored:
    format: int = FORMAT
    lists: dict[str, list[str]] = field(default_factory=dict)


_STORED = TypeAdapter(_Stored)


@dataclass(frozen=True)
class VisitorStore:
    """It never calls Streamlit, so any thread may use it. A change that cannot be saved raises CopilotError."""

    visitor_id: str

    def recall(self, key: str) -> list[str]:
        """Newest first."""
        with suppress(CopilotError):
            return self._read().get(key, [])
        return []

    def remember(self, key: str, *values: str, most: int | None = None) -> None:
        self._change(key, lambda known: list(dict.fromkeys([*values, *known]))[:most])

    def forget(self, key: str, value: str) -> None:
        self._change(key, lambda known: [other for other in known if other != value])

    @property
    def _path(self) -> Path:
        return storage.home() / "visitors" / f"{self.visitor_id}.json"

    def _change(self, key: str, change: Callable[[list[str]], list[str]]) -> None:
        if change(known := self.recall(key)) == known:
            return
        try:
            with storage.locked(storage.folder("visitors")):
                lists = self._read()
                lists[key] = change(lists.get(key, []))
                storage.write_atomically(self._path, _STORED.dump_json(_Stored(lists=lists)))
        except OSError as error:
            raise CopilotError(f"Could not write to the folder for visitors: {error.strerror or error}.") from error

    def _read(self) -> dict[str, list[str]]:
        path = self._path
        try:
            stored = _STORED.validate_json(path.read_bytes())
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise CopilotError(f"Could not read the visitor's file {path.name}: {error.strerror or error}.") from error
        except ValidationError as error:
            raise CopilotError(f"The visitor's file {path.name} is damaged, so it was left as it is.") from error
        if stored.format > FORMAT:
            raise CopilotError(f"The visitor's file {path.name} is from a newer release, so it was left as it is.")
        return stored.lists
