"""Files that visitors bring: read from their bytes alone, and kept within a bounded share of the disk."""

import gc
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import psutil

from copilot.base import limits, storage
from copilot.base.errors import CopilotError
from copilot.base.progress import Progress, portion, silent
from copilot.catalog.choices import Choices
from copilot.catalog.formats import check_unpacked_size
from copilot.catalog.reading import Preview, preview
from copilot.catalog.store import UPLOAD_MARK, StoredCatalog, import_catalog
from copilot.engine.indexing import index_of

T = TypeVar("T")

_IDLE_SECONDS = 24 * 60 * 60
_NAME_CHARACTERS = 60


def preview_upload(
    name: str, content: bytes, choices: Choices | None = None, progress: Progress = silent, owner: str | None = None
) -> Preview:
    progress("Looking at the first rows", 0.2)
    return _read_catalog(name, content, partial(preview, choices=choices, owner=owner))


def import_upload(
    name: str, content: bytes, choices: Choices | None = None, progress: Progress = silent, owner: str | None = None
) -> StoredCatalog:
    """Stores and indexes it."""
    _make_room()
    store = partial(import_catalog, choices=choices, owner=owner, progress=portion(progress, 0, 0.2), uploaded=True)
    catalog = _read_catalog(name, content, store)
    index_of(catalog, portion(progress, 0.2, 1))
    return catalog


def is_upload(catalog: StoredCatalog) -> bool:
    return catalog.parquet.with_name(UPLOAD_MARK).exists()


def is_stored(fingerprint: str) -> bool:
    return (storage.folder("catalogs") / fingerprint).is_dir()


def remove_upload(fingerprint: str) -> None:
    """With its index and embeddings. A catalog that the host has stored is not an upload, and stays."""
    if (mark := storage.folder("catalogs") / fingerprint / UPLOAD_MARK).exists():
        for folder in _folders_of(mark):
            shutil.rmtree(folder, ignore_errors=True)


def read_upload(name: str, content: bytes, read: Callable[[Path], T]) -> T:
    """Gives `read` the content as a file, which is closed and removed afterwards."""
    # The browser chooses the name, so it must not be able to name a folder.
    base_name = re.split(r"[/\\]", name)[-1]
    safe_name = re.sub(r"[^\w ().-]", "_", base_name)[-_NAME_CHARACTERS:].strip(". ") or "upload"
    try:
        remove_leftovers()
        with tempfile.TemporaryDirectory(prefix=f"{os.getpid()}-", dir=storage.folder("uploads")) as folder:
            path = Path(folder) / safe_name
            path.write_bytes(content)
            try:
                return read(path)
            except CopilotError as error:
                # Only its words are kept: its traceback holds readers open, and Windows cannot remove an open file.
                refusal = str(error)
            finally:
                gc.collect()
    except OSError as error:
        raise CopilotError(f"Could not store {safe_name}: {error.strerror or error}.") from error
    raise CopilotError(refusal)


def remove_leftovers() -> None:
    """The files of processes that were stopped while they read them."""
    for folder in storage.folder("uploads").iterdir():
        reader = folder.name.partition("-")[0]
        if _is_idle(folder) or (reader.isdecimal() and not psutil.pid_exists(int(reader))):
            shutil.rmtree(folder, ignore_errors=True)


def _read_catalog(name: str, content: bytes, read: Callable[[Path], T]) -> T:
    def within_limit(path: Path) -> T:
        check_unpacked_size(path, limits.UPLOAD_BYTES)
        return read(path)

    return read_upload(name, content, within_limit)


def _make_room() -> None:
    """Removes the longest unused uploads, but never one that somebody has opened in the last day."""
    marks = sorted(storage.folder("catalogs").glob(f"*/{UPLOAD_MARK}"), key=lambda mark: mark.stat().st_mtime)
    sizes = {mark: sum(map(_size, _folders_of(mark))) for mark in marks}
    for mark in marks:
        if sum(sizes.values()) < limits.KEPT_UPLOAD_BYTES:
            return
        if not _is_idle(mark):
            limit = f"{limits.KEPT_UPLOAD_BYTES // limits.MEGABYTE:,} MB"
            raise CopilotError(f"Catalogs uploaded in the last day fill this server's {limit}; try again tomorrow.")
        for folder in _folders_of(mark):
            shutil.rmtree(folder, ignore_errors=True)
        del sizes[mark]


def _folders_of(mark: Path) -> list[Path]:
    """Its indexes and embeddings, with any draft that a stopped job left, then the catalog itself."""
    built = f"{mark.parent.name}-*"
    patterns = (f"indexes/{built}", f"indexes/.{built}.draft", f"embeddings/{built}")
    return [*(folder for pattern in patterns for folder in storage.home().glob(pattern)), mark.parent]


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*"))


def _is_idle(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime > _IDLE_SECONDS
    except FileNotFoundError:
        return False
