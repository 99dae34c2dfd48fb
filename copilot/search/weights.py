"""Every weight of the ranking, from `weights.toml`, which `make train` writes."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from copilot.records.candidates import Candidates
from copilot.search.features import FEATURES

FILE = Path(__file__).with_name("weights.toml")


@dataclass(frozen=True)
class Calibration:
    """From the fitted scores to the chance that each product is the one wanted."""

    sharpness: float = 1.0
    # The chance that it is among the candidates at all.
    reach: float = 1.0
    # A leader with this chance or more was right nine times in ten.
    clear: float = 0.9

    def chances(self, scores: np.ndarray) -> np.ndarray:
        odds = np.exp(self.sharpness * (scores - scores.max(initial=-np.inf)))
        return self.reach * odds / (odds.sum() or 1)


@dataclass(frozen=True)
class Weights:
    features: Mapping[str, float]
    calibration: Calibration

    def parts(self, pool: Candidates) -> dict[str, np.ndarray]:
        """Each feature that applies to this search times its weight, summed by part."""
        parts: dict[str, np.ndarray] = {}
        for name, column in pool.columns.items():
            if weight := self.features.get(name):
                part = FEATURES[name].part
                parts[part] = parts.get(part, 0) + np.float32(weight) * column
        return parts


@cache
def table(name: str) -> dict[str, float]:
    return dict(tomllib.loads(FILE.read_text("utf-8"))[name])


@cache
def shipped(*, encoder: bool) -> Weights:
    name = "with_encoder" if encoder else "without_encoder"
    return Weights(table("set") | table(name), Calibration(**table(f"calibration_{name}")))


def weighted(name: str, columns: Mapping[str, np.ndarray], size: int) -> np.ndarray:
    """The sum of the columns that one of the file's tables names."""
    total = np.zeros(size, np.float32)
    for feature, weight in table(name).items():
        if feature in columns:
            total += np.float32(weight) * columns[feature]
    return total
