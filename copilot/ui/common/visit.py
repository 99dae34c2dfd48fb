"""What belongs to one visitor: their catalog and their chats. The URL carries both through a refresh."""

import os
import threading
from dataclasses import dataclass, field

import streamlit as st

from copilot import Copilot
from copilot.base.jobs import Job
from copilot.base.limits import OPEN_CATALOGS
from copilot.base.progress import Progress
from copilot.catalog.store import StoredCatalog, note_use, stored_catalog
from copilot.engine.chats import is_chat_id
from copilot.ui.common.job_progress import show_job
from copilot.ui.common.plain import plain

_OWN_CHATS = 20
# Long enough to open a catalog that is already indexed, without a flash of progress bar.
_PATIENCE_SECONDS = 1.0


@dataclass
class Visit:
    # A fingerprint, or None for the catalog that the server was started with.
    catalog: str | None
    chat: str | None
    game: str | None
    # Newest first.
    own_chats: list[str] = field(default_factory=list)


def this_visit() -> Visit:
    """The URL is read once, when the page loads; after that it only follows."""
    if "visit" not in st.session_state:
        url = st.query_params
        chat = url.get("last_chat") or url.get("chat")
        own_chats = [chat] if chat and is_chat_id(chat) else []
        st.session_state.visit = Visit(url.get("catalog"), chat, url.get("game"), own_chats)
    return st.session_state.visit


def is_hosted() -> bool:
    return os.environ.get("COPILOT_HOSTED") == "1"


def own_chat_ids() -> list[str]:
    return list(this_visit().own_chats)


def own(chat_id: str) -> None:
    visit = this_visit()
    visit.own_chats = list(dict.fromkeys([chat_id, *visit.own_chats]))[:_OWN_CHATS]


def carried_params(chat_as: str = "last_chat") -> dict[str, str]:
    """For links between pages. Only the chat page calls its chat `chat`: the inspector takes that as what to show."""
    visit = this_visit()
    params = {"catalog": visit.catalog, chat_as: visit.chat, "game": visit.game}
    return {name: value for name, value in params.items() if value}


def keep_in_url(chat_as: str = "last_chat") -> None:
    now = st.query_params.to_dict()
    others = {name: value for name, value in now.items() if name not in ("catalog", "game", "last_chat", chat_as)}
    wanted = others | carried_params(chat_as)
    for name in now.keys() - wanted.keys():
        del st.query_params[name]
    if changed := {name: value for name, value in wanted.items() if now.get(name) != value}:
        st.query_params.update(changed)


def switch_catalog(catalog: StoredCatalog) -> None:
    """For this visitor alone. A chat belongs to one catalog, so their next message starts another."""
    visit = this_visit()
    if visit.catalog != catalog.fingerprint:
        visit.catalog, visit.chat, visit.game = catalog.fingerprint, None, None
        st.query_params.pop("chat", None)
        keep_in_url()


def current_copilot() -> Copilot:
    """Until the visitor's catalog is open, this shows progress and stops the page."""
    opening = _opening(this_visit().catalog)
    opening.wait(_PATIENCE_SECONDS)
    if opening.result is None:
        _explain_wait(opening)
        st.stop()
    note_use(opening.result.catalog)
    return opening.result


def _explain_wait(opening: Job[Copilot]) -> None:
    if not opening.error:
        show_job(opening)
        st.caption("A catalog is indexed only once, so the next start is quick.")
        if opening.finished:
            st.rerun()
        return
    catalog = this_visit().catalog
    with _lock:
        _open.pop(catalog, None)
    st.error(plain(opening.error), title="The catalog could not be opened", icon=":material/error:")
    st.button("Use the server's own catalog" if catalog else "Try again", on_click=_forget_catalog)


def _forget_catalog() -> None:
    visit = this_visit()
    if visit.catalog:
        visit.catalog = visit.chat = visit.game = None


# Shared by all visitors, least recently used first.
_open: dict[str | None, Job[Copilot]] = {}
_lock = threading.Lock()


def _opening(fingerprint: str | None) -> Job[Copilot]:
    def work(progress: Progress) -> Copilot:
        if fingerprint:
            return Copilot(stored_catalog(fingerprint), progress=progress)
        return Copilot.open(os.environ.get("COPILOT_CATALOG") or None, progress=progress)

    with _lock:
        default = _open.get(None)
        if default and default.result and default.result.catalog.fingerprint == fingerprint:
            return default
        # Outside the queue of heavy jobs: a visitor should not wait for an evaluation to end before they can chat.
        _open[fingerprint] = _open.pop(fingerprint) if fingerprint in _open else Job("Opening the catalog", work)
        for stale in [name for name in _open if name][: 1 - OPEN_CATALOGS]:
            del _open[stale]
        return _open[fingerprint]
