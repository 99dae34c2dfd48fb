"""An uploaded file's previews, each made once by a worker."""

from functools import partial

import pandas as pd
import streamlit as st
from streamlit.typing import UploadedFile

from copilot.base import jobs
from copilot.base.errors import CopilotError
from copilot.base.jobs import Job
from copilot.catalog.choices import HOST, Choices
from copilot.catalog.reading import Preview
from copilot.engine.job_kinds import first_look
from copilot.engine.overview import sample_row
from copilot.engine.uploads import preview_upload, remove_leftovers
from copilot.ui.common.job_progress import offer_dismissal, show_failure, show_job
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import is_hosted
from copilot.ui.common.visitor import visitor_id

UNREADABLE = "This file cannot be read"
_TOPIC = "preview"


def corrections_owner() -> str:
    """On the owner's own machine, the page and the command line share their corrections."""
    return visitor_id() if is_hosted() else HOST


def preview_of(file: UploadedFile, choices: Choices | None) -> Preview | str | None:
    """The preview, or why there is none. Until one of them is known, this draws the progress and gives None."""
    made: dict[str, Job[Preview]] = st.session_state.setdefault("previews", {})
    key = f"{file.file_id} {choices}"
    if key not in made:
        _drop_unfinished()
        work = partial(preview_upload, file.name, file.getvalue(), choices, owner=corrections_owner())
        job = Job(f"Reading {file.name}", work, first_look(file.size), _TOPIC, visitor_id(), key=key)
        job.tidy = remove_leftovers
        try:
            made[key] = jobs.submit(job)
        except CopilotError as error:
            return str(error)
    if not made[key].finished:
        show_job(made[key])
        return None
    return made[key].error or made[key].result


def _drop_unfinished() -> None:
    made = st.session_state.get("previews", {})
    for key, job in list(made.items()):
        if not job.finished:
            jobs.cancel(job, visitor_id())
            del made[key]


def drop_previews() -> None:
    """For when the visitor has moved on from a file."""
    _drop_unfinished()
    st.session_state["previews"] = {}
    dismiss_previews()


def dismiss_previews() -> None:
    """This visit keeps them, but a refresh no longer shows them."""
    for job in jobs.find(_TOPIC, visitor_id()):
        jobs.dismiss(job)


def show_earlier_preview() -> None:
    """A refresh empties the uploader, but not what was learnt of its file."""
    if not (known := [job for job in jobs.find(_TOPIC, visitor_id()) if not job.cancelled]):
        return
    *superseded, job = known
    for earlier in superseded:
        jobs.dismiss(earlier)
    if not job.finished:
        show_job(job)
    elif job.result is None:
        show_failure(job, UNREADABLE)
    else:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{plain(job.label)}** found {plain(job.result.description)}. Choose it again to use it.")
            offer_dismissal(job)
        if job.result.products:
            show_products(job.result)


def show_products(found: Preview) -> None:
    st.caption("The first products, as the copilot will see them")
    sample = pd.DataFrame(map(sample_row, found.products))
    st.dataframe(sample.loc[:, sample.any()], hide_index=True, alt="The file's first products")
