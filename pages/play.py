"""Play the shopper."""

import streamlit as st

from copilot.evaluation.game import can_be_added, score
from copilot.evaluation.people import run_holding
from copilot.settings import CHALLENGE_TURNS
from copilot.ui.chat.actions import Action
from copilot.ui.chat.desk import action_button, desk_for, message_box, show_problems
from copilot.ui.chat.dialogs import cards_of, show_dialog
from copilot.ui.chat.page import show_shelf, show_status, show_talk
from copilot.ui.chat.panels import panel, style_panels
from copilot.ui.chat.resume import resume_game
from copilot.ui.common.frame import start_page
from copilot.ui.common.visit import carried_params

OPENING = (
    "You have a product in mind, and I can’t see it. Describe it in your own words, as you would in a shop. "
    f"I have {CHALLENGE_TURNS} turns to get it into my top ten."
)

start_page("Play the shopper", wide=True)
style_panels()
desk = desk_for("game")
agreed = st.session_state.get("agreed", False)
copilot, chat = resume_game(desk, agreed_to_share=agreed)
assert chat.game
result = score(chat)

target = cards_of(copilot, [chat.game.target_id])[0]
panel(desk, "target", "target", card=target, score=result, allowed=CHALLENGE_TURNS, invented=copilot.catalog.invented)

with st.container(key="conversation", gap="xsmall"):
    with st.container(key="tools", horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        if result.over:
            action_button(desk, "Play again", "replay", Action("new"), primary=True)
        elif chat.turns:
            action_button(desk, "Give up", "flag", Action("give-up", "shared" if agreed else ""))
        else:
            action_button(desk, "Another product", "casino", Action("new"))
        if can_be_added(chat):
            action_button(desk, "Add this game to the dashboard", "add", Action("share"))
        elif chat.game.shared:
            st.page_link(
                "pages/dashboard.py",
                label="Added to the dashboard",
                icon=":material/check:",
                query_params=carried_params() | ({"run": run} if (run := run_holding(chat.catalog, chat.id)) else {}),
            )
    show_talk(copilot, chat, desk, opening=OPENING, result=result.headline if result.over else "")
    show_problems(desk)
    st.toggle(
        "Add my games to the dashboard",
        key="agreed",
        persist_state="session",
        help="Games that end while this is on join the run of real people. Anyone who uses this app can read them.",
    )
    hint = "This game is over" if result.over else "Describe your product"
    message_box(desk, hint, disabled=result.over)
    show_status(copilot)

if chat.turns:
    show_shelf(copilot, chat, desk, over=result.over)
else:
    panel(desk, "shelf", "rules")
show_dialog(copilot, chat, desk)
