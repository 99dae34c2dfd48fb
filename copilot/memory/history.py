"""What the transcript implies: which searches still stand, and which products the shopper has seen."""

from collections.abc import Callable, Sequence

from copilot.memory.reducer import is_switch
from copilot.records.patch import Patch
from copilot.records.state import Item
from copilot.records.turn import Turn


def standing_searches(turns: Sequence[Turn]) -> list[Turn]:
    """The turns that searched and have not been undone."""
    standing: list[Turn] = []
    for turn in turns:
        if turn.patch.command == "undo":
            del standing[-1:]
        elif turn.searched:
            standing.append(turn)
    return standing


def seen_in_this_search(searches: Sequence[Turn]) -> list[str]:
    return [name for turn in _since(searches, _starts_another_search) for name in turn.product_ids]


def seen_since_change_of_mind(searches: Sequence[Turn]) -> list[str]:
    turns = _since(searches, lambda before, turn: changed_mind(before, turn.item) or turn.patch.retract)
    return [name for turn in turns for name in turn.product_ids]


def asked_in_this_search(searches: Sequence[Turn], item: Item) -> list[Turn]:
    """The turns whose questions still stand. A change of mind about an attribute reopens its question."""
    reopened = {want.attribute for want in item.withdrawn}
    turns = _since(searches, _starts_another_search)
    return [turn for turn in turns if turn.asked not in reopened or turn.item.withdrawn == item.withdrawn]


def changed_mind(before: Item, after: Item) -> bool:
    kept = {want.key for want in after.wants}
    return any(want.key not in kept and not want.soft for want in before.wants)


def _starts_another_search(before: Item, turn: Turn) -> bool:
    return starts_afresh(before, turn.patch)


def starts_afresh(before: Item, patch: Patch) -> bool:
    return patch.command == "start_over" or patch.opens or patch.goes_to is not None or is_switch(before, patch)


def _since(searches: Sequence[Turn], is_break: Callable[[Item, Turn], bool]) -> Sequence[Turn]:
    for place in range(len(searches) - 1, 0, -1):
        if is_break(searches[place - 1].item, searches[place]):
            return searches[place:]
    return searches
