"""Takes each of a visitor's messages and clicks exactly once, in order, and saves the chat after each.

Streamlit abandons a run at its next `st` call when another message or click arrives. So callbacks only add to an
inbox, and nothing between taking an action from it and saving the result touches Streamlit.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from copilot import CopilotError
from copilot.engine.chats import load_chat, locked_chat, save_chat
from copilot.models.llm.allowance import charged_to
from copilot.records.saved_chat import SavedChat
from copilot.ui.chat.actions import Action
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import is_hosted
from copilot.ui.common.visitor import visitor_id


@dataclass
class Desk:
    page: str
    inbox: deque[Action] = field(default_factory=deque)
    last_click: int = 0
    # The only chat held in memory: one that is not on disk yet, or is ahead of its file after a failed save.
    held: SavedChat | None = None
    save_error: str | None = None
    refusal: str | None = None
    # A dialog to keep open, or a turn to open in the inspector.
    view: Action | None = None
    # The browser lacks some of the folded turns.
    wants_earlier: bool = False

    def open(self, chat_id: str) -> SavedChat:
        return self.held if self.held and self.held.id == chat_id else load_chat(chat_id)

    def work(self, chat: SavedChat, perform: Callable[[SavedChat, Action], SavedChat]) -> SavedChat:
        visitor = visitor_id() if is_hosted() else None
        while self.inbox:
            with locked_chat(chat.id), charged_to(visitor):
                action = self.inbox.popleft()
                try:
                    chat = self.open(chat.id)
                    if (changed := perform(chat, action)) != chat:
                        chat = self.keep(changed)
                except CopilotError as error:
                    self.refusal = str(error)
        return chat

    def keep(self, chat: SavedChat) -> SavedChat:
        self.held, self.save_error = chat, None
        try:
            if not chat.is_blank:
                save_chat(chat)
                self.held = None
        except CopilotError as error:
            self.save_error = str(error)
        return chat

    def take(self, action: Action) -> None:
        if action.verb == "show-earlier":
            self.wants_earlier = True
            return
        self.refusal = None
        if action.verb.startswith("show-"):
            self.view = action
            return
        self.inbox.append(action)
        if action.verb == "complete":
            self.close_dialog()

    def close_dialog(self) -> None:
        self.view = None

    def take_clicks(self, key: str) -> None:
        """A panel sends every click that has not been acknowledged, so some may have been taken already."""
        for click in _value_of(key)["clicks"] or ():
            if click["number"] > self.last_click:
                self.last_click = click["number"]
                self.take(Action(str(click["verb"]), str(click["value"]), int(click["seen"])))

    def take_message(self, key: str) -> None:
        self.take(Action("say", _value_of(key) or ""))

    def take_profile(self, key: str) -> None:
        self.take(Action("profile", " ".join(_value_of(key))))


def desk_for(page: str) -> Desk:
    return st.session_state.setdefault(f"{page}-desk", Desk(page))


def message_box(desk: Desk, placeholder: str, *, disabled: bool = False) -> None:
    """Once the panels' script has loaded, it sends these messages in line with the clicks."""
    st.chat_input(placeholder, key="message", disabled=disabled, on_submit=desk.take_message, args=("message",))


def action_button(desk: Desk, label: str, icon: str, action: Action, *, primary: bool = False) -> None:
    st.button(
        label, icon=f":material/{icon}:", type="primary" if primary else "tertiary", on_click=desk.take, args=(action,)
    )


def show_problems(desk: Desk) -> None:
    with st.container():
        if desk.save_error:
            advice = "You can carry on, but a refresh would go back to the last turn that was saved."
            st.warning(f"{plain(desk.save_error)} {advice}", title="This chat is not being saved")
        if desk.refusal:
            st.warning(plain(desk.refusal))


def _value_of(key: str) -> Any:
    # Unlike `st.session_state[key]`, this cannot be interrupted by the next rerun.
    return st.session_state.to_dict()[key]
