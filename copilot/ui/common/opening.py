"""Opening the visitor's catalog, which all who use the same one share."""

import threading
from collections import defaultdict
from functools import partial
from typing import Any, NoReturn

import streamlit as st

from copilot import Copilot, CopilotError
from copilot.base import jobs
from copilot.base.jobs import Job
from copilot.base.limits import OPEN_CATALOGS
from copilot.base.progress import if_ready
from copilot.catalog.store import note_use
from copilot.engine.job_kinds import IMPORT
from copilot.engine.served import open_served, prepare_served
from copilot.ui.common.job_progress import show_job
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import this_visit
from copilot.ui.common.visitor import visitor_id

# Shared by all visitors, least recently used first. None is the catalog that the server was started with.
_open: dict[str | None, Copilot] = {}
_lock = threading.Lock()
# So that visitors who arrive together open a catalog once, and hold up nobody on another.
_turns: defaultdict[str | None, threading.Lock] = defaultdict(threading.Lock)


def current_copilot() -> Copilot:
    """Until the visitor's catalog is open, this shows progress and stops the page."""
    fingerprint = this_visit().catalog
    try:
        copilot = _recalled(fingerprint) or _open_or_index(fingerprint)
    except CopilotError as error:
        _explain(str(error))
    except OSError as error:
        _explain(f"Opening the catalog failed: {error.strerror or error}.")
    note_use(copilot.catalog)
    return copilot


def copilot_if_ready(fingerprint: str) -> Copilot | None:
    """Another catalog than the visitor's, if it is stored and indexed."""
    try:
        return _recalled(fingerprint) or _opened(fingerprint)
    except (CopilotError, OSError):
        return None


def close_catalog(fingerprint: str) -> None:
    """For one that is being deleted, so that its links stop working at once."""
    with _lock:
        _open.pop(fingerprint, None)


def _open_or_index(fingerprint: str | None) -> Copilot:
    for job in jobs.listed(_topic(fingerprint)):
        if not job.finished:
            _await(job)
        if job.error:
            raise CopilotError(job.error)
        jobs.dismiss(job)
    if not (copilot := _opened(fingerprint)):
        # Everyone needs the server's own catalog, so nobody may cancel that.
        work, owner = partial(prepare_served, fingerprint), visitor_id() if fingerprint else None
        _await(jobs.submit(Job("Opening the catalog", work, IMPORT, _topic(fingerprint), owner)))
    return copilot


def _topic(fingerprint: str | None) -> str:
    return f"index {fingerprint}"


def _await(job: Job[Any]) -> NoReturn:
    show_job(job)
    st.caption("A catalog is indexed only once, so the next start is quick.")
    st.stop()


def _explain(cause: str) -> NoReturn:
    st.error(plain(cause), title="The catalog could not be opened", icon=":material/error:")
    with st.container(horizontal=True):
        st.button("Try again", on_click=_forget_failure)
        if this_visit().catalog:
            st.button("Use the server's own catalog", on_click=_forget_catalog)
    st.stop()


def _forget_failure() -> None:
    for job in jobs.listed(_topic(this_visit().catalog)):
        jobs.dismiss(job)


def _forget_catalog() -> None:
    _forget_failure()
    visit = this_visit()
    visit.catalog = visit.chat = visit.game = None


def _recalled(fingerprint: str | None) -> Copilot | None:
    with _lock:
        key = None if None in _open and _open[None].catalog.fingerprint == fingerprint else fingerprint
        if key in _open:
            _open[key] = _open.pop(key)
        return _open.get(key)


def _opened(fingerprint: str | None) -> Copilot | None:
    """None if a worker must first import or index it."""
    with _lock:
        turn = _turns[fingerprint]
    try:
        with turn:
            if copilot := _recalled(fingerprint) or if_ready(partial(open_served, fingerprint)):
                _keep(fingerprint, copilot)
            return copilot
    finally:
        with _lock:
            _turns.pop(fingerprint, None)


def _keep(fingerprint: str | None, copilot: Copilot) -> None:
    with _lock:
        if copilot is not _open.get(None):
            _open[fingerprint] = copilot
        for stale in [name for name in _open if name][: 1 - OPEN_CATALOGS]:
            del _open[stale]
