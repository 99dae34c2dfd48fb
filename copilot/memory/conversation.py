import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from copilot.challenge.script_evidence import Exchange
from copilot.index.catalog_index import Index
from copilot.memory import history
from copilot.records.turn import Turn
from copilot.settings import CHALLENGE_TURNS, Settings
from copilot.understanding.reading import Context

_NUMBERED = re.compile(r"#(\d\d?)\b")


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
    def turn_number(self) -> int:
        return len(self.turns) + 1

    @property
    def may_ask(self) -> bool:
        out_of_turns = self.settings.policy == "agent" and self.turn_number >= CHALLENGE_TURNS
        return self.settings.questions and not out_of_turns

    def context(self, index: Index) -> Context:
        latest = self.latest
        last = self.turns[-1] if self.turns else latest
        # "Yes" is clear only where one thing was offered: the sole answer, or a loosening when nothing was shown.
        offered = last.loosenings if not last.product_ids else last.answers if len(last.answers) == 2 else ()
        asides = list(takewhile(lambda turn: not turn.searched, reversed(self.turns)))
        spoken_of = [int(number) - 1 for turn in asides for number in _NUMBERED.findall(turn.message)]
        return Context(
            state=latest.state,
            asked=last.asked,
            topics=last.topics,
            shown=tuple(index.rows_of(latest.product_ids).tolist()),
            latest=(*latest.trace.patch.add, *latest.trace.patch.replace),
            proposal=offered[0].patch if offered else None,
            focus=spoken_of[0] if spoken_of else 0,
            since_search=tuple(turn.said for turn in asides),
        )

    def exchanges(self, index: Index, said: str) -> list[Exchange]:
        messages = [*(turn.said for turn in self.turns), said]
        asked = [None, *(turn.ask_attribute for turn in self.turns)]
        shown = [*(tuple(index.rows_of(turn.product_ids).tolist()) for turn in self.turns), ()]
        return list(map(Exchange, messages, asked, shown))
