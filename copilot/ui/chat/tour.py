"""The tour: a few messages, rehearsed on the catalog in use. A step that the catalog cannot carry is left out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from copilot import Copilot
from copilot.base.money import money
from copilot.dialogue.cards import main_value
from copilot.memory.history import changed_mind
from copilot.records.patch import Attribute
from copilot.records.turn import Turn
from copilot.ui.chat.examples import main_ranges, trial_chat, usual_price

_ENOUGH_SHOWN = 3
_RANGES_TRIED = 3
_NOTES = {
    "A vague request": "It shows a spread at once, and asks the one question that would narrow it most.",
    "Narrowing it down": "Each chip is something that it understood. You can remove one, or flip it to avoid it.",
    "A question": "The answer comes from the listing, and the list stays as it was.",
    "A change of mind": "The new wish replaces the old one, and all else that you said still holds.",
    "Advice": "It names one product, and what you would trade for it.",
    "An outfit": "One product for each piece, within the total. Swap one, and the total still holds.",
    "One total": "One product for each item, within the total. Swap one, and the total still holds.",
}


@dataclass(frozen=True)
class Step:
    title: str
    message: str

    @property
    def note(self) -> str:
        return _NOTES[self.title]


def steps_taken(tour: Sequence[Step], turns: Sequence[Turn]) -> int:
    """A chat is on the tour for as long as it has said the tour's messages and nothing else."""
    return len(turns) if [turn.said for turn in turns] == [step.message for step in tour[: len(turns)]] else 0


def plan_tour(copilot: Copilot) -> list[Step]:
    ranges, currency = main_ranges(copilot.index), copilot.index.currency
    names, play = list(ranges)[:_RANGES_TRIED], _Rehearsal(copilot)
    if not play.add("A vague request", (f"I’m looking for {name}, not sure what yet" for name in names), _is_new_list):
        return []
    colors = play.colors()
    wishes = [f"In {color}, please" for color in colors[:2]] + [choice.label for choice in play.last.answers[:1]]
    play.add("Narrowing it down", wishes, _is_new_list)
    play.add(
        "A question", ["What is the second one made of?"] * play.states_material(1) + ["How much is #2?"], _is_answer
    )
    changes = [f"Actually, make it {color}" for color in colors] + [f"Actually, {name} instead" for name in names]
    if limit := play.last.item.budget.high:
        changes.append(f"Actually, up to {money(2 * limit, currency)}")
    play.add("A change of mind", changes, _is_change_of_mind)
    play.add("Advice", ["Which is the best value?", "Which is best?"], _is_answer)

    piece = max(usual_price(ranges[name]) for name in names)
    outfits = (
        f"Now a {wearer}’s outfit for {occasion}, {money(times * piece, currency)} for everything"
        for times in (2, 5)
        for occasion in ("a job interview", "the weekend")
        for wearer in ("woman", "man")
    )
    if piece and not play.add("An outfit", outfits, _is_board):
        pairs = (f"{names[0].capitalize()} and {name}, {money(2 * piece, currency)} for both" for name in names[1:])
        play.add("One total", pairs, _is_board)
    return play.steps


class _Rehearsal:
    def __init__(self, copilot: Copilot) -> None:
        self._copilot, self._turns, self.steps = copilot, list[Turn](), list[Step]()

    @property
    def last(self) -> Turn:
        return self._turns[-1] if self._turns else Turn("", "")

    def add(self, title: str, messages: Iterable[str], went_well: Callable[[Turn, Turn], bool]) -> bool:
        """The first of the messages that goes well becomes a step."""
        for message in messages:
            turn = trial_chat(self._copilot, self._turns).say(message).turn
            if went_well(self.last, turn):
                self._turns.append(turn)
                self.steps.append(Step(title, message))
                return True
        return False

    def colors(self) -> list[str]:
        """Of the products on show, the commonest first."""
        return [color for color, _ in Counter(filter(None, self._on_show("color"))).most_common(4)]

    def states_material(self, place: int) -> bool:
        return any(list(self._on_show("material"))[place : place + 1])

    def _on_show(self, attribute: Attribute) -> Iterator[str | None]:
        index = self._copilot.index
        return (main_value(index, int(row), attribute) for row in index.rows_of(self.last.product_ids))


def _is_new_list(before: Turn, turn: Turn) -> bool:
    is_full = min(turn.match_count, len(turn.product_ids)) >= _ENOUGH_SHOWN
    return is_full and not turn.relaxed and turn.product_ids != before.product_ids


def _is_change_of_mind(before: Turn, turn: Turn) -> bool:
    has_changed = changed_mind(before.item, turn.item) or before.item.budget != turn.item.budget
    return has_changed and _is_new_list(before, turn)


def _is_answer(before: Turn, turn: Turn) -> bool:
    return not turn.searched and turn.product_ids == before.product_ids and "#" in turn.message


def _is_board(before: Turn, turn: Turn) -> bool:
    return turn.is_outfit and sum(bool(shelf.product_ids) for shelf in turn.shelves) > 1
