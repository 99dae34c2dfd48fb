"""Catalogs converted once to Parquet, and kept under a fingerprint of their products."""

import hashlib
import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from copilot import storage
from copilot.catalog.lines import opened
from copilot.catalog.product import Product
from copilot.catalog.report import Report
from copilot.errors import CopilotError
from copilot.progress import Progress, silent

FORMAT_VERSION = 1


@dataclass(frozen=True)
class StoredCatalog:
    fingerprint: str
    name: str
    parquet: Path
    size: int
    invented: bool
    report: Report

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def products(self) -> Iterator[Product]:
        from copilot.catalog.parquet import read_products

        return read_products(self.parquet)


def import_catalog(
    path: str | Path, *, name: str | None = None, columns: Mapping[str, str] | None = None, progress: Progress = silent
) -> StoredCatalog:
    path = Path(path)
    receipt = storage.folder("imports") / f"{_sha256(path)[:32]}.json"
    try:
        saved = json.loads(receipt.read_bytes())
        catalog = replace(stored_catalog(saved["fingerprint"]), report=Report(**saved["report"]))
    except (OSError, ValueError, LookupError, TypeError, CopilotError):
        catalog = _convert(path, name, columns, progress)
        storage.write_atomically(
            receipt, json.dumps({"fingerprint": catalog.fingerprint, "report": asdict(catalog.report)}).encode()
        )
    return replace(catalog, name=name or catalog.name)


def stored_catalog(fingerprint: str) -> StoredCatalog:
    folder = storage.folder("catalogs") / fingerprint
    if not re.fullmatch("[0-9a-f]{16}", fingerprint) or not folder.is_dir():
        raise CopilotError("That catalog is not stored here; open its file again.")
    try:
        about, parquet = json.loads((folder / "catalog.json").read_bytes()), folder / "products.parquet"
        if about["sha256"] != _sha256(parquet):
            raise ValueError
        report = Report(**about["report"])
        return StoredCatalog(fingerprint, about["name"], parquet, report.products, about["invented"], report)
    except (OSError, ValueError, LookupError, TypeError, CopilotError) as error:
        raise CopilotError(f"The stored catalog {fingerprint} is damaged; open its file again.") from error


def _convert(path: Path, name: str | None, columns: Mapping[str, str] | None, progress: Progress) -> StoredCatalog:
    from copilot.catalog import parquet, reading

    report, invented = Report(), reading.is_invented(path)
    digest = hashlib.sha256(b"invented" if invented else b"")

    def products() -> Iterator[Product]:
        for product in reading.read_catalog(path, columns, report, progress):
            digest.update(ascii(product).encode())
            yield product

    with tempfile.TemporaryDirectory(dir=storage.folder("imports")) as scratch:
        written = Path(scratch) / "products.parquet"
        report.products = parquet.write_products(written, products(), invented=invented)
        if not report.products:
            raise CopilotError(f"{path.name} has no products.")
        folder = storage.folder("catalogs") / digest.hexdigest()[:16]
        name = name or ("Demo catalog" if invented else path.name)
        about = {"version": FORMAT_VERSION, "name": name, "invented": invented, "report": asdict(report)}
        with storage.locked(folder):
            try:
                stored_catalog(folder.name)
            except CopilotError:
                with storage.draft_folder(folder) as draft:
                    (draft / "catalog.json").write_text(json.dumps(about | {"sha256": _sha256(written)}))
                    written.rename(draft / written.name)
    return replace(stored_catalog(folder.name), report=report)


def _sha256(path: Path) -> str:
    with opened(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
