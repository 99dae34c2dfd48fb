"""Who the host is: the machine's own user, or a visitor who has given the key that the server printed."""

import streamlit as st

from copilot.evaluation.review.host_key import announce_key, is_host_key
from copilot.ui.common.visit import is_hosted


def is_host() -> bool:
    if not is_hosted():
        return True
    # A server that `serve --hosted` did not start learns only now that it has visitors.
    announce_key()
    return st.session_state.get("gave the key", False)


def ask_for_key() -> None:
    with st.form("host", width=460):
        st.markdown("This page is for the host. The server printed its key when it started.")
        key = st.text_input("Key", type="password", autocomplete="off")
        if st.form_submit_button("Open", type="primary"):
            if is_host_key(key):
                st.session_state["gave the key"] = True
                st.rerun()
            st.error("That is not this server's key. It changes at each start.", icon=":material/key_off:")
