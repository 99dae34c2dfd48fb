"""Which browser this is. Its secret stays in local storage, because Community Cloud passes no cookie to an app."""

import hashlib
import secrets
from pathlib import Path

import streamlit as st

from copilot.ui.common.visitor_store import VisitorStore

_SCRIPT = (Path(__file__).with_name("assets") / "visitor.js").read_text("utf-8")


def identify_visitor() -> None:
    """Stops the first run of a visit, which runs again as soon as the browser has sent its secret."""
    # Drawn on every run: a page that reconnects after a restart then brings the secret with it.
    mount = st.components.v2.component("visitor", js=_SCRIPT, isolate_styles=False)
    known = "visitor-id" in st.session_state
    secret = mount(key="visitor", data={"known": known}, on_secret_change=lambda: None).get("secret")
    if secret:
        # Hashed, so that the names of the server's files open nothing.
        st.session_state["visitor-id"] = hashlib.sha256(repr(secret).encode()).hexdigest()[:32]
    elif not known and st.context.url:
        st.stop()


def visitor_id() -> str:
    """The same in every tab and after a refresh. A client that is no browser has one for as long as it stays."""
    return st.session_state.setdefault("visitor-id", secrets.token_hex(16))


def visitor_store() -> VisitorStore:
    return VisitorStore(visitor_id())
