"""The list of the visitor's own catalogs, to switch between or delete."""

from contextlib import suppress

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.catalog.store import StoredCatalog, stored_catalog
from copilot.engine.uploads import is_stored, is_upload
from copilot.ui.catalog.embedding import stop_embedding
from copilot.ui.common.opening import close_catalog
from copilot.ui.common.own_catalogs import disown_catalog, own_catalog, own_catalogs
from copilot.ui.common.plain import plain
from copilot.ui.common.public_catalogs import demo_catalog, servers_catalog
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
                _offer_deletion(fingerprint, name, in_use)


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


def _offer_deletion(fingerprint: str, name: str, in_use: StoredCatalog) -> None:
    with st.popover("Delete", icon=":material/delete:", type="tertiary"):
        st.markdown(f"Delete **{plain(name)}**?")
        st.caption("Its links and chats stop working, unless another visitor lists it too. Your own file is untouched.")
        if not st.button("Delete it", key=f"delete-{fingerprint}", type="primary"):
            return
    try:
        if fingerprint == in_use.fingerprint and (other := servers_catalog() or demo_catalog()):
            switch_catalog(other)
        stop_embedding(fingerprint)
        close_catalog(fingerprint)
        disown_catalog(visitor_store(), fingerprint)
    except CopilotError as error:
        st.error(plain(str(error)), icon=":material/error:")
    else:
        st.rerun()
