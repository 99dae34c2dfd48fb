"""What became of a file's rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from copilot.base.errors import CopilotError

_PROBLEMS_KEPT = 20
_PROBLEMS_IN_SUMMARY = 3


class BadRow(CopilotError):
    """The cause for which one row is left out while the rest of the file is read."""


@dataclass
class Report:
    products: int = 0
    bad_rows: int = 0
    # The first few bad rows, each as "line 7: cause".
    problems: list[str] = field(default_factory=list)
    # Anything else worth knowing, with how often it happened and where first.
    notes: dict[str, tuple[int, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.notes = {what: (count, place) for what, (count, place) in self.notes.items()}

    def reject(self, place: str, cause: object) -> None:
        self.bad_rows += 1
        if len(self.problems) < _PROBLEMS_KEPT:
            self.problems.append(f"{place}: {cause}")

    @contextmanager
    def rejecting(self, place: str) -> Iterator[None]:
        try:
            yield
        except BadRow as cause:
            self.reject(place, cause)

    def note(self, place: str, what: str) -> None:
        count, first = self.notes.get(what, (0, place))
        self.notes[what] = (count + 1, first)

    def remarks(self) -> list[str]:
        return [f"{what}: {count:,} (first at {place})." for what, (count, place) in self.notes.items()]

    def summary(self) -> str:
        parts = [f"Products read: {self.products:,}.", *self.remarks()]
        if self.bad_rows:
            more = "; …" if self.bad_rows > _PROBLEMS_IN_SUMMARY else ""
            examples = "; ".join(self.problems[:_PROBLEMS_IN_SUMMARY])
            parts.append(f"Bad rows left out: {self.bad_rows:,} ({examples}{more}).")
        return " ".join(parts)
