"""The challenge's catalog and public sessions. Only `download_official` uses the network."""

import os
import re
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from copilot.base import limits, storage
from copilot.base.errors import CopilotError
from copilot.base.progress import Progress, portion, silent
from copilot.catalog.lines import json_lines, text_lines
from copilot.catalog.store import StoredCatalog, import_catalog, sha256_of
from copilot.engine.indexing import index_of

_NAME = "Official challenge catalog"
_CATALOG, _SESSIONS, _SUMS = "catalog.jsonl.gz", "public_set.jsonl", "SHA256SUMS"
_REPOSITORY = "TechJam2026/techjam-conversational-search"
_RELEASE = f"https://github.com/{_REPOSITORY}/releases/download/participant-kit"
_FOLDERS = {
    _SUMS: _RELEASE,
    _CATALOG: _RELEASE,
    _SESSIONS: f"https://raw.githubusercontent.com/{_REPOSITORY}/main/data",
}
_LARGEST = {_SUMS: limits.MEGABYTE, _CATALOG: limits.UPLOAD_BYTES, _SESSIONS: limits.SESSIONS_BYTES}
_SUM_LINE = re.compile(r"([0-9a-fA-F]{64})\s+\*?(.+)")
_PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Official:
    catalog: StoredCatalog
    sessions: Path


def downloaded(progress: Progress = silent) -> Official | None:
    folder = storage.home() / "official"
    return _imported(folder, progress) if _is_sound(folder) else None


def stored_official(progress: Progress) -> Official:
    """An earlier download, imported and indexed again if an upgrade calls for that."""
    if not (official := downloaded(portion(progress, 0, 0.2))):
        raise CopilotError("The official catalog is no longer stored here.")
    index_of(official.catalog, portion(progress, 0.2, 1))
    return official


def is_downloaded() -> bool:
    return _is_sound(storage.home() / "official")


def download_official(progress: Progress = silent) -> Official:
    """Downloads, checks and indexes. A sound earlier download is used as it is."""
    folder = storage.home() / "official"
    with storage.locked(folder):
        if not _is_sound(folder):
            with storage.draft_folder(folder) as draft:
                _fetch(draft / _SUMS, portion(progress, 0, 0.01))
                _fetch(draft / _SESSIONS, portion(progress, 0.01, 0.02))
                _fetch(draft / _CATALOG, portion(progress, 0.02, 0.25))
                _check(draft)
                _imported(draft, portion(progress, 0.25, 0.4))
    official = _imported(folder, portion(progress, 0.4, 0.4))
    index_of(official.catalog, portion(progress, 0.4, 1))
    return official


def _imported(folder: Path, progress: Progress) -> Official:
    return Official(import_catalog(folder / _CATALOG, name=_NAME, progress=progress), folder / _SESSIONS)


def _is_sound(folder: Path) -> bool:
    try:
        _check(folder)
    except CopilotError:
        return False
    return True


def _check(folder: Path) -> None:
    entries = filter(None, (_SUM_LINE.fullmatch(line.strip()) for line in text_lines(folder / _SUMS)))
    sums = {Path(entry[2]).name: entry[1].lower() for entry in entries}
    if _CATALOG not in sums:
        raise CopilotError(f"The downloaded {_SUMS} has no checksum for {_CATALOG}, so nothing was kept.")
    for name in (_CATALOG, _SESSIONS):
        if name in sums and sha256_of(folder / name) != sums[name]:
            raise CopilotError(f"The downloaded {name} does not match its SHA-256 checksum, so nothing was kept.")
    # The sessions may have no published checksum.
    rows = [row for _, row in json_lines(folder / _SESSIONS)]
    if not rows or not all(isinstance(row, dict) and "ground_truth" in row for row in rows):
        raise CopilotError(f"The downloaded {_SESSIONS} is not a whole file of sessions, so nothing was kept.")


def _fetch(path: Path, progress: Progress) -> None:
    import requests
    import urllib3

    url = f"{(os.environ.get('COPILOT_OFFICIAL_URL') or _FOLDERS[path.name]).rstrip('/')}/{path.name}"
    step, failure = f"Downloading {path.name}", f"Could not download {path.name} from {urlsplit(url).hostname or url}"
    progress(step, 0.0)
    try:
        # The checksum is of the file as published, so it must not be repacked on the way.
        response = requests.get(url, headers={"Accept-Encoding": "identity"}, stream=True, timeout=_PATIENCE_SECONDS)
        with response, path.open("wb") as file:
            if response.status_code != 200:
                raise CopilotError(f"{failure}: the server answered {response.status_code} {response.reason}.")
            length = response.headers.get("Content-Length", "")
            expected = int(length) if length.isdecimal() else 0
            checked, had = time.monotonic(), 0
            # read1 returns what has come, where a full chunk of a trickle would take for ever.
            while chunk := response.raw.read1(256 * 1024, decode_content=True):
                file.write(chunk)
                if (waited := time.monotonic() - checked) > _PATIENCE_SECONDS:
                    if file.tell() - had < waited * limits.DOWNLOAD_BYTES_A_SECOND:
                        slowest = limits.DOWNLOAD_BYTES_A_SECOND // 1000
                        raise CopilotError(f"{failure}: it was arriving at less than {slowest} KB a second.")
                    checked, had = time.monotonic(), file.tell()
                if max(expected, file.tell()) > _LARGEST[path.name]:
                    raise CopilotError(f"{failure}: it is larger than {_LARGEST[path.name] // limits.MEGABYTE} MB.")
                progress(step, file.tell() / expected if expected else 0.5)
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        causes = {
            (requests.Timeout, urllib3.exceptions.TimeoutError): f"there was no answer for {_PATIENCE_SECONDS} seconds",
            (requests.exceptions.SSLError,): "its certificate could not be checked",
            (ValueError,): "that is not a web address",
            (urllib3.exceptions.HTTPError,): "the connection broke part of the way through",
        }
        cause = next((text for kind, text in causes.items() if isinstance(error, kind)), "it could not be reached")
        raise CopilotError(f"{failure}: {cause}.") from error
