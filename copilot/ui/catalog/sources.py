"""The catalogs that need no file, and semantic matching."""

import streamlit as st

from copilot import Copilot
from copilot.catalog.store import StoredCatalog
from copilot.engine.official import download_official, is_downloaded, stored_official
from copilot.models.embeddings import semantic_status
from copilot.ui.catalog.embedding import embedding_job, embedding_topic
from copilot.ui.catalog.official_offer import TOPIC, follow_official, start_official
from copilot.ui.common.job_progress import follow_own, is_under_way, start_again
from copilot.ui.common.plain import plain
from copilot.ui.common.public_catalogs import demo_catalog, official_catalog, servers_catalog
from copilot.ui.common.visit import is_hosted, switch_catalog


def show_official(copilot: Copilot) -> None:
    st.markdown("The challenge's 50,000 real Amazon listings and its 200 public sessions.")
    follow_official()
    if is_under_way(TOPIC):
        return
    official = official_catalog()
    if official and official.fingerprint == copilot.catalog.fingerprint:
        st.badge("In use", icon=":material/check:", color="green")
    elif official:
        st.button("Switch to the official catalog", on_click=switch_catalog, args=[official])
    elif is_downloaded():
        if st.button("Switch to the official catalog"):
            start_official(stored_official)
    elif is_hosted():
        st.caption("The host of this server has not downloaded it.")
    else:
        st.caption("Fetched from GitHub, checked against its SHA-256 and indexed. Licensed for research use.")
        if st.button("Download and use it", icon=":material/download:"):
            start_official(download_official)


def offer_ways_back(in_use: StoredCatalog) -> None:
    """To the catalog that the server was started with, and to the demo catalog."""
    ways = {"Use this server's catalog": servers_catalog(), "Use the demo catalog": demo_catalog()}
    for label, catalog in ways.items():
        if catalog and catalog.fingerprint != in_use.fingerprint:
            st.button(label, icon=":material/undo:", type="tertiary", on_click=switch_catalog, args=[catalog])


def show_semantic(copilot: Copilot) -> None:
    st.markdown("A small local model finds products that are described in other words than the shopper's.")
    topic = embedding_topic(copilot.catalog.fingerprint)
    follow_own(topic, "Semantic matching is still off", lambda _: copilot.refresh_semantic())
    if is_under_way(topic):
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
            start_again(embedding_job(copilot.catalog))
