"""What a message or a click does to a chat."""

from dataclasses import dataclass, replace

from copilot import Chat, Copilot, CopilotError
from copilot.base.limits import CHAT_TURNS
from copilot.base.text import joined
from copilot.models.llm.client import chat_settings
from copilot.records.patch import Patch
from copilot.records.saved_chat import SavedChat
from copilot.records.turn import Turn
from copilot.ui.chat.buttons import aimed, pressed

MOST_COMPARED = 4
_MOST_IN_AN_EXAMPLE = 2


@dataclass(frozen=True)
class Action:
    verb: str
    value: str = ""
    # For a click, how many turns the page was showing. The chat may have moved on since.
    seen: int | None = None


def perform(copilot: Copilot, chat: SavedChat, action: Action) -> SavedChat:
    value = action.value
    match action.verb:
        case "say":
            return _with_turn(copilot, chat, action, value.strip())
        case "say-each":
            for message in value.splitlines()[:_MOST_IN_AN_EXAMPLE]:
                chat = _with_turn(copilot, chat, action, message)
            return chat
        case "profile":
            chat = replace(chat, tags=tuple(value.split()))
            if not (chat.turns and chat.turns[-1].product_ids):
                return chat
            return _with_turn(copilot, chat, action, f"Profile: {joined(chat.tags) or 'none'}", Patch())
        case "compare" if copilot.product(value):
            if len(others := _without(chat.compared, value)) >= MOST_COMPARED:
                raise CopilotError(f"Up to {MOST_COMPARED} products can be compared at once; take one out first.")
            return replace(chat, compared=(*others, value))
        case "uncompare":
            return replace(chat, compared=_without(chat.compared, value) if value else ())
    shown, latest = (turns[-1] if turns else Turn("", "") for turns in (chat.turns[: action.seen], chat.turns))
    if not (choice := pressed(copilot, shown, action.verb, value)) or not (chat.turns or action.verb == "complete"):
        return chat
    return _with_turn(copilot, chat, action, choice.label, aimed(choice, latest).patch)


def _with_turn(copilot: Copilot, chat: SavedChat, action: Action, said: str, patch: Patch | None = None) -> SavedChat:
    is_repeat = action.seen is not None and any(turn.said == said for turn in chat.turns[action.seen :])
    if is_repeat or not said:
        return chat
    if len(chat.turns) >= CHAT_TURNS:
        raise CopilotError(f"This chat has reached its limit of {CHAT_TURNS} turns; start a new one to carry on.")
    live = Chat(copilot, {"preference_tags": chat.tags}, chat_settings(), chat.turns)
    reply = live.say(said) if patch is None else live.apply(patch, said)
    return replace(chat, turns=(*chat.turns, reply.turn))


def _without(ids: tuple[str, ...], unwanted: str) -> tuple[str, ...]:
    return tuple(name for name in ids if name != unwanted)
