"""Replies that visitors marked as wrong. The host makes a report a case, which is the same file in another folder."""

import hashlib
import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.limits import MEGABYTE, REPORTS_BYTES
from copilot.engine import turn_format
from copilot.engine.turn_format import Stored, StoredTurn
from copilot.engine.upgrades import upgraded_turns
from copilot.records.saved_chat import SavedChat
from copilot.records.turn import Turn

FORMAT = 1
Folder = Literal["reports", "cases"]
Stance = Literal["wanted", "excluded", "absent"]


@dataclass(frozen=True)
class Term:
    """A chip: how it was read, and how it was meant."""

    attribute: str
    value: str
    # In plain words, whichever way it is meant.
    name: str
    read: Stance
    meant: Stance


@dataclass(frozen=True)
class Correction:
    # Every chip of the reply, and those that it lacked.
    terms: tuple[Term, ...] = ()
    # A product that should have been shown.
    product_id: str | None = None
    product_title: str = ""

    @property
    def changes(self) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if term.read != term.meant)

    @property
    def can_be_checked(self) -> bool:
        return bool(self.changes or self.product_id)


@dataclass(frozen=True)
class Report:
    id: str
    created: datetime
    # The same for all reports from one chat, whose own id would open it.
    conversation: str
    catalog: str
    catalog_name: str
    tags: tuple[str, ...]
    # The last is the one marked as wrong.
    turns: tuple[Turn, ...]
    correction: Correction
    note: str


class _StoredTerm(Stored):
    record = Term
    attribute: str
    value: str
    name: str
    read: Stance
    meant: Stance


class _StoredCorrection(Stored):
    record = Correction
    terms: tuple[_StoredTerm, ...]
    product_id: str | None
    product_title: str


class _StoredReport(Stored):
    record = Report
    id: str
    created: datetime
    conversation: str
    catalog: str
    catalog_name: str
    tags: tuple[str, ...]
    turns: tuple[StoredTurn, ...]
    correction: _StoredCorrection
    note: str


def new_report(chat: SavedChat, number: int, catalog_name: str, correction: Correction, note: str = "") -> Report:
    """Of that turn and those before it. Sent twice, it is one report."""
    conversation, turns = _digest(chat.id), chat.turns[:number]
    report_id = _digest(repr((conversation, number, correction, note)))
    return Report(
        report_id, datetime.now(UTC), conversation, chat.catalog, catalog_name, chat.tags, turns, correction, note
    )


def send(report: Report) -> None:
    content, path = _dumped(report), _path("reports", report.id)
    with storage.locked(path.with_name("sending")):
        if len(content) + sum(other.stat().st_size for other in path.parent.glob("*.json")) > REPORTS_BYTES:
            raise CopilotError(f"Reports waiting for the host fill this server's {REPORTS_BYTES // MEGABYTE} MB.")
        storage.write_atomically(path, content)


def is_waiting(report_id: str) -> bool:
    return _path("reports", report_id).exists()


def make_case(report: Report) -> None:
    if not report.correction.can_be_checked:
        raise CopilotError("A case needs a corrected chip or a product that should be shown.")
    storage.write_atomically(_path("cases", report.id), _dumped(report))
    delete("reports", report.id)


def delete(folder: Folder, report_id: str) -> None:
    path = _path(folder, report_id)
    with storage.writing_to(path.parent), storage.locked(path.with_name("sending")):
        path.unlink(missing_ok=True)


def load_all(folder: Folder) -> tuple[list[Report], list[str]]:
    """Newest first, and a sentence for each file skipped."""
    reports, skipped = [], []
    for path in sorted(storage.folder(folder).glob("[!.]*.json")):
        try:
            reports.append(_read(path))
        except CopilotError as error:
            skipped.append(str(error))
    return sorted(reports, key=lambda report: report.created.timestamp(), reverse=True), skipped


def _read(path: Path) -> Report:
    try:
        stored = json.loads(path.read_bytes())
        version, turn_version = stored.pop("format"), stored.pop("turn_format")
        if version > FORMAT or turn_version > turn_format.FORMAT:
            raise CopilotError(f"{path.name} was saved by a newer version of Shopping Copilot.")
        stored |= {"id": path.stem, "turns": upgraded_turns(stored["turns"], turn_version)}
        report: Report = _StoredReport.model_validate(stored).live()
        if not report.turns:
            raise ValueError("a report has a turn")
    except OSError as error:
        raise CopilotError(f"Could not read {path.name}: {error.strerror or error}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise CopilotError(f"{path.name} is damaged.") from error
    return report


def _dumped(report: Report) -> bytes:
    versions = {"format": FORMAT, "turn_format": turn_format.FORMAT}
    return json.dumps(versions | _StoredReport.of(report).model_dump(mode="json")).encode()


def _path(folder: Folder, report_id: str) -> Path:
    if re.search(r"[/\\]", report_id):
        raise CopilotError("There is no such report here.")
    return storage.folder(folder) / f"{report_id}.json"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
