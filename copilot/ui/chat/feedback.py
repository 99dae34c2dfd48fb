"""The dialogs that question a reply. They load their tables only when opened, which keeps the chat quick to start."""

from copilot import Copilot
from copilot.records.saved_chat import SavedChat
from copilot.ui.chat.desk import Desk


def why_not_dialog(copilot: Copilot, chat: SavedChat, desk: Desk) -> None:
    from copilot.ui.inspector.contest import ask_why_not

    if number := _turn_number(chat, desk):
        ask_why_not(copilot, chat, number)


def report_dialog(copilot: Copilot, chat: SavedChat, desk: Desk) -> None:
    from copilot.ui.review.correcting import report_reply

    if number := _turn_number(chat, desk):
        report_reply(copilot, chat, number)


def _turn_number(chat: SavedChat, desk: Desk) -> int | None:
    wanted = desk.view.value if desk.view else ""
    return next((number for number in range(1, len(chat.turns) + 1) if str(number) == wanted), None)
