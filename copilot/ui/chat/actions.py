"""What a message or a click does to a chat."""

from dataclasses import dataclass, replace

from copilot import Chat, Copilot, CopilotError
from copilot.base.limits import CHAT_TURNS
from copilot.base.text import joined, shortened
from copilot.memory.labels import guesses, understood_in
from copilot.models.llm.client import chat_settings
from copilot.records.patch import Patch
from copilot.records.saved_chat import SavedChat
from copilot.records.turn import Choice, Turn

MOST_COMPARED = 4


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
    shown = chat.turns[: action.seen]
    choice = _choice(copilot, shown[-1], action) if shown else None
    return _with_turn(copilot, chat, action, choice.label, choice.patch) if choice else chat


def _choice(copilot: Copilot, turn: Turn, action: Action) -> Choice | None:
    """A click names a button of that turn. The patch itself never comes from the browser."""
    match action.verb:
        case "undo":
            return Choice("Undo", Patch(command="undo"))
        case "more":
            return Choice("Show more", Patch(command="more"))
        case "answer":
            return next((choice for choice in (*turn.answers, *turn.loosenings) if choice.label == action.value), None)
        case "remove":
            chip = next(
                (chip for chip in (*understood_in(turn), *guesses(turn.item)) if chip.label == action.value), None
            )
            return Choice(f"Remove: {chip.label}", chip.patch) if chip else None
        case "like" | "dismiss" if action.value in turn.product_ids and (product := copilot.product(action.value)):
            name = f"#{turn.product_ids.index(product.id) + 1}, {shortened(product.title, 48)}"
            if action.verb == "like":
                return Choice(f"More like {name}", Patch(like=product.id))
            return Choice(f"Not {name}", Patch(dismiss=(product.id,)))
    return None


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
