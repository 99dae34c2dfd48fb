"""What every page starts with: its title, the style sheet and the navigation bar."""

from pathlib import Path
from urllib.parse import quote

import streamlit as st
from streamlit import config
from streamlit.delta_generator import DeltaGenerator

from copilot.base import storage
from copilot.ui.common.departures import make_room_for_visitor
from copilot.ui.common.host import is_host
from copilot.ui.common.hosting import this_request
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import Shown, carried_params, follow_url
from copilot.ui.common.visitor import identify_visitor

ASSETS = Path(__file__).with_name("assets")
_LOGO = quote((ASSETS / "logo.svg").read_text("utf-8"))
_STYLE = (
    f"<style>:root {{ --logo: url(data:image/svg+xml,{_LOGO}) }} {(ASSETS / 'frame.css').read_text('utf-8')}</style>"
)
_PAGES = {
    "Chat": ("streamlit_app.py", "forum"),
    "Play the shopper": ("pages/play.py", "casino"),
    "Dashboard": ("pages/dashboard.py", "monitoring"),
    "Inspector": ("pages/inspector.py", "troubleshoot"),
    "Catalog": ("pages/catalog.py", "storefront"),
    "Review": ("pages/review.py", "flag"),
}
_SHOWN: dict[str, Shown] = {"Chat": "chat", "Play the shopper": "game"}


def start_page(title: str, *, wide: bool = False) -> DeltaGenerator:
    """`title` names the browser tab and marks the page in the bar. Returns the place of the bar's link to the chat."""
    _run_in_turn()
    st.set_page_config(f"{title} · Shopping Copilot", ASSETS / "logo.svg", "wide" if wide else "centered")
    make_room_for_visitor()
    st.html(_STYLE)
    if this_request().is_misdirected:
        st.error("This app is running for this machine alone. Open it at 127.0.0.1, or start it with `--hosted`.")
        st.stop()
    try:
        storage.home()
    except storage.StorageError as error:
        st.error(plain(str(error)), title="Nothing can be saved", icon=":material/error:")
        st.stop()
    identify_visitor()
    follow_url(_SHOWN.get(title))
    with st.container(key="navigation", horizontal=True, wrap=False, vertical_alignment="center", gap="xxsmall"):
        st.html('<span class="brand"><span>Shopping Copilot</span></span>', width="content")
        places = {
            label: st.container(key="this-page" if label == title else None, width="content").empty()
            for label in _PAGES
            if label != "Review" or is_host()
        }
    for label, place in places.items():
        link_to(label, place)
    return places["Chat"]


def link_to(label: str, place: DeltaGenerator) -> None:
    page, icon = _PAGES[label]
    place.page_link(page, label=label, icon=f":material/{icon}:", query_params=carried_params(_SHOWN.get(label)))


def _run_in_turn() -> None:
    """Community Cloud overrides config.toml, so that a second message would start a thread to race the first."""
    if st.get_option("runner.fastReruns"):
        config.set_option("runner.fastReruns", False)
