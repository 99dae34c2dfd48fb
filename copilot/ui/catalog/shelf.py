"""The list of the visitor's own catalogs."""

from contextlib import suppress

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.catalog.store import StoredCatalog, stored_catalog
from copilot.engine.uploads import is_stored, is_upload
from copilot.ui.common.own_catalogs import own_catalog, own_catalogs
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import switch_catalog
from copilot.ui.common.visitor import visitor_store


def show_own_catalogs(in_use: StoredCatalog) -> None:
    store = visitor_store()
    if is_upload(in_use) and in_use.fingerprint not in own_catalogs(store):
        # It was reached by a link, which leaving it would lose. A list that cannot be saved must not stop the page.
        with suppress(CopilotError):
            own_catalog(store, in_use)
    if not (names := own_catalogs(store)):
        return
    caption = "Listed in this browser only, newest first."
    with st.card("Your catalogs", icon=":material/inventory_2:", caption=caption, height="content"):
        for fingerprint, name in names.items():
            with st.container(key=f"own-catalog-{fingerprint}", horizontal=True, vertical_alignment="center"):
                st.markdown(plain(name))
                _offer_use(fingerprint, in_use)


def _offer_use(fingerprint: str, in_use: StoredCatalog) -> None:
    if fingerprint == in_use.fingerprint:
        st.badge("In use", icon=":material/check:", color="green")
    elif not is_stored(fingerprint):
        st.caption("Removed to make room. Upload it again to use it.", width="content")
    elif st.button("Switch to it", key=f"use-{fingerprint}"):
        try:
            switch_catalog(stored_catalog(fingerprint))
        except CopilotError as error:
            st.error(plain(str(error)), icon=":material/error:")
        else:
            st.rerun()
