"""Runs under way. Each is shown as soon as it is saved, while the job plays the next."""

from collections.abc import Callable, Sequence

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.base.jobs import Job
from copilot.engine.core import Copilot
from copilot.evaluation import background
from copilot.evaluation.records import Run
from copilot.evaluation.run_files import list_runs
from copilot.ui.common.plain import plain

_OWN_JOB = "own run"


def follow(start: Callable[[], Job[Run]]) -> None:
    """Starts a job, whose run this visitor is then shown."""
    try:
        st.session_state[_OWN_JOB] = start()
    except CopilotError as error:
        st.error(plain(str(error)), icon=":material/error:")
    else:
        redraw()


def open_run(run: Run) -> None:
    st.query_params["run"] = run.id
    st.query_params.pop("against", None)


def redraw() -> None:
    """Also closes and empties the forms, whose keys hold this number."""
    st.session_state["forms"] = form_number() + 1
    st.rerun()


def form_number() -> int:
    return st.session_state.get("forms", 0)


def take_up_own_run(fingerprint: str) -> None:
    """Moves on to the run that this visitor asked for, or away from the run of a catalog that they have left."""
    if st.session_state.setdefault("dashboard catalog", fingerprint) != fingerprint:
        st.session_state["dashboard catalog"] = fingerprint
        st.query_params.pop("run", None)
    job: Job[Run] | None = st.session_state.get(_OWN_JOB)
    if job and job.finished:
        del st.session_state[_OWN_JOB]
        if job.result:
            open_run(job.result)
        else:
            st.error(plain(job.error or ""), icon=":material/error:")


def show_progress(copilot: Copilot, runs: Sequence[Run]) -> None:
    fingerprint = copilot.catalog.fingerprint
    try:
        first = background.ensure_first_runs(copilot, runs)
    except CopilotError as error:
        st.warning(plain(str(error)), icon=":material/error:")
    else:
        if first and first.error:
            st.warning(plain(first.error), title="The first runs did not finish", icon=":material/error:")
    own = st.session_state.get(_OWN_JOB)
    # A job that ended since the runs were listed is watched too, so that its run is not missed.
    under_way = [job for job in background.jobs_on(fingerprint) if not job.finished or job is own]
    if under_way or _has_news(fingerprint, runs):
        _watch(under_way, fingerprint, runs)


@st.fragment(run_every=0.7)
def _watch(jobs: list[Job[Run]], fingerprint: str, runs: Sequence[Run]) -> None:
    if st.session_state.get("watched") is runs and (any(job.finished for job in jobs) or _has_news(fingerprint, runs)):
        st.rerun()
    # The first call is part of drawing the page, which a rerun would cut short, losing the click that caused it.
    st.session_state["watched"] = runs
    for job in jobs:
        st.progress(job.done, f"**{plain(job.label)}** · {plain(job.step)}")


def _has_news(fingerprint: str, runs: Sequence[Run]) -> bool:
    return bool({run.id for run in list_runs(fingerprint)[0]} - {run.id for run in runs})
