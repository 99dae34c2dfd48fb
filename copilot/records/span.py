from dataclasses import dataclass
from typing import Literal

# training/labelling.md explains them. "none" is a word that says nothing about a product.
Role = Literal[
    "none", "want", "must", "nice", "avoid", "less", "drop", "mention", "card", "ask",
    "max", "min", "around", "total", "size", "stars",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of the message as it was typed, and what was made of it."""

    start: int
    end: int
    attribute: str
    value: str
    role: Role = "none"
    # Which of the message's items it belongs to, from 0.
    item: int = 0
    confidence: float = 1.0
