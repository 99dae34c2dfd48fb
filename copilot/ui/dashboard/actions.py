"""The dashboard's toolbar: start a run, open an organizer's results, download."""

import tempfile
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from copilot.base.errors import CopilotError
from copilot.base.limits import MEGABYTE, RESULTS_BYTES, SESSION_ROWS, SESSIONS_BYTES
from copilot.base.spreadsheet import to_csv
from copilot.engine.core import Copilot
from copilot.evaluation import background, labels
from copilot.evaluation.choices import DEFAULT_COUNT, STAGES, AgentName, Draw, ShopperName
from copilot.evaluation.records import Run
from copilot.evaluation.results import import_results, results_json, spreadsheet_rows
from copilot.evaluation.trials import Sample, Trial, stages_in_use
from copilot.ui.common.plain import plain
from copilot.ui.dashboard.progress import follow, form_number, open_run, redraw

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

        def sample() -> Sample:
            if upload:
                return _uploaded_sample(copilot, upload)
            return Sample.of(chosen) if chosen and source != "Draw" else Sample.drawn(copilot, count, trial.seed, draw)

        if st.button("Start", type="primary", disabled=source == "Upload" and not upload):
            follow(lambda: background.start_trials(copilot, sample(), [trial], "New run"))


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


def _uploaded_sample(copilot: Copilot, upload: UploadedFile) -> Sample:
    # The name is kept for messages; of a browser's name, only safe characters reach the disk.
    name = "".join(letter if letter.isalnum() or letter in " .-" else "_" for letter in upload.name[-60:])
    try:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / (name.strip(". ") or "sessions")
            path.write_bytes(upload.getbuffer())
            return Sample.read(copilot, path)
    except OSError as error:
        raise CopilotError(f"Could not take in {name}: {error.strerror or error}.") from error


def offer_results_upload(copilot: Copilot) -> None:
    with st.popover("Open results", icon=":material/upload_file:", key=f"open-results-{form_number()}"):
        label, limit = "A results.json from the organizer's evaluator", RESULTS_BYTES // MEGABYTE
        upload = st.file_uploader(label, key=f"results-{form_number()}", max_upload_size=limit, width=380)
        if upload:
            try:
                open_run(import_results(upload.name, upload.getvalue(), copilot.catalog.fingerprint))
            except CopilotError as error:
                st.error(plain(str(error)), icon=":material/error:", width=380)
            else:
                redraw()


def offer_downloads(run: Run) -> None:
    with st.popover("Download", icon=":material/download:"):
        st.download_button(
            "results.json", lambda: results_json(run), "results.json", "application/json", width="stretch"
        )
        st.download_button(
            "Sessions as CSV", lambda: to_csv(spreadsheet_rows(run)), "sessions.csv", "text/csv", width="stretch"
        )
