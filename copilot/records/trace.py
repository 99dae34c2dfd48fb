"""The record of how one turn was decided. The inspector draws it, and no later turn reads it."""

from dataclasses import dataclass, field

from copilot.records.span import Span


@dataclass(frozen=True, slots=True)
class Stage:
    """How many candidates were left after one step, named in plain words."""

    name: str
    survivors: int


@dataclass(frozen=True, slots=True)
class Route:
    name: str
    query: str
    weight: float
    found: int


@dataclass(frozen=True, slots=True)
class Scored:
    """A product's score is the sum of its parts, which may be negative."""

    product_id: str
    title: str
    parts: dict[str, float]


@dataclass(frozen=True, slots=True)
class Trace:
    # "words" or "encoder" for the trained model's two weight files, "llm" or "click".
    understood_by: str = "words"
    # Pairs of what was typed and what it was read as.
    corrections: tuple[tuple[str, str], ...] = ()
    stages: tuple[Stage, ...] = ()
    routes: tuple[Route, ...] = ()
    keyword_engine: str = ""
    # The best ten, even when the agent shows fewer.
    top: tuple[Scored, ...] = ()
    # The value of each question that could have been asked, by the challenge's attribute names.
    question_values: dict[str, float] = field(default_factory=dict)
    # Plain sentences on anything unusual, such as a fall back from the LLM.
    notes: tuple[str, ...] = ()
    # How the message was read, and what it was taken to do.
    spans: tuple[Span, ...] = ()
    acts: dict[str, float] = field(default_factory=dict)
    # By step; their sum is the whole turn.
    milliseconds: dict[str, float] = field(default_factory=dict)
