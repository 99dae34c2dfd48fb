"""Finds the chat or game that a page should show, and brings it up to date with the visitor's clicks."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from copilot import Copilot, CopilotError
from copilot.evaluation import game
from copilot.records.saved_chat import SavedChat
from copilot.records.turn import Turn
from copilot.ui.chat.actions import Action, perform
from copilot.ui.chat.desk import Desk
from copilot.ui.chat.saved import SavedList
from copilot.ui.common.opening import current_copilot
from copilot.ui.common.visit import Shown, carried_params, keep_in_url, own, this_visit
from copilot.ui.common.visitor import visitor_store


def resume_chat(desk: Desk) -> tuple[Copilot, SavedChat]:
    visit, store = this_visit(), visitor_store()
    copilot, chat = _reopen(desk, visit.chat, lambda copilot: SavedChat(catalog=copilot.catalog.fingerprint))
    saved = SavedList(store, chat.catalog)
    saved.adopt(chat)
    chat = desk.work(chat, partial(_shop, copilot, desk, saved))
    visit.chat = None if chat.is_blank else chat.id
    _settle(chat, desk, "chat")
    return copilot, chat


def resume_game(desk: Desk, *, agreed_to_share: bool) -> tuple[Copilot, SavedChat]:
    visit = this_visit()
    copilot, chat = _reopen(desk, visit.game, game.new_game, playing=True)
    chat = desk.work(chat, partial(_play, copilot, desk, agreed_to_share))
    # Saved before its first turn, so that a refresh keeps the product.
    if chat is desk.held:
        desk.keep(chat)
    visit.game = chat.id
    _settle(chat, desk, "game")
    return copilot, chat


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


def _settle(chat: SavedChat, desk: Desk, shown: Shown) -> None:
    if chat.turns:
        own(shown, chat.id)
    keep_in_url(shown)
    if desk.view and desk.view.verb == "show-decision":
        turn, desk.view = desk.view.value, None
        st.switch_page("pages/inspector.py", query_params=carried_params() | {"chat": chat.id, "turn": turn})


def _shop(copilot: Copilot, desk: Desk, saved: SavedList, chat: SavedChat, action: Action) -> SavedChat:
    match action.verb:
        case "new" if chat.turns:
            return SavedChat(catalog=chat.catalog, tags=chat.tags)
        case "resume" if (other := desk.open(action.value)).catalog == chat.catalog and not other.game:
            return other
        case "save" if copilot.product(action.value):
            saved.add(action.value)
        case "save-outfit" if shown := chat.turns[: action.seen]:
            saved.add(*(name for shelf in shown[-1].shelves for name in shelf.product_ids[:1]))
        case "unsave":
            saved.remove(action.value)
        case _:
            changed = perform(copilot, chat, action)
            _save_choices(desk, saved, changed.turns[len(chat.turns) :])
            return changed
    return chat


def _save_choices(desk: Desk, saved: SavedList, turns: Sequence[Turn]) -> None:
    """A failure here must not lose the turns."""
    try:
        saved.add(*(part.choose for turn in turns for part in (turn.patch, *turn.patch.others) if part.choose))
    except CopilotError as error:
        desk.refusal = str(error)


def _play(copilot: Copilot, desk: Desk, agreed: bool, chat: SavedChat, action: Action) -> SavedChat:
    """The switch counts only at the moment when a game ends, so turning it on later publishes nothing."""
    if action.verb == "new":
        return game.new_game(copilot)
    if game.score(chat).over:
        return game.share(copilot, chat) if action.verb == "share" and game.can_be_added(chat) else chat
    if action.verb == "give-up":
        # The click says how the switch stood, as it may arrive together with a later turn of the switch.
        chat, agreed = game.give_up(chat), agreed and action.value == "shared"
    else:
        chat = perform(copilot, chat, action)
    try:
        return game.share(copilot, chat) if agreed else chat
    except CopilotError as error:
        desk.refusal = str(error)
        return chat
