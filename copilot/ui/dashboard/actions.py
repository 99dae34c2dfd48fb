"""The dashboard's toolbar: start a run, open an organizer's results, download."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from copilot.base import jobs
from copilot.base.errors import CopilotError
from copilot.base.jobs import Job
from copilot.base.limits import MEGABYTE, RESULTS_BYTES, SESSION_ROWS, SESSIONS_BYTES
from copilot.base.progress import Progress
from copilot.base.spreadsheet import to_csv
from copilot.catalog.store import StoredCatalog
from copilot.engine.core import Copilot
from copilot.engine.job_kinds import first_look
from copilot.engine.uploads import remove_leftovers
from copilot.evaluation import background, labels
from copilot.evaluation.choices import DEFAULT_COUNT, STAGES, AgentName, Draw, ShopperName
from copilot.evaluation.records import Run
from copilot.evaluation.results import results_json, spreadsheet_rows
from copilot.evaluation.run_files import delete_run
from copilot.evaluation.trials import Sample, Trial, stages_in_use
from copilot.ui.common.host import is_host
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import is_hosted
from copilot.ui.common.visitor import visitor_id, visitor_store
from copilot.ui.dashboard.progress import NEW_RUN, form_number, own_run, redraw, start_runs
from copilot.ui.dashboard.views import open_run

T = TypeVar("T")

_AGENTS: tuple[AgentName, ...] = ("agent", "chat", "baseline")
_SHOPPERS: dict[ShopperName, str] = {
    "scripted": "The challenge's script",
    "reworded": "The script's facts, reworded",
}
_DRAWS: dict[Draw, str] = {"popular": "By popularity", "even": "Evenly"}


def offer_new_run(copilot: Copilot, chosen: Run | None) -> None:
    with st.popover("New run", icon=":material/play_arrow:", type="primary", key=f"new-run-{form_number()}"):
        _new_run_form(copilot, chosen if chosen and background.can_replay(copilot, chosen) else None)


@st.fragment
def _new_run_form(copilot: Copilot, chosen: Run | None) -> None:
    sources = ["Draw", "Upload", *["Same as this run"] * bool(chosen)]
    with st.container(width=420):
        source = st.segmented_control("Sessions", sources, default="Draw", required=True, key="new-source")
        upload = _sessions_uploader() if source == "Upload" else None
        count, draw = _drawing_options() if source == "Draw" else (0, "popular")
        trial = _trial_options(copilot)

        def sample() -> background.Source:
            if upload:
                return _read(background.uploaded_sample, copilot, upload)
            if chosen and source != "Draw":
                return Sample.of(chosen)
            return partial(Sample.drawn, count=count, seed=trial.seed, draw=draw)

        if trial.agent == "chat" and copilot.pipeline.llm and is_hosted():
            st.caption("Runs on this server do not use its LLM.")
        if st.button("Start", type="primary", disabled=source == "Upload" and not upload):
            start_runs(copilot, sample, [trial], NEW_RUN)


def _sessions_uploader() -> UploadedFile | None:
    label = "One session a line, in the organizer's format or as written shoppers"
    return st.file_uploader(label, key=f"sessions-{form_number()}", max_upload_size=SESSIONS_BYTES // MEGABYTE)


def _drawing_options() -> tuple[int, Draw]:
    left, right = st.columns(2, wrap=False)
    count = left.number_input("How many", 1, SESSION_ROWS, DEFAULT_COUNT, step=50, key="new-count")
    return count, right.selectbox("Targets", list(_DRAWS), format_func=_DRAWS.__getitem__, key="new-draw")


def _trial_options(copilot: Copilot) -> Trial:
    agent = st.selectbox("Agent", _AGENTS, format_func=labels.AGENTS.__getitem__, key="new-agent")
    shopper = st.selectbox(
        "Shopper",
        list(_SHOPPERS),
        None,
        _SHOPPERS.__getitem__,
        key="new-shopper",
        placeholder="The one the sessions were written for",
    )
    left, right = st.columns(2, wrap=False)
    stages = stages_in_use(copilot, agent)
    without = left.selectbox(
        "Switch off", stages, None, lambda stage: STAGES[stage].capitalize(), placeholder="Nothing", disabled=not stages
    )
    return Trial(agent, shopper, without, right.number_input("Seed", 0, 1_000_000, key="new-seed"))


def _read(read: Callable[[StoredCatalog, str, bytes, Progress], T], copilot: Copilot, upload: UploadedFile) -> T:
    """By a worker, while the form waits, so that a fault is shown beside its file."""
    work = partial(read, copilot.catalog, upload.name, upload.getvalue())
    job = Job(f"Reading {upload.name}", work, first_look(upload.size), "form", visitor_id(), key=upload.file_id)
    job.tidy = remove_leftovers
    with st.spinner("Reading the file"):
        job = jobs.submit(job)
        job.wait()
    jobs.dismiss(job)
    if job.error:
        raise CopilotError(job.error)
    return cast(T, job.result)


def offer_results_upload(copilot: Copilot) -> None:
    with st.popover("Open results", icon=":material/upload_file:", key=f"open-results-{form_number()}"):
        label, limit = "A results.json from the organizer's evaluator", RESULTS_BYTES // MEGABYTE
        upload = st.file_uploader(label, key=f"results-{form_number()}", max_upload_size=limit, width=380)
        if not upload:
            return
        # A refused file stays in the uploader, and must not be read again whenever the page is drawn.
        if (refusal := f"refusal {upload.file_id}") not in st.session_state:
            try:
                run = _read(background.uploaded_results, copilot, upload)
            except CopilotError as error:
                st.session_state[refusal] = str(error)
            else:
                own_run(run)
                open_run(run)
                redraw()
        st.error(plain(st.session_state[refusal]), icon=":material/error:", width=380)


def offer_downloads(run: Run) -> None:
    # Made now: a file made on demand is forgotten if a run ends, and the page is redrawn, between click and request.
    results, sessions = _files(run, f"{run.id} {run.created} {len(run.outcomes)}")
    with st.popover("Download", icon=":material/download:", key="download"), st.container(width=300):
        st.caption(plain("; ".join(labels.provenance(run))))
        st.download_button(
            "results.json", results, "results.json", "application/json", on_click="ignore", width="stretch"
        )
        st.download_button("Sessions as CSV", sessions, "sessions.csv", "text/csv", on_click="ignore", width="stretch")


@st.cache_data(max_entries=16, show_spinner=False)
def _files(_run: Run, version: str) -> tuple[bytes, bytes]:
    return results_json(_run), to_csv(spreadsheet_rows(_run))


def offer_deletion(run: Run) -> None:
    """To the host, and to the visitor who started the run."""
    if not (is_host() or run.id in visitor_store().recall("runs")):
        return
    with st.popover("Delete", icon=":material/delete:", key=f"deleting-{run.id}"), st.container(width=300):
        st.caption(plain(f"{'; '.join(labels.provenance(run))}. This cannot be undone."))
        if st.button("Delete this run", type="primary", key=f"delete-{run.id}"):
            try:
                delete_run(run.id)
            except CopilotError as error:
                st.error(plain(str(error)), icon=":material/error:")
                return
            for param in ("run", "against"):
                st.query_params.pop(param, None)
            st.rerun()
