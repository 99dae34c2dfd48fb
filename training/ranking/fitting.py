"""Fits the weights by the likelihood of the wanted products under a softmax of each pool, and calibrates them."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from copilot.search.features import FEATURES
from copilot.search.weights import Calibration
from training.ranking.examples import NAMES, Example

# The rated queries' share of the loss.
RATED_SHARE = 0.5
# Pulls each weight, in units of its feature's spread, towards 0.
SHRINKAGE = 0.02
RIGHT_WHEN_CLEAR = 0.9
_BOUNDS = {1: (0, None), -1: (None, 0)}


class Pools:
    """Many searches as one table."""

    def __init__(self, examples: Sequence[Example]) -> None:
        examples = [example for example in examples if example.gains.any()]
        self.sizes = np.array([len(example.gains) for example in examples])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.table = np.concatenate([example.table - example.table.mean(axis=0) for example in examples])
        self.wanted = np.concatenate([example.gains / example.gains.sum() for example in examples]).astype(np.float32)

    def loss(self, scores: np.ndarray) -> tuple[float, np.ndarray]:
        """The mean cross-entropy, and its slope for each score."""
        scores = scores - np.repeat(np.maximum.reduceat(scores, self.starts), self.sizes)
        odds = np.exp(np.maximum(scores, -30))
        totals = np.add.reduceat(odds, self.starts)
        loss = np.log(totals, dtype=float).sum() - np.sum(self.wanted * scores, dtype=float)
        return loss / len(totals), (odds / np.repeat(totals, self.sizes) - self.wanted) / len(totals)


def fit(examples: Sequence[Example], fixed: Mapping[str, float]) -> dict[str, float]:
    """Ratings spread over many products where a session has one target, so they get a sharpness of their own."""
    by_source = {rated: [example for example in examples if example.rated == rated] for rated in (False, True)}
    sources = {rated: Pools(chosen) for rated, chosen in by_source.items() if chosen}
    spreads = np.sqrt(np.mean([np.mean(pools.table**2, axis=0) for pools in sources.values()], axis=0))
    free = [place for place, name in enumerate(NAMES) if name not in fixed and spreads[place] > 0]
    # A rare feature has a small spread, which should not free its weight from all restraint.
    units, preset = np.maximum(spreads[free], 0.15), np.array([fixed.get(name, 0) for name in NAMES], np.float32)

    def objective(values: np.ndarray) -> tuple[float, np.ndarray]:
        weights = preset.copy()
        weights[free] = values[:-1] / units
        total, slopes = SHRINKAGE * values[:-1] @ values[:-1], np.append(2 * SHRINKAGE * values[:-1], 0)
        for rated, pools in sources.items():
            share, sharpness = (RATED_SHARE, float(values[-1])) if rated else (1 - RATED_SHARE, 1.0)
            scores = pools.table @ weights
            loss, slope = pools.loss(sharpness * scores)
            total += share * loss
            slopes[:-1] += share * sharpness * (slope.astype(np.float32) @ pools.table)[free] / units
            slopes[-1] += share * rated * float(slope @ scores)
        return total, slopes

    bounds = [*(_BOUNDS[FEATURES[NAMES[place]].sign] for place in free), (0.2, 2)]
    start = np.append(np.zeros(len(free)), 1)
    values = minimize(
        objective, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-5, "maxfun": 80}
    ).x
    return {NAMES[place]: round(float(value), 3) for place, value in zip(free, values[:-1] / units, strict=True)}


def scores_of(example: Example, weights: Mapping[str, float]) -> np.ndarray:
    return example.table @ np.array([weights.get(name, 0) for name in NAMES], np.float32)


def calibrate(examples: Sequence[Example], scores: Sequence[np.ndarray]) -> Calibration:
    """From sessions, each scored by weights that were fitted without it."""
    found = [example.gains.any() for example in examples]
    pools, kept = Pools(examples), np.concatenate([one for one, has in zip(scores, found, strict=True) if has])
    sharpness = minimize_scalar(lambda value: pools.loss(value * kept)[0], bounds=(0.1, 3), method="bounded").x
    draft = Calibration(round(float(sharpness), 3), round(float(np.mean(found)), 3))
    chances, right = leaders(examples, scores, draft)
    order = np.argsort(-chances)
    # One imagined miss keeps a short lucky run from counting.
    reliable = np.flatnonzero(np.cumsum(right[order]) / (np.arange(len(order)) + 2) >= RIGHT_WHEN_CLEAR)
    clear = chances[order][reliable[-1]] if len(reliable) else draft.reach
    return Calibration(draft.sharpness, draft.reach, int(1000 * clear) / 1000)


def leaders(
    examples: Sequence[Example], scores: Sequence[np.ndarray], calibration: Calibration
) -> tuple[np.ndarray, np.ndarray]:
    """Each search's best chance (0 where no leader would be announced), and whether that product was the target."""
    chances = np.array(
        [calibration.chances(one).max() * example.may_lead for example, one in zip(examples, scores, strict=True)]
    )
    return chances, np.array([example.gains[one.argmax()] > 0 for example, one in zip(examples, scores, strict=True)])
