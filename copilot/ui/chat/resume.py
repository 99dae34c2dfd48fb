"""Finds the chat or game that a page should show, and brings it up to date with the visitor's clicks."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from copilot import Copilot, CopilotError
from copilot.evaluation import game
from copilot.records.saved_chat import SavedChat
from copilot.ui.chat.actions import Action, perform
from copilot.ui.chat.desk import Desk
from copilot.ui.common.opening import current_copilot
from copilot.ui.common.visit import carried_params, keep_in_url, own, this_visit


def resume_chat(desk: Desk) -> tuple[Copilot, SavedChat]:
    visit = this_visit()
    copilot, chat = _reopen(desk, visit.chat, lambda copilot: SavedChat(catalog=copilot.catalog.fingerprint))
    chat = desk.work(chat, partial(_shop, copilot, desk))
    visit.chat = None if chat.is_blank else chat.id
    return _settle(copilot, chat, desk, "chat")


def resume_game(desk: Desk, *, agreed_to_share: bool) -> tuple[Copilot, SavedChat]:
    visit = this_visit()
    copilot, chat = _reopen(desk, visit.game, game.new_game, playing=True)
    if agreed_to_share:
        desk.inbox.append(Action("share"))
    chat = desk.work(chat, partial(_play, copilot))
    # Saved before its first turn, so that a refresh keeps the product.
    if chat is desk.held:
        desk.keep(chat)
    visit.game = chat.id
    return _settle(copilot, chat, desk, "last_chat")


def _reopen(
    desk: Desk, chat_id: str | None, start: Callable[[Copilot], SavedChat], *, playing: bool = False
) -> tuple[Copilot, SavedChat]:
    copilot = current_copilot()
    try:
        chat = desk.open(chat_id) if chat_id else None
    except CopilotError as error:
        chat, desk.refusal = None, f"{error} This is a new one."
    if chat is None or bool(chat.game) != playing:
        desk.held = chat = start(copilot)
    elif chat.catalog != copilot.catalog.fingerprint:
        # The link is older than the server's choice of catalog.
        this_visit().catalog = chat.catalog
        copilot = current_copilot()
    copilot.refresh_semantic()
    return copilot, chat


def _settle(copilot: Copilot, chat: SavedChat, desk: Desk, chat_param: str) -> tuple[Copilot, SavedChat]:
    if chat.turns:
        own(chat.id)
    keep_in_url(chat_param)
    if desk.view and desk.view.verb == "show-decision":
        turn, desk.view = desk.view.value, None
        st.switch_page("pages/inspector.py", query_params=carried_params() | {"chat": chat.id, "turn": turn})
    return copilot, chat


def _shop(copilot: Copilot, desk: Desk, chat: SavedChat, action: Action) -> SavedChat:
    if action.verb == "new" and chat.turns:
        return SavedChat(catalog=chat.catalog, tags=chat.tags, saved=chat.saved)
    if action.verb == "resume":
        return desk.open(action.value)
    return perform(copilot, chat, action)


def _play(copilot: Copilot, chat: SavedChat, action: Action) -> SavedChat:
    if action.verb == "new":
        return game.new_game(copilot)
    if action.verb == "share":
        return game.share(copilot, chat)
    if game.score(chat).over:
        return chat
    return game.give_up(chat) if action.verb == "give-up" else perform(copilot, chat, action)
