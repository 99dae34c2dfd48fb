"""What went wrong most often, in the reports and the shared games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from copilot.base.errors import CopilotError
from copilot.evaluation.records import Run
from copilot.evaluation.review.reports import Report
from copilot.evaluation.run_files import load_transcripts
from copilot.records.turn import Turn
from copilot.understanding.tagger import AVOIDED, WANTED


@dataclass
class Troubles:
    """Each counts the conversations in which it came up."""

    conversations: int = 0
    words: Counter[str] = field(default_factory=Counter)
    given_up: Counter[str] = field(default_factory=Counter)
    no_result: Counter[str] = field(default_factory=Counter)

    def add(self, turns: Sequence[Turn], missed: Iterable[str] = ()) -> None:
        self.conversations += 1
        self.words.update({*missed, *(word for turn in turns for word in _unknown_words(turn))})
        self.given_up.update({label for turn in turns for label in turn.relaxed})
        self.no_result.update({turn.said for turn in turns if _found_nothing(turn)})


def sum_up(reports: Sequence[Report], games: Sequence[Run]) -> Troubles:
    troubles, by_chat = Troubles(), dict[str, list[Report]]()
    for report in reports:
        by_chat.setdefault(report.conversation, []).append(report)
    for group in by_chat.values():
        missed = [term.name for report in group for term in report.correction.changes if term.read == "absent"]
        troubles.add(max((report.turns for report in group), key=len), missed)
    for run in games:
        try:
            for transcript in load_transcripts(run):
                troubles.add([step.turn for step in transcript.steps])
        except CopilotError:
            continue
    return troubles


def _unknown_words(turn: Turn) -> Iterator[str]:
    """Asked for or ruled out, but in no word list, and so taken only as text."""
    for span in turn.trace.spans:
        if span.attribute == "word" and span.role in (*WANTED, *AVOIDED):
            yield turn.said[span.start : span.end].lower()


def _found_nothing(turn: Turn) -> bool:
    acts = turn.trace.acts
    is_request = turn.searched or max(acts, key=acts.__getitem__, default="") in ("search", "instead", "also", "goods")
    return is_request and not turn.product_ids
