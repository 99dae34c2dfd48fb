"""The offer to download the official catalog."""

from collections.abc import Callable

import streamlit as st

from copilot.base.progress import Progress, portion
from copilot.catalog.store import StoredCatalog
from copilot.engine.official import Official, download_official
from copilot.ui.catalog.jobs import follow_switch, is_switching, start_switch
from copilot.ui.common.visit import is_hosted

PLACE = "official"

ThenRun = Callable[[Official, Progress], object]


def offer_official(then_run: ThenRun | None = None) -> None:
    """One line and a button, for a page that is showing the demo catalog."""
    if is_hosted():
        return
    if not is_switching(PLACE):
        with st.container(horizontal=True, vertical_alignment="center"):
            offer = "and play the public 200 sessions on them" if then_run else "instead"
            st.caption(f"Download the challenge's 50,000 real products {offer}.", width="content")
            label = "Use the official catalog" + (" and run" if then_run else "")
            clicked = st.button(label, icon=":material/download:", type="tertiary", key="offer-official")
        if clicked:
            start_official(then_run)
    follow_switch(PLACE)


def start_official(then_run: ThenRun | None = None) -> None:
    def work(progress: Progress) -> StoredCatalog:
        share = 0.6 if then_run else 1.0
        official = download_official(portion(progress, 0, share))
        if then_run:
            then_run(official, portion(progress, share, 1))
        return official.catalog

    start_switch(PLACE, "official and run" if then_run else "official", "Official catalog", work)
