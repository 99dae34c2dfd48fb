"""The challenge's metrics, rounded as its evaluator rounds them, and how sure each one is."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from copilot.evaluation.records import Outcome
from copilot.settings import CHALLENGE_TURNS

Interval = tuple[float, float]

MISS_TURN = CHALLENGE_TURNS + 1
PLACES = 6
FEWEST_FOR_INTERVAL = 10
_RESAMPLES = 2_000
_Z_95 = 1.959964


@dataclass(frozen=True)
class Metrics:
    count: int
    hit_rate: float
    mrr: float
    mttc: float

    @property
    def efficiency(self) -> float:
        return min(max((MISS_TURN - self.mttc) / CHALLENGE_TURNS, 0.0), 1.0)

    @property
    def score(self) -> float:
        return 0.5 * self.hit_rate + 0.3 * self.mrr + 0.2 * self.efficiency


def measure(outcomes: Iterable[Outcome]) -> Metrics:
    rows = [(outcome.hit, outcome.reciprocal_rank, outcome.hit_turn or MISS_TURN) for outcome in outcomes]
    hit_rate, mrr, mttc = (round(math.fsum(column) / len(rows), PLACES) for column in zip(*rows, strict=True))
    return Metrics(len(rows), hit_rate, mrr, mttc)


def by_scenario(outcomes: Iterable[Outcome]) -> dict[str, Metrics]:
    groups: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        groups.setdefault(outcome.scenario, []).append(outcome)
    return {scenario: measure(groups[scenario]) for scenario in sorted(groups)}


def session_score(outcome: Outcome) -> float:
    """A run's score is the mean of these."""
    return Metrics(1, outcome.hit, outcome.reciprocal_rank, outcome.hit_turn or MISS_TURN).score


def found_by_turn(outcomes: Sequence[Outcome]) -> list[float]:
    turns = np.bincount([outcome.hit_turn or MISS_TURN for outcome in outcomes], minlength=MISS_TURN + 1)
    return (turns[1:MISS_TURN].cumsum() / len(outcomes)).tolist()


def latency(outcomes: Iterable[Outcome], percentiles: Sequence[float]) -> list[float]:
    """Milliseconds a turn; empty where the run has no timings."""
    times = [time for outcome in outcomes for time in outcome.milliseconds]
    return np.percentile(times, percentiles).tolist() if times else []


def intervals(outcomes: Sequence[Outcome]) -> dict[str, Interval | None]:
    """95% intervals, by the names of Metrics' fields."""
    return {
        "score": mean_interval([session_score(outcome) for outcome in outcomes]),
        "hit_rate": share_interval(sum(outcome.hit for outcome in outcomes), len(outcomes)),
        "mrr": mean_interval([outcome.reciprocal_rank for outcome in outcomes]),
        "mttc": mean_interval([outcome.hit_turn or MISS_TURN for outcome in outcomes]),
    }


def mean_interval(values: Sequence[float]) -> Interval | None:
    """A seeded percentile bootstrap. Values repeat, so it draws a count for each distinct one."""
    if len(values) < FEWEST_FOR_INTERVAL:
        return None
    distinct, counts = np.unique(values, return_counts=True)
    resampled = np.random.default_rng(0).multinomial(len(values), counts / len(values), _RESAMPLES)
    low, high = np.percentile(resampled @ distinct / len(values), [2.5, 97.5])
    return float(low), float(high)


def share_interval(hits: int, count: int) -> Interval | None:
    """Wilson's interval, which unlike a bootstrap keeps its width when every session hits."""
    if count < FEWEST_FOR_INTERVAL:
        return None
    centre = (hits + _Z_95**2 / 2) / (count + _Z_95**2)
    reach = _Z_95 * math.sqrt(hits * (count - hits) / count + _Z_95**2 / 4) / (count + _Z_95**2)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)
