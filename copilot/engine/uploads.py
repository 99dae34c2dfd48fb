"""Files that visitors bring: read from their bytes alone, and kept within a bounded share of the disk."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from copilot.base import limits, storage
from copilot.base.errors import CopilotError
from copilot.base.progress import Progress, portion, silent
from copilot.catalog.formats import check_unpacked_size
from copilot.catalog.reading import Preview, preview
from copilot.catalog.store import UPLOAD_MARK, StoredCatalog, import_catalog
from copilot.engine.indexing import index_of

_IDLE_SECONDS = 24 * 60 * 60
_NAME_CHARACTERS = 60


def preview_upload(name: str, content: bytes, columns: Mapping[str, str] | None = None) -> Preview:
    with _on_disk(name, content) as path:
        return preview(path, columns)


def import_upload(
    name: str, content: bytes, columns: Mapping[str, str] | None = None, progress: Progress = silent
) -> StoredCatalog:
    """Stores and indexes it."""
    _make_room()
    with _on_disk(name, content) as path:
        catalog = import_catalog(path, columns=columns, progress=portion(progress, 0, 0.2), uploaded=True)
    index_of(catalog, portion(progress, 0.2, 1))
    return catalog


@contextmanager
def _on_disk(name: str, content: bytes) -> Iterator[Path]:
    # The browser chooses the name, so it must not be able to name a folder.
    base_name = re.split(r"[/\\]", name)[-1]
    safe_name = re.sub(r"[^\w ().-]", "_", base_name)[-_NAME_CHARACTERS:].strip(". ") or "upload"
    try:
        for left_by_a_kill in filter(_is_idle, storage.folder("uploads").iterdir()):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=storage.folder("uploads")) as folder:
            path = Path(folder) / safe_name
            path.write_bytes(content)
            check_unpacked_size(path, limits.UPLOAD_BYTES)
            yield path
    except OSError as error:
        raise CopilotError(f"Could not store {safe_name}: {error.strerror or error}.") from error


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
    """Its indexes and embeddings, then the catalog itself."""
    built = (storage.home().glob(f"{kind}/{mark.parent.name}-*") for kind in ("indexes", "embeddings"))
    return [*(folder for folders in built for folder in folders), mark.parent]


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*"))


def _is_idle(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime > _IDLE_SECONDS
    except FileNotFoundError:
        return False
