from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from copilot.memory import history
from copilot.records.state import State
from copilot.records.turn import Turn
from copilot.settings import Settings


@dataclass(frozen=True)
class Conversation:
    """A chat as it stands when a message arrives."""

    settings: Settings
    tags: tuple[str, ...]
    turns: Sequence[Turn]

    @cached_property
    def searches(self) -> list[Turn]:
        return history.standing_searches(self.turns)

    @property
    def latest(self) -> Turn:
        return self.searches[-1] if self.searches else Turn("", "")

    @property
    def state(self) -> State:
        return self.turns[-1].state if self.turns else State()

    @property
    def turn_number(self) -> int:
        return len(self.turns) + 1
