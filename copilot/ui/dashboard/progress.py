"""Runs under way. Each is shown as soon as it is saved, while the job plays the next."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import streamlit as st

from copilot.base import jobs
from copilot.base.errors import CopilotError
from copilot.base.jobs import Job
from copilot.engine.core import Copilot
from copilot.evaluation import background
from copilot.evaluation.listing import Viewer
from copilot.evaluation.records import Run
from copilot.evaluation.trials import Trial
from copilot.ui.common.job_progress import draw_progress, show_failure
from copilot.ui.common.plain import plain
from copilot.ui.common.run_widgets import this_viewer
from copilot.ui.common.visit import is_hosted
from copilot.ui.common.visitor import visitor_id, visitor_store
from copilot.ui.dashboard.views import current_view, open_run

NEW_RUN = "New run"


def start_runs(copilot: Copilot, sample: Callable[[], background.Source], trials: Sequence[Trial], label: str) -> None:
    """Starts a job, whose run this visitor is then shown."""
    # A run sends hundreds of messages from another process, where the host's caps on each visitor do not reach.
    allowed = background.without_llm(trials) if is_hosted() else trials
    try:
        background.start_trials(copilot, sample(), allowed, label, visitor_id())
    except CopilotError as error:
        st.error(plain(str(error)), icon=":material/error:")
    else:
        redraw()


def own_run(run: Run) -> None:
    """Lets this visitor delete it. Where that cannot be noted, the host still can."""
    with suppress(CopilotError):
        visitor_store().remember("runs", run.id, most=200)


def redraw() -> None:
    """Also closes and empties the forms, whose keys hold this number."""
    st.session_state["forms"] = form_number() + 1
    st.rerun()


def form_number() -> int:
    return st.session_state.get("forms", 0)


def take_up_own_runs(fingerprint: str) -> None:
    """Moves on to the run that this visitor asked for, or away from the run of a catalog that they have left."""
    if st.session_state.setdefault("dashboard catalog", fingerprint) != fingerprint:
        st.session_state["dashboard catalog"] = fingerprint
        if "run" in st.query_params:
            st.query_params["view"] = current_view()
            del st.query_params["run"]
    own = [job for job in background.jobs_on(fingerprint) if job.owner == visitor_id()]
    ended = [job for job in own if job.finished]
    st.session_state["awaited runs"] = [job for job in own if job not in ended]
    for job in ended:
        if job.result:
            if job.label == NEW_RUN:
                own_run(job.result)
            open_run(job.result)
            jobs.dismiss(job)
        else:
            show_failure(job, f"{job.label} did not finish")


def show_progress(copilot: Copilot, runs: Sequence[Run]) -> None:
    fingerprint = copilot.catalog.fingerprint
    try:
        first = background.ensure_first_runs(copilot, runs)
    except CopilotError as error:
        st.warning(plain(str(error)), icon=":material/error:")
    else:
        if first and first.error:
            st.warning(plain(first.error), title="The first runs did not finish", icon=":material/error:")
    awaited, viewer = st.session_state.pop("awaited runs", []), this_viewer(fingerprint)
    # A job that ended since the runs were listed is watched too, so that its ending is not missed.
    under_way = [job for job in background.jobs_on(fingerprint) if not job.finished or job in awaited]
    if under_way or _has_news(viewer, runs):
        _watch(under_way, viewer, runs)


@st.fragment(run_every=0.7)
def _watch(under_way: list[Job[Run]], viewer: Viewer, runs: Sequence[Run]) -> None:
    if st.session_state.get("watched") is runs and (any(job.finished for job in under_way) or _has_news(viewer, runs)):
        st.rerun()
    # The first call is part of drawing the page, which a rerun would cut short, losing the click that caused it.
    st.session_state["watched"] = runs
    for job in under_way:
        draw_progress(job)


def _has_news(viewer: Viewer, runs: Sequence[Run]) -> bool:
    return bool({(run.id, run.created) for run in viewer.runs()[0]} - {(run.id, run.created) for run in runs})
