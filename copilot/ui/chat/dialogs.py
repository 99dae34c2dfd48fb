"""A product's details, the comparison and the saved list."""

from collections.abc import Sequence

import streamlit as st

from copilot import Copilot
from copilot.dialogue.cards import Card, card_for
from copilot.dialogue.comparison import NOT_STATED, differences
from copilot.dialogue.offers import last_showing
from copilot.records.saved_chat import SavedChat
from copilot.records.turn import Turn
from copilot.styling.clicks import can_complete
from copilot.ui.chat.desk import Desk
from copilot.ui.chat.downloads import saved_csv
from copilot.ui.chat.feedback import report_dialog, why_not_dialog
from copilot.ui.chat.panels import panel
from copilot.ui.chat.saved import saved_ids


def cards_of(copilot: Copilot, ids: Sequence[str], turns: Sequence[Turn] = ()) -> list[Card]:
    """Each as the variant that it was last shown as."""
    index = copilot.index
    return [card_for(index, int(row), last_showing(turns, index.ids[row])) for row in index.rows_of(list(ids))]


def show_dialog(copilot: Copilot, chat: SavedChat, desk: Desk) -> None:
    view = desk.view
    if not view or view.verb not in _DIALOGS:
        return
    title, width, draw = _DIALOGS[view.verb]

    @st.dialog(title, width=width, on_dismiss=desk.close_dialog)
    def dialog() -> None:
        # A click in a dialog reruns only the dialog, but it is the page that works through the inbox.
        if desk.inbox or desk.view != view:
            st.rerun()
        draw(copilot, chat, desk)

    dialog()


def _details(copilot: Copilot, chat: SavedChat, desk: Desk) -> None:
    product_id = desk.view.value if desk.view else ""
    turn = next((turn for turn in chat.turns[-1:] if product_id in turn.product_ids), None)
    for card in cards_of(copilot, [product_id], chat.turns):
        panel(
            desk,
            "dialog",
            "details",
            seen=len(chat.turns),
            card=card,
            chat=chat,
            saved=saved_ids(chat),
            was_shown=bool(turn),
            can_complete=not chat.game and can_complete(copilot.index, product_id),
            invented=copilot.catalog.invented,
        )


def _comparison(copilot: Copilot, chat: SavedChat, desk: Desk) -> None:
    cards = cards_of(copilot, chat.compared, chat.turns)
    panel(
        desk,
        "dialog",
        "comparison",
        cards=cards,
        differences=differences(copilot.index, [card.product for card in cards]),
        not_stated=NOT_STATED,
        invented=copilot.catalog.invented,
    )


def _saved(copilot: Copilot, chat: SavedChat, desk: Desk) -> None:
    saved = saved_ids(chat)
    cards = cards_of(copilot, saved, chat.turns)
    panel(desk, "dialog", "saved", cards=cards, invented=copilot.catalog.invented)
    if saved:
        # Made now: a button that makes its file on demand drops the focus, and Escape then fails to close the dialog.
        content = saved_csv(copilot, [card.product for card in cards])
        st.download_button(
            "Download as CSV", content, "saved-products.csv", "text/csv", on_click="ignore", icon=":material/download:"
        )


_DIALOGS = {
    "show-details": ("Details", 800, _details),
    "show-comparison": ("What differs", 880, _comparison),
    "show-saved": ("Saved products", 560, _saved),
    "show-why-not": ("Why not this one?", 960, why_not_dialog),
    "show-report": ("What did you mean?", 640, report_dialog),
}
