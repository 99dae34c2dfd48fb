"""Background jobs that end by switching the visitor who asked for them to another catalog."""

from collections.abc import Callable

import streamlit as st

from copilot.base import jobs
from copilot.base.errors import CopilotError
from copilot.base.progress import Progress
from copilot.catalog.store import StoredCatalog
from copilot.ui.common.job_progress import show_job
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import switch_catalog


def start_switch(place: str, key: str, label: str, work: Callable[[Progress], StoredCatalog]) -> None:
    """`place` names the part of the page that follows the job."""
    try:
        st.session_state[f"switch {place}"] = jobs.submit(key, label, work)
    except CopilotError as error:
        st.error(plain(str(error)), icon=":material/error:")
    else:
        st.rerun()


def is_switching(place: str) -> bool:
    return f"switch {place}" in st.session_state


def follow_switch(place: str, on_success: Callable[[StoredCatalog], None] | None = None) -> None:
    """Draws the progress, or why the job failed; switches once it has succeeded."""
    if error := st.session_state.pop(f"switch {place} error", None):
        st.error(plain(error), title="Your catalog is unchanged", icon=":material/error:")
    if not (job := st.session_state.get(f"switch {place}")):
        return
    show_job(job)
    if not job.finished:
        return
    del st.session_state[f"switch {place}"]
    if job.error:
        st.session_state[f"switch {place} error"] = job.error
    else:
        switch_catalog(job.result)
        if on_success:
            on_success(job.result)
    st.rerun()
