"""A job on a page: its progress, the button that cancels it, and its error."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from copilot.base import jobs
from copilot.base.errors import CopilotError
from copilot.base.jobs import Job
from copilot.ui.common.plain import plain
from copilot.ui.common.visitor import visitor_id

T = TypeVar("T")

# Long enough for a worker to be gone, so that the page is drawn without it.
_STOPPING_SECONDS = 2.0


def show_job(job: Job[Any]) -> None:
    """Draws an unfinished job's progress, and reruns the page when it ends. The page shows the result or the error."""
    if job.finished:
        # It ended since the page last looked.
        st.rerun()
    _follow(job)


@st.fragment(run_every=0.5)
def _follow(job: Job[Any]) -> None:
    if job.finished:
        st.rerun()
    draw_progress(job)


def draw_progress(job: Job[Any]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.progress(job.done, f"**{plain(job.label)}** · {plain(job.step)}")
        if job.owner == visitor_id():
            st.button("Cancel", key=f"cancel-{job.id}", icon=":material/close:", on_click=_cancel, args=[job])


def _cancel(job: Job[Any]) -> None:
    jobs.cancel(job, visitor_id())
    job.wait(_STOPPING_SECONDS)


def show_failure(job: Job[Any], title: str) -> None:
    """It stays, through a refresh too, until the visitor dismisses it."""
    if job.cancelled:
        jobs.dismiss(job)
        st.toast(plain(job.error or ""))
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.error(plain(job.error or ""), title=plain(title), icon=":material/error:")
        offer_dismissal(job)


def offer_dismissal(job: Job[Any]) -> None:
    st.button("Dismiss", key=f"dismiss-{job.id}", type="tertiary", on_click=jobs.dismiss, args=[job])


def follow_own(topic: str, failure_title: str, on_success: Callable[[T], object]) -> None:
    """Draws this visitor's jobs on a topic, whichever visit started them, and hands over each result once."""
    for job in jobs.find(topic, visitor_id()):
        if not job.finished:
            show_job(job)
        elif job.error:
            show_failure(job, failure_title)
        else:
            on_success(job.result)  # type: ignore[arg-type]
            jobs.dismiss(job)
            st.rerun()


def is_under_way(topic: str) -> bool:
    return any(not job.finished for job in jobs.find(topic, visitor_id()))


def start_again(job: Job[Any]) -> None:
    """Starts a visitor's job in place of their earlier tries at the same thing."""
    try:
        jobs.submit(job)
    except CopilotError as error:
        st.error(plain(str(error)), icon=":material/error:")
        return
    for earlier in jobs.find(job.topic, job.owner):
        if earlier is not job:
            jobs.dismiss(earlier)
    st.rerun()
