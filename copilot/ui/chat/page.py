"""The parts of the chat page. The game uses the conversation and the shelf too."""

from contextlib import suppress
from functools import partial
from typing import Literal
from urllib.parse import urlencode

import streamlit as st

from copilot import Copilot, CopilotError
from copilot.base.text import shortened
from copilot.engine.chats import load_chat
from copilot.records.saved_chat import SavedChat
from copilot.records.turn import Turn
from copilot.search.profile import PREFERENCE_TAGS
from copilot.ui.chat.actions import MOST_COMPARED, Action
from copilot.ui.chat.desk import Desk, action_button
from copilot.ui.chat.dialogs import cards_of
from copilot.ui.chat.downloads import transcript
from copilot.ui.chat.examples import Example, examples_for
from copilot.ui.chat.panels import panel
from copilot.ui.chat.rows import rows_of, tabs_of
from copilot.ui.chat.saved import saved_ids
from copilot.ui.chat.tour import Step, plan_tour, steps_taken
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import carried_params, own_chat_ids

_KINDS_OFFERED = 8
_EARLIER_CHATS = 8
_OPEN_TURNS = 4


def show_tools(copilot: Copilot, chat: SavedChat, desk: Desk) -> None:
    """Before the first message, only the profile."""
    alignment: Literal["distribute", "right"] = "distribute" if chat.turns else "right"
    with st.container(key="tools", horizontal=True, wrap=False, horizontal_alignment=alignment, gap=None):
        if not chat.turns:
            _profile_menu(chat, desk)
            return
        action_button(desk, "New chat", "edit_square", Action("new"))
        action_button(desk, "Undo", "undo", Action("undo", seen=len(chat.turns)))
        _profile_menu(chat, desk)
        st.download_button(
            "Transcript",
            partial(transcript, copilot, chat),
            "shopping-chat.txt",
            "text/plain",
            key="transcript",
            help="Download the transcript",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )


def _profile_menu(chat: SavedChat, desk: Desk) -> None:
    label = f"Profile ({len(chat.tags)})" if chat.tags else "Profile"
    with st.popover(label, icon=":material/person:", type="tertiary", key="profile"), st.container(width=300):
        key = f"tags-{chat.id}"
        st.session_state[key] = [tag for tag in PREFERENCE_TAGS if tag in chat.tags]
        st.pills(
            "What usually matters to you?",
            PREFERENCE_TAGS,
            selection_mode="multi",
            format_func=str.capitalize,
            key=key,
            on_change=desk.take_profile,
            args=(key,),
        )
        st.caption("A profile only reorders the best twenty. The cards that it moves are marked.")


def show_talk(copilot: Copilot, chat: SavedChat, desk: Desk, *, opening: str = "", result: str = "") -> None:
    """Only the last turns are sent. The browser keeps the earlier ones, and asks for any that it lacks."""
    folded = max(len(chat.turns) - _OPEN_TURNS, 0)
    tour = [] if chat.game else _tour(copilot, copilot.catalog.fingerprint)
    panel(
        desk,
        "talk",
        "talk",
        seen=len(chat.turns),
        chat_id=chat.id,
        turns=chat.turns,
        folded=folded,
        folded_sent=folded if desk.wants_earlier else 0,
        opening=opening,
        result=result,
        tour=tour,
        toured=steps_taken(tour, chat.turns),
        inspector_url=f"inspector?{urlencode(carried_params() | {'chat': chat.id})}",
    )
    desk.wants_earlier = False


def show_shelf(copilot: Copilot, chat: SavedChat, desk: Desk, *, over: bool = False) -> None:
    panel(
        desk,
        "shelf",
        "shelf",
        seen=len(chat.turns),
        chat=chat,
        list_number=next((n for n in range(len(chat.turns), 0, -1) if not _keeps_the_list(chat.turns[n - 1])), 0),
        saved=saved_ids(chat),
        rows=rows_of(copilot.index, chat.turns[-1]),
        tabs=tabs_of(chat.turns[-1]),
        compared=cards_of(copilot, chat.compared, chat.turns),
        most_compared=MOST_COMPARED,
        kinds=_main_kinds(copilot),
        invented=copilot.catalog.invented,
        over=over,
    )


def show_examples(copilot: Copilot, chat: SavedChat, desk: Desk) -> None:
    examples = _examples(copilot, copilot.catalog.fingerprint)
    panel(
        desk,
        "shelf",
        "examples",
        chat=chat,
        saved=saved_ids(chat),
        examples=examples,
        tour=_tour(copilot, copilot.catalog.fingerprint),
        kinds=_main_kinds(copilot),
        earlier=_earlier(chat),
    )


def show_status(copilot: Copilot) -> None:
    catalog, pipeline = copilot.catalog, copilot.pipeline
    parts = (
        f"{catalog.size:,} invented products" if catalog.invented else f"{catalog.size:,} products",
        f"semantic matching {'on' if pipeline.ranker.semantic else 'off'}",
        f"LLM {'on' if pipeline.llm else 'off'}",
    )
    with st.container(key="status"):
        st.caption(plain(" · ".join(parts)), text_alignment="center")


@st.cache_data(max_entries=16, show_spinner=False)
def _examples(_copilot: Copilot, fingerprint: str) -> list[Example]:
    return examples_for(_copilot)


@st.cache_data(max_entries=16, show_spinner=False)
def _tour(_copilot: Copilot, fingerprint: str) -> list[Step]:
    return plan_tour(_copilot)


def _keeps_the_list(turn: Turn) -> bool:
    """The page then stays where it was scrolled to."""
    return bool(turn.patch.dismiss or (turn.is_outfit and turn.patch.pin))


def _main_kinds(copilot: Copilot) -> list[str]:
    return list(copilot.index.kind_counts())[:_KINDS_OFFERED]


def _earlier(chat: SavedChat) -> dict[str, str]:
    """How this visitor's last few chats on the same catalog began, by id."""
    openings: dict[str, str] = {}
    for chat_id in own_chat_ids("chat"):
        if len(openings) == _EARLIER_CHATS:
            break
        with suppress(CopilotError):
            other = load_chat(chat_id)
            if other.turns and not other.game and other.catalog == chat.catalog:
                openings[chat_id] = shortened(other.turns[0].said, 36)
    return openings
