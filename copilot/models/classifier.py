"""Tells buying from browsing from a shrug by a message's nearest examples, and abstains unless it is clear."""

import tomllib
from pathlib import Path
from typing import Literal

import numpy as np

from copilot.models.encoder import Encoder

Label = Literal["buying", "browsing", "shrug"]
_LABELS: tuple[Label, ...] = ("buying", "browsing", "shrug")
_NEIGHBOURS = 3
_LEAST_LIKENESS = 0.42
_LEAST_LEAD = 0.08


class Classifier:
    def __init__(self, encoder: Encoder) -> None:
        examples = tomllib.loads(Path(__file__).with_name("examples.toml").read_text("utf-8"))
        self._examples = [encoder.encode(examples[name]) for name in (*_LABELS, "none_of_these")]

    def label(self, message: np.ndarray) -> Label | None:
        likeness = np.array([np.sort(vectors @ message)[-_NEIGHBOURS:].mean() for vectors in self._examples])
        second, first = np.argsort(likeness)[-2:]
        is_clear = likeness[first] >= _LEAST_LIKENESS and likeness[first] - likeness[second] >= _LEAST_LEAD
        return _LABELS[first] if is_clear and first < len(_LABELS) else None
