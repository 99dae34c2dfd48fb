"""What belongs to one visitor: their catalog and their chats. The URL carries both through a refresh."""

import os
from dataclasses import dataclass, field

import streamlit as st

from copilot.catalog.store import StoredCatalog
from copilot.engine.chats import is_chat_id

_OWN_CHATS = 20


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
