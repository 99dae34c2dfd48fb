"""What became of a file's rows."""

from dataclasses import dataclass, field

_EXAMPLES_KEPT = 20


@dataclass
class Report:
    products: int = 0
    bad_rows: int = 0
    # The first few bad rows, each as "line 7: cause".
    problems: list[str] = field(default_factory=list)
    # Anything else worth knowing, and how often it happened: {"unpublished products left out": 3}.
    notes: dict[str, int] = field(default_factory=dict)

    def reject(self, place: str, cause: object) -> None:
        self.bad_rows += 1
        if len(self.problems) < _EXAMPLES_KEPT:
            self.problems.append(f"{place}: {cause}")

    def note(self, what: str) -> None:
        self.notes[what] = self.notes.get(what, 0) + 1

    def summary(self) -> str:
        parts = [f"Products read: {self.products:,}."]
        parts += [f"{what.capitalize()}: {count:,}." for what, count in self.notes.items()]
        if self.bad_rows:
            more = "; …" if self.bad_rows > 3 else ""
            parts.append(f"Bad rows left out: {self.bad_rows:,} ({'; '.join(self.problems[:3])}{more}).")
        return " ".join(parts)
