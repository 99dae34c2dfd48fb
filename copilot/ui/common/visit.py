"""A tab's catalog, chat and game. A URL names only what its page shows, so a link gives nothing else away."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from copilot.base.errors import CopilotError
from copilot.catalog.store import StoredCatalog
from copilot.ui.common.hosting import this_request
from copilot.ui.common.visitor import visitor_store

# The URL parameter of the chat page and of the game page.
Shown = Literal["chat", "game"]
_SHOWN: tuple[Shown, ...] = ("chat", "game")
_OWN_CHATS = 20


@dataclass
class Visit:
    # A fingerprint, or None for the catalog that the server was started with.
    catalog: str | None
    chat: str | None
    game: str | None
    # The id last put on the visitor's list, which need not be put there again.
    listed: str | None = None


def this_visit() -> Visit:
    return st.session_state.visit


def follow_url(shown: Shown | None) -> None:
    """The URL leads on loading, Back and Forward. Otherwise it may lag behind a quick visitor, so it only follows."""
    url, run = st.query_params, get_script_run_ctx()
    is_new = "visit" not in st.session_state
    if is_new or (run and run.is_history_navigation):
        if is_new or this_visit().catalog != url.get("catalog"):
            st.session_state.visit = _as_left(url.get("catalog"))
        if shown == "chat":
            this_visit().chat = url.get("chat")
        elif shown == "game" and (is_new or "game" in url):
            this_visit().game = url.get("game")
    keep_in_url(shown)


def is_hosted() -> bool:
    return not this_request().is_local


def own_chat_ids(*kinds: Shown) -> list[str]:
    """Of each kind, newest first."""
    return [chat_id for kind in kinds for chat_id in visitor_store().recall(f"{kind}s")]


def own(kind: Shown, chat_id: str) -> None:
    visit = this_visit()
    # A disk that cannot take this cannot take the chat either, and the page says so for the chat.
    with suppress(CopilotError):
        if visit.listed != chat_id:
            visitor_store().remember(f"{kind}s", chat_id, most=_OWN_CHATS)
            visitor_store().remember(_last(kind, visit.catalog), chat_id, most=1)
            visit.listed = chat_id


def carried_params(shown: Shown | None = None) -> dict[str, str]:
    """For a link to another page, given what that page shows."""
    visit = this_visit()
    params = {"catalog": visit.catalog} | ({shown: getattr(visit, shown)} if shown else {})
    return {name: value for name, value in params.items() if value}


def keep_in_url(shown: Shown | None = None) -> None:
    now = st.query_params.to_dict()
    wanted = {name: value for name, value in now.items() if name not in ("catalog", "game", "last_chat", shown)}
    wanted |= carried_params(shown)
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


def _as_left(catalog: str | None) -> Visit:
    chat, game = (next(iter(visitor_store().recall(_last(kind, catalog))), None) for kind in _SHOWN)
    return Visit(catalog, chat, game)


def _last(kind: Shown, catalog: str | None) -> str:
    return f"last {kind} on {catalog or 'the default'}"
