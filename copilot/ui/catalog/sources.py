"""The catalogs that need no file, and semantic matching."""

import os

import streamlit as st

from copilot import Copilot, CopilotError
from copilot.base import jobs
from copilot.base.progress import Progress
from copilot.catalog.store import StoredCatalog, import_catalog
from copilot.engine.core import DEMO_CATALOG
from copilot.engine.official import downloaded
from copilot.models.embedding_build import build_embeddings
from copilot.models.embeddings import semantic_status
from copilot.ui.catalog.jobs import follow_switch, is_switching
from copilot.ui.catalog.official_offer import PLACE, start_official
from copilot.ui.common.job_progress import show_job
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import is_hosted, switch_catalog


def show_official(copilot: Copilot) -> None:
    st.markdown("The challenge's 50,000 real Amazon listings and its 200 public sessions.")
    follow_switch(PLACE)
    if is_switching(PLACE):
        return
    official = downloaded()
    if official and official.catalog.fingerprint == copilot.catalog.fingerprint:
        st.badge("In use", icon=":material/check:", color="green")
    elif official:
        st.button("Switch to the official catalog", on_click=switch_catalog, args=[official.catalog])
    elif is_hosted():
        st.caption("The host of this server has not downloaded it.")
    else:
        st.caption("Fetched from GitHub, checked against its SHA-256 and indexed. Licensed for research use.")
        if st.button("Download and use it", icon=":material/download:"):
            start_official()


def offer_ways_back(in_use: StoredCatalog) -> None:
    """To the catalog that the server was started with, and to the demo catalog."""
    files = {"Use this server's catalog": os.environ.get("COPILOT_CATALOG"), "Use the demo catalog": str(DEMO_CATALOG)}
    for label, path in files.items():
        if path and (catalog := _stored(path)) and catalog.fingerprint != in_use.fingerprint:
            st.button(label, icon=":material/undo:", type="tertiary", on_click=switch_catalog, args=[catalog])


@st.cache_resource(show_spinner=False)
def _stored(path: str) -> StoredCatalog | None:
    try:
        return import_catalog(path)
    except CopilotError:
        return None


def show_semantic(copilot: Copilot) -> None:
    st.markdown("A small local model finds products that are described in other words than the shopper's.")
    key = f"embed {copilot.catalog.fingerprint}"
    if job := jobs.find(key):
        show_job(job)
        if not job.finished:
            return
    status = semantic_status(copilot.catalog)
    if status.ready:
        copilot.refresh_semantic()
        st.badge("On", icon=":material/check:", color="green")
    elif is_hosted():
        st.caption("It is off for this catalog. Only the host of this server can turn it on.")
    elif not status.can_build:
        st.caption(plain(status.sentence))
    else:
        st.caption(plain(f"{status.sentence} Turning it on downloads 23 MB once, and can take a few minutes."))
        if st.button("Turn on semantic matching", icon=":material/neurology:"):
            _start_embedding(key, copilot)
        elif job and job.error:
            st.error(plain(job.error), icon=":material/error:")


def _start_embedding(key: str, copilot: Copilot) -> None:
    def work(progress: Progress) -> None:
        build_embeddings(copilot.catalog, progress)
        copilot.refresh_semantic()

    try:
        jobs.submit(key, "Semantic matching", work)
        st.rerun()
    except CopilotError as error:
        st.error(plain(str(error)), icon=":material/error:")
