"""Keeps the server within its allowance of open files, which is as low as 256 on macOS.

Streamlit holds three for each of up to 128 visitors who have left, in case they reconnect, and never closes those of a
visit that expires. It has no setting for either, so this reaches into its runtime.
"""

import sys
from contextlib import suppress

import streamlit as st
from streamlit import runtime
from streamlit.runtime.app_session import AppSession

_DEPARTED_KEPT = 16
_OPEN_FILES = 10_240

# Those seen least lately come first. Only the server's event loop touches it.
_visits: dict[str, AppSession] = {}


def make_room_for_visitor() -> None:
    if runtime.exists() and "admitted" not in st.session_state:
        st.session_state["admitted"] = True
        _raise_allowance()
        # Streamlit's test harness has no server.
        if type(server := runtime.get_instance()) is runtime.Runtime:
            server._get_async_objs().eventloop.call_soon_threadsafe(_close_departed, server)


def _raise_allowance() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _close_departed(server: runtime.Runtime) -> None:
    for visit in (info.session for info in server._session_mgr.list_sessions()):
        if server.is_active_session(visit.id):
            _visits.pop(visit.id, None)
        _visits[visit.id] = visit
    for visit_id in [name for name in _visits if not server.is_active_session(name)][:-_DEPARTED_KEPT]:
        server.close_session(visit_id)
        _visits.pop(visit_id).shutdown()
