"""The chat."""

import streamlit as st

from copilot.ui.catalog.official_offer import offer_official
from copilot.ui.chat.desk import desk_for, message_box, show_problems
from copilot.ui.chat.dialogs import show_dialog
from copilot.ui.chat.page import show_examples, show_shelf, show_status, show_talk, show_tools
from copilot.ui.chat.panels import panel, style_panels
from copilot.ui.chat.resume import resume_chat
from copilot.ui.common.frame import link_to, start_page
from copilot.ui.common.opening import current_copilot

chat_link = start_page("Chat", wide=True)
style_panels()
desk = desk_for("chat")


# A message or a click reruns only this, and not the frame around it.
@st.fragment
def show_chat() -> None:
    # A fragment may only redraw a place that it claimed in the full run, and a catalog's error stops that run early.
    link_to("Chat", chat_link)
    copilot, chat = resume_chat(desk)
    # The link names the chat, which a message or a click may just have begun.
    link_to("Chat", chat_link)

    # Every element keeps its place from turn to turn, so that the message box keeps the keyboard.
    with st.container(key="conversation", gap="xsmall"):
        show_tools(copilot, chat, desk)
        if chat.turns:
            show_talk(copilot, chat, desk)
        else:
            panel(desk, "talk", "welcome")
        show_problems(desk)
        hint = "Refine it, or ask about a product" if chat.turns else "Describe what you need"
        message_box(desk, hint)
        show_status(copilot)

    if chat.turns:
        show_shelf(copilot, chat, desk)
    else:
        show_examples(copilot, chat, desk)
    show_dialog(copilot, chat, desk)


show_chat()
if current_copilot().catalog.invented:
    with st.container(key="offer"):
        offer_official()
