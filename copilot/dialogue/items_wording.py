"""What the copilot says when a turn moves between items, or shows several."""

from dataclasses import replace

from copilot.base.text import joined
from copilot.dialogue.showing import Search
from copilot.dialogue.wording import describe
from copilot.memory.conversation import Conversation
from copilot.memory.labels import budget_label, exclusion_label, item_label
from copilot.records.turn import Turn
from copilot.understanding.reading import Reading


def before_in_this_item(chat: Conversation, turn: Turn) -> tuple[Turn, tuple[str, ...]]:
    """How the item in focus stood before this turn, and a sentence on the move to it, if there was one."""
    earlier, place = chat.state, turn.state.focus
    if turn.patch.command == "start_over" or (place == earlier.focus and not turn.patch.opens):
        return chat.latest, ()
    if turn.patch.opens and chat.latest.look:
        left = "outfit is" if chat.latest.is_outfit else "ideas are"
        return Turn("", ""), (f"The {left} still here, if you want to go back.",)
    if turn.patch.opens:
        left = item_label(earlier.item).lower()
        return Turn("", ""), (f"The {left} are still here, if you want to go back.",) * bool(
            earlier.item.values("kind", firm=True)
        )
    was_on_show = any(shelf.item == place for shelf in chat.latest.shelves)
    opening = f"{'For' if was_on_show else 'Back to'} the {item_label(turn.item).lower()}{':' if was_on_show else '.'}"
    return Turn("", "", state=replace(earlier, focus=place)), (opening,)


def several_reply(turn: Turn, searches: dict[int, Search], reading: Reading) -> str:
    found = [_found(search) for search in searches.values() if len(search.top)]
    lacking = [_described(search) for search in searches.values() if not len(search.top)]
    sentences = [
        *reading.remarks,
        f"I found {joined(found)}." if found else "",
        f"I have no {joined(lacking, 'or')}." if lacking else "",
        f"I had to set aside {joined(turn.relaxed)}." if turn.relaxed else "",
        "Name one to narrow it down." if found else "",
    ]
    return " ".join(filter(None, sentences))


def _found(search: Search) -> str:
    count = search.filtered.count
    return (
        f"{count:,} {_described(search)}"
        if count > 1
        else f"{'one match' if count else 'only near misses'} for {_described(search)}"
    )


def _described(search: Search) -> str:
    item, held = search.item, [want for constraint in search.filtered.held for want in constraint.wants]
    limits = ", ".join(filter(None, [budget_label(item.budget, item.currency), *map(exclusion_label, item.exclusions)]))
    return describe(held) + f" ({limits})" * bool(limits)
