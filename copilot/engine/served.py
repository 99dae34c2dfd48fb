"""The catalogs that the app serves: a stored one by its fingerprint, or with None the one it was started with."""

import os

from copilot.base.progress import Progress
from copilot.catalog.store import stored_catalog
from copilot.engine.core import Copilot


def open_served(fingerprint: str | None, progress: Progress) -> Copilot:
    if fingerprint:
        return Copilot(stored_catalog(fingerprint), progress=progress)
    return Copilot.open(os.environ.get("COPILOT_CATALOG") or None, progress=progress)


def prepare_served(fingerprint: str | None, progress: Progress) -> None:
    """For a worker, which leaves the index on disk and cannot hand over an open catalog."""
    open_served(fingerprint, progress)
