"""The offer to download the official catalog."""

from collections.abc import Callable

import streamlit as st

from copilot.base.jobs import Job
from copilot.base.progress import Progress
from copilot.engine.job_kinds import DOWNLOAD
from copilot.engine.official import Official, download_official
from copilot.ui.catalog.embedding import embed_in_background
from copilot.ui.common.job_progress import follow_own, is_under_way, start_again
from copilot.ui.common.visit import is_hosted, switch_catalog
from copilot.ui.common.visitor import visitor_id

TOPIC = "official"

Fetch = Callable[[Progress], Official]


def offer_official(fetch_and_run: Fetch | None = None) -> None:
    """One line and a button, for a page that is showing the demo catalog."""
    if is_hosted():
        return
    if not is_under_way(TOPIC):
        with st.container(horizontal=True, vertical_alignment="center"):
            offer = "and play the public 200 sessions on them" if fetch_and_run else "instead"
            st.caption(f"Download the challenge's 50,000 real products {offer}.", width="content")
            label = "Use the official catalog" + (" and run" if fetch_and_run else "")
            clicked = st.button(label, icon=":material/download:", type="tertiary", key="offer-official")
        if clicked:
            start_official(fetch_and_run or download_official)
    follow_official()


def start_official(fetch: Fetch) -> None:
    start_again(Job("Official catalog", fetch, DOWNLOAD, TOPIC, visitor_id()))


def follow_official() -> None:
    follow_own(TOPIC, "Your catalog is unchanged", _switch)


def _switch(official: Official) -> None:
    switch_catalog(official.catalog)
    embed_in_background(official.catalog)
