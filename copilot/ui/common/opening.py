"""Opening the visitor's catalog, which all who use the same one share."""

import os
import threading

import streamlit as st

from copilot import Copilot
from copilot.base.jobs import Job
from copilot.base.limits import OPEN_CATALOGS
from copilot.base.progress import Progress
from copilot.catalog.store import note_use, stored_catalog
from copilot.ui.common.job_progress import show_job
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import this_visit

# Long enough to open a catalog that is already indexed, without a flash of progress bar.
_PATIENCE_SECONDS = 1.0


def current_copilot() -> Copilot:
    """Until the visitor's catalog is open, this shows progress and stops the page."""
    opening = _opening(this_visit().catalog)
    opening.wait(_PATIENCE_SECONDS)
    if opening.result is None:
        _explain_wait(opening)
        st.stop()
    note_use(opening.result.catalog)
    return opening.result


def _explain_wait(opening: Job[Copilot]) -> None:
    if not opening.error:
        show_job(opening)
        st.caption("A catalog is indexed only once, so the next start is quick.")
        if opening.finished:
            st.rerun()
        return
    catalog = this_visit().catalog
    with _lock:
        _open.pop(catalog, None)
    st.error(plain(opening.error), title="The catalog could not be opened", icon=":material/error:")
    st.button("Use the server's own catalog" if catalog else "Try again", on_click=_forget_catalog)


def _forget_catalog() -> None:
    visit = this_visit()
    if visit.catalog:
        visit.catalog = visit.chat = visit.game = None


# Shared by all visitors, least recently used first.
_open: dict[str | None, Job[Copilot]] = {}
_lock = threading.Lock()


def _opening(fingerprint: str | None) -> Job[Copilot]:
    def work(progress: Progress) -> Copilot:
        if fingerprint:
            return Copilot(stored_catalog(fingerprint), progress=progress)
        return Copilot.open(os.environ.get("COPILOT_CATALOG") or None, progress=progress)

    with _lock:
        default = _open.get(None)
        if default and default.result and default.result.catalog.fingerprint == fingerprint:
            return default
        # Outside the queue of heavy jobs: a visitor should not wait for an evaluation to end before they can chat.
        _open[fingerprint] = _open.pop(fingerprint) if fingerprint in _open else Job("Opening the catalog", work)
        for stale in [name for name in _open if name][: 1 - OPEN_CATALOGS]:
            del _open[stale]
        return _open[fingerprint]
