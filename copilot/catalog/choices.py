"""What an owner corrected at import, remembered for later files with the same columns."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from copilot.base import storage
from copilot.base.text import words

# Whose corrections the command line, and a local server's page, use.
HOST = "host"
_KEPT = 100


@dataclass(frozen=True)
class Choices:
    # Field to column, overruling the names. Giving any reads the file as a plain table, whatever layout it has.
    columns: Mapping[str, str] = field(default_factory=dict)
    # The number of the line or row that holds the column names.
    header: int | None = None
    currency: str | None = None
    # Set aside what was remembered for these columns.
    afresh: bool = False


def signature(columns: Iterable[str]) -> str:
    """The same whatever the columns' order and case, and however many have no name."""
    names = {" ".join(words(name[:200])) or name for name in columns if not name.startswith("Column ")}
    return hashlib.sha256(json.dumps(sorted(names)).encode()).hexdigest()[:16]


def remembered(owner: str | None) -> dict[str, Choices]:
    """By signature, the latest first. Each visitor of a hosted server has their own."""
    try:
        saved = json.loads(_path(owner).read_bytes()) if owner else {}
        return {key: Choices(dict(each["columns"]), currency=each["currency"]) for key, each in saved.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def remember(owner: str, columns: Iterable[str], choices: Choices | None) -> None:
    """None forgets them."""
    key = signature(columns)
    _path(owner).parent.mkdir(exist_ok=True)
    with storage.locked(_path(owner)):
        others = [pair for pair in remembered(owner).items() if pair[0] != key]
        kept = [(key, choices), *others] if choices else others
        saved = {key: {"columns": dict(each.columns), "currency": each.currency} for key, each in kept[:_KEPT]}
        storage.write_atomically(_path(owner), json.dumps(saved).encode())


def _path(owner: str) -> Path:
    return storage.home() / "corrections" / f"{hashlib.sha256(owner.encode()).hexdigest()[:32]}.json"
