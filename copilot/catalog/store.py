"""Catalogs converted once to Parquet, and kept under a fingerprint of their products."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.progress import Progress, silent
from copilot.catalog.choices import HOST, Choices, remember, remembered
from copilot.catalog.fingerprint import product_bytes, upload_bytes
from copilot.catalog.lines import opened
from copilot.catalog.report import Report
from copilot.records.product import Product

if TYPE_CHECKING:
    from copilot.catalog.reading import Reading

FORMAT_VERSION = 2
# Marks the folder of a catalog that only visitors have brought. Its time is when it was last opened.
UPLOAD_MARK = "uploaded"
_RECEIPTS_KEPT = 500
_UNREADABLE = (OSError, ValueError, LookupError, TypeError, AttributeError, CopilotError)


class _NewerFormat(CopilotError):
    pass


@dataclass(frozen=True)
class StoredCatalog:
    fingerprint: str
    name: str
    parquet: Path
    size: int
    invented: bool
    report: Report = field(hash=False)

    def products(self, *, variants: bool = True) -> Iterator[Product]:
        """Without their variants, they are read in a fraction of the time."""
        from copilot.catalog.parquet import read_products

        return read_products(self.parquet, variants=variants)


def import_catalog(
    path: str | Path,
    *,
    name: str | None = None,
    choices: Choices | None = None,
    progress: Progress = silent,
    uploaded: bool = False,
    owner: str | None = None,
) -> StoredCatalog:
    """A file seen before is only hashed: its receipt names the catalog that it became.

    `choices` are remembered for their `owner`: the host, unless the file is an upload.
    """
    path = Path(path).expanduser()
    upload_name = path.name if uploaded else None
    owner = owner or (None if uploaded else HOST)
    choices = None if choices == Choices() else choices
    recipe = repr([sha256_of(path), choices, upload_name, _readers_version()])
    try:
        receipt = storage.folder("imports") / f"{hashlib.sha256(recipe.encode()).hexdigest()[:32]}.json"
        if choices or not (catalog := _from_receipt(receipt, owner)):
            with storage.locked(draft := _draft_for(path, uploaded)):
                if choices or not (catalog := _from_receipt(receipt, owner)):
                    catalog, is_verbatim = _convert(path, draft, name, choices, owner, progress, uploaded)
                    _write_receipt(receipt, catalog, None if is_verbatim else _corrections(owner))
        if not uploaded:
            catalog.parquet.with_name(UPLOAD_MARK).unlink(missing_ok=True)
    except OSError as error:
        # PyArrow puts its own wording in `strerror`.
        cause = os.strerror(error.errno) if error.errno else error
        raise storage.StorageError(f"Could not store {path.name}: {cause}.") from error
    # The same products may have been stored first from a file of another name.
    keeps_stored_name = catalog.invented or path.name == catalog.parquet.name
    return replace(catalog, name=name or (catalog.name if keeps_stored_name else path.name))


def stored_catalog(fingerprint: str) -> StoredCatalog:
    folder = storage.folder("catalogs") / fingerprint
    if not re.fullmatch("[0-9a-f]{16}", fingerprint) or not folder.is_dir():
        raise CopilotError("That catalog is not stored here; open its file again.")
    try:
        about, parquet = json.loads((folder / "catalog.json").read_bytes()), folder / "products.parquet"
        if about["version"] > FORMAT_VERSION:
            raise _NewerFormat(f"The catalog {fingerprint} was stored by a newer version; upgrade to open it.")
        if about["sha256"] != sha256_of(parquet):
            raise ValueError("checksum")
        report = Report(**about["report"])
        catalog = StoredCatalog(fingerprint, about["name"], parquet, report.products, about["invented"], report)
    except _NewerFormat:
        raise
    except _UNREADABLE as error:
        raise CopilotError(f"The stored catalog {fingerprint} is damaged; open its file again.") from error
    note_use(catalog)
    return catalog


def note_use(catalog: StoredCatalog) -> None:
    with suppress(OSError):
        os.utime(catalog.parquet.with_name(UPLOAD_MARK))


def sha256_of(path: Path) -> str:
    with opened(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _readers_version() -> str:
    """A receipt is only a cache, so a change to the readers simply reads the file again."""
    sources = [*sorted(filter(Path.is_file, Path(__file__).parent.iterdir())), storage.PACKAGE / "base" / "money.py"]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()


def _corrections(owner: str | None) -> str:
    return hashlib.sha256(repr(remembered(owner)).encode()).hexdigest()


def _from_receipt(receipt: Path, owner: str | None) -> StoredCatalog | None:
    try:
        saved = json.loads(receipt.read_bytes())
        if saved["corrections"] not in (None, _corrections(owner)):
            return None
        return replace(stored_catalog(saved["fingerprint"]), report=Report(**saved["report"]))
    except _UNREADABLE:
        return None


def _write_receipt(receipt: Path, catalog: StoredCatalog, corrections: str | None) -> None:
    """It holds for as long as the owner's corrections do; with None, none can apply."""
    saved = {"fingerprint": catalog.fingerprint, "report": asdict(catalog.report), "corrections": corrections}
    storage.write_atomically(receipt, json.dumps(saved).encode())
    with _storing():
        for old in sorted(receipt.parent.glob("*.json"), key=os.path.getmtime)[:-_RECEIPTS_KEPT]:
            old.unlink()


def _draft_for(path: Path, uploaded: bool) -> Path:
    """Imports take turns at a draft. Visitors' files, the host's and the bundled demo never wait for each other."""
    source = "upload" if uploaded else "demo" if path == storage.bundled("data") / "demo.parquet" else "host"
    return storage.folder("imports") / f"{source}.parquet"


def _storing() -> AbstractContextManager[object]:
    """Held for a moment, while what all imports share is changed."""
    return storage.locked(storage.folder("imports") / "store")


def _convert(
    path: Path,
    draft: Path,
    name: str | None,
    choices: Choices | None,
    owner: str | None,
    progress: Progress,
    uploaded: bool,
) -> tuple[StoredCatalog, bool]:
    from copilot.catalog.parquet import write_products
    from copilot.catalog.reading import Reading

    progress("Checking the file", 0.0)
    reading = Reading(path, choices, owner)
    digest = hashlib.sha256(b"invented" if reading.invented else b"")

    def fingerprinted() -> Iterator[Product]:
        for product in reading.products(progress):
            digest.update(product_bytes(product))
            yield product

    # Whatever a killed import left in the draft is overwritten.
    try:
        size = write_products(draft, fingerprinted(), invented=reading.invented)
        name = name or ("Demo catalog" if reading.invented else path.name)
        catalog = StoredCatalog(digest.hexdigest()[:16], name, draft, size, reading.invented, reading.report)
        if uploaded and _is_anothers_upload(catalog):
            digest.update(upload_bytes(name, reading.report))
            catalog = replace(catalog, fingerprint=digest.hexdigest()[:16])
        with _storing():
            catalog = replace(_keep(catalog, uploaded), report=reading.report)
            if choices and owner:
                _remember(owner, reading, choices)
        return catalog, reading.is_verbatim
    finally:
        draft.unlink(missing_ok=True)


def _remember(owner: str, reading: "Reading", choices: Choices) -> None:
    if choices.afresh and reading.table.header:
        # What was remembered may have been another row's names.
        remember(owner, type(reading)(reading.table.path, None, owner).table.columns, None)
    remember(owner, reading.table.columns, None if choices == Choices(afresh=True) else reading.choices)


def _is_anothers_upload(catalog: StoredCatalog) -> bool:
    """Sharing that copy would show this visitor the name and the bad rows of somebody else's file."""
    try:
        stored = stored_catalog(catalog.fingerprint)
    except CopilotError:
        return False
    is_upload = stored.parquet.with_name(UPLOAD_MARK).exists()
    return is_upload and upload_bytes(stored.name, stored.report) != upload_bytes(catalog.name, catalog.report)


def _keep(catalog: StoredCatalog, uploaded: bool) -> StoredCatalog:
    """The same products may be stored already, from another file."""
    try:
        return stored_catalog(catalog.fingerprint)
    except _NewerFormat:
        raise
    except CopilotError:
        pass
    about = {"version": FORMAT_VERSION, "sha256": sha256_of(catalog.parquet), "report": asdict(catalog.report)}
    about |= {"name": catalog.name, "invented": catalog.invented}
    with storage.draft_folder(storage.folder("catalogs") / catalog.fingerprint) as folder:
        catalog.parquet.rename(folder / "products.parquet")
        storage.write_atomically(folder / "catalog.json", json.dumps(about).encode())
        if uploaded:
            (folder / UPLOAD_MARK).touch()
    return stored_catalog(catalog.fingerprint)
