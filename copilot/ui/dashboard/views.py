"""The dashboard's tabs. The URL holds the one that is open, and the run on show."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from copilot.evaluation.comparison import headline_run
from copilot.evaluation.records import Run

SHOPPERS, ONE_RUN, SESSIONS, ABLATIONS, READING = VIEWS = (
    "All shoppers", "One run", "Session by session", "Ablations", "Reading",
)  # fmt: skip


def current_view() -> str:
    """A link to a run opens on that run."""
    view = st.query_params.get("view", "")
    return view if view in VIEWS else ONE_RUN if "run" in st.query_params else SHOPPERS


def run_on_show(runs: Sequence[Run], fingerprint: str) -> Run | None:
    _name_in_url("view", current_view())
    if not runs:
        return None
    run = next((run for run in runs if run.id == st.query_params.get("run")), None) or headline_run(runs, fingerprint)
    _name_in_url("run", run.id)
    return run


def open_run(run: Run) -> None:
    st.query_params.pop("against", None)
    view = current_view()
    st.query_params.update(run=run.id, view=ONE_RUN if view in (SHOPPERS, READING) else view)


def open_tab() -> DeltaGenerator:
    st.session_state["view"] = view = current_view()
    tabs = st.tabs(VIEWS, key="view", on_change=lambda: _name_in_url("view", st.session_state["view"]))
    return tabs[VIEWS.index(view)]


def _name_in_url(param: str, value: str) -> None:
    if st.query_params.get(param) != value:
        st.query_params[param] = value
