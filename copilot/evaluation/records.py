"""What playing sessions leaves behind."""

from dataclasses import dataclass, field
from datetime import datetime

from copilot.records.turn import Turn, Usage
from copilot.settings import Settings


@dataclass(frozen=True, slots=True)
class Standing:
    """Where the target stood after one turn."""

    # Its place in the list, which the other candidates follow in the order of their scores.
    rank: int | None = None
    # The stage that lost it and a plain sentence on how; both are empty when it was shown.
    lost_at: str = ""
    reason: str = ""
    # The parts of its score, where it was scored and not shown.
    parts: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Step:
    turn: Turn
    standing: Standing
    milliseconds: float
    # What the agent raised, which the challenge counts as an empty turn.
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """All that scores and charts need of one session."""

    sample_id: str
    scenario: str
    hit_turn: int | None
    rank: int | None
    # The rest is unknown in an organizer's results.json.
    target_id: str | None = None
    lost_at: str = ""
    milliseconds: tuple[float, ...] = ()
    errors: int = 0

    @property
    def hit(self) -> bool:
        return self.hit_turn is not None

    @property
    def reciprocal_rank(self) -> float:
        return 1 / self.rank if self.rank else 0.0


@dataclass(frozen=True, slots=True)
class Transcript:
    sample_id: str
    scenario: str
    target_id: str
    target_title: str
    steps: tuple[Step, ...]
    first_counting_turn: int = 1
    profile_tags: tuple[str, ...] = ()

    @property
    def outcome(self) -> Outcome:
        """A session ends at its first hit, so only the last step can be one."""
        last, turn = self.steps[-1], len(self.steps)
        hit = turn >= self.first_counting_turn and self.target_id in last.turn.product_ids
        return Outcome(
            self.sample_id,
            self.scenario,
            hit_turn=turn if hit else None,
            rank=last.turn.product_ids.index(self.target_id) + 1 if hit else None,
            target_id=self.target_id,
            lost_at=last.standing.lost_at,
            milliseconds=tuple(step.milliseconds for step in self.steps),
            errors=sum(step.error is not None for step in self.steps),
        )


@dataclass(frozen=True, slots=True)
class CatalogStamp:
    fingerprint: str
    name: str
    size: int
    invented: bool


@dataclass(frozen=True, slots=True)
class Run:
    """A run without its transcripts, which are read one at a time."""

    id: str
    created: datetime
    # "agent", "chat", "baseline", or "imported" for an organizer's results.json.
    agent: str
    # "scripted", "reworded", "written", "people", or "unknown".
    shopper: str
    # Where the sessions came from, in plain words.
    source: str
    catalog: CatalogStamp | None = None
    settings: Settings | None = None
    # The switch of Settings that was turned off, in an ablation.
    without: str | None = None
    seed: int = 0
    # Embeddings took part.
    semantic: bool = False
    code_version: str = ""
    # The fingerprint of the only catalog whose visitors see this run listed; None for every visitor.
    listed_on: str | None = None
    usage: Usage = field(default_factory=Usage)
    outcomes: tuple[Outcome, ...] = ()

    @property
    def has_transcripts(self) -> bool:
        return self.agent != "imported"

    @property
    def fingerprint(self) -> str | None:
        return self.catalog.fingerprint if self.catalog else None
