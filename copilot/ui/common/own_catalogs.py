"""The catalogs that a visitor has brought. Workers import this, so it does without Streamlit."""

from copilot.base import storage
from copilot.base.progress import Progress
from copilot.catalog.choices import Choices
from copilot.catalog.store import StoredCatalog
from copilot.engine.uploads import import_upload, remove_upload
from copilot.ui.common.visitor_store import VisitorStore

_LIST = "catalogs"


def own_catalogs(store: VisitorStore) -> dict[str, str]:
    """The visitor's own name for each fingerprint, newest first."""
    entries = (entry.partition(" ") for entry in store.recall(_LIST))
    return {fingerprint: name for fingerprint, _, name in entries}


def own_catalog(store: VisitorStore, catalog: StoredCatalog) -> None:
    earlier_name = own_catalogs(store).get(catalog.fingerprint, catalog.name)
    store.remember(_LIST, f"{catalog.fingerprint} {catalog.name}")
    if earlier_name != catalog.name:
        store.forget(_LIST, f"{catalog.fingerprint} {earlier_name}")


def disown_catalog(store: VisitorStore, fingerprint: str) -> None:
    """Its files go too, unless another visitor lists it, who would lose it."""
    if (name := own_catalogs(store).get(fingerprint)) is None:
        return
    store.forget(_LIST, f"{fingerprint} {name}")
    others = (VisitorStore(path.stem) for path in storage.folder("visitors").glob("*.json"))
    if not any(fingerprint in own_catalogs(other) for other in others):
        remove_upload(fingerprint)


def import_own(
    store: VisitorStore,
    name: str,
    content: bytes,
    choices: Choices | None,
    progress: Progress,
    owner: str | None = None,
) -> StoredCatalog:
    """Listed by the job itself, so that it is there even if the visitor has left."""
    catalog = import_upload(name, content, choices, progress, owner)
    own_catalog(store, catalog)
    return catalog
