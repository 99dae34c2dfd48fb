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
    # Every row that is neither blank nor the header is used, bad or left out. Format 1 did not count them.
    rows: int = 0
    used_rows: int = 0
    left_out: dict[str, tuple[int, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.left_out = {why: (count, place) for why, (count, place) in self.left_out.items()}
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

    def leave_out(self, place: str, reason: str, rows: int = 1) -> None:
        count, first = self.left_out.get(reason, (0, place))
        self.left_out[reason] = (count + rows, first)

    def remarks(self) -> list[str]:
        unused = self.bad_rows + sum(count for count, _ in self.left_out.values())
        balance = f"Rows in the file: {self.rows:,}, of which {self.used_rows:,} used and {unused:,} left out."
        counted = {f"Left out, {why[0].lower()}{why[1:]}": value for why, value in self.left_out.items()} | self.notes
        lines = [f"{what}: {count:,} (first at {place})." for what, (count, place) in counted.items()]
        return [balance, *lines] if self.rows > self.products else lines

    def summary(self) -> str:
        parts = [f"Products read: {self.products:,}.", *self.remarks()]
        if self.bad_rows:
            more = "; …" if self.bad_rows > _PROBLEMS_IN_SUMMARY else ""
            examples = "; ".join(self.problems[:_PROBLEMS_IN_SUMMARY])
            parts.append(f"Bad rows left out: {self.bad_rows:,} ({examples}{more}).")
        return " ".join(parts)
