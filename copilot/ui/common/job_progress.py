from typing import Any

import streamlit as st

from copilot.base.jobs import Job
from copilot.ui.common.plain import plain


def show_job(job: Job[Any]) -> None:
    """Draws an unfinished job's progress, and reruns the page when it ends. The page shows the result or the error."""
    if not job.finished:
        _follow(job)


@st.fragment(run_every=0.5)
def _follow(job: Job[Any]) -> None:
    if job.finished:
        st.rerun()
    st.progress(job.done, f"**{plain(job.label)}** · {plain(job.step)}")
