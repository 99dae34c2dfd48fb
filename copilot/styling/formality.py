"""How dressy a thing is, from 1 (sport or lounge) to 5 (black tie)."""

from collections.abc import Iterable
from statistics import fmean

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.lexicon.styling import guess, looked_up, pairing

_ORDINARY = 2.5
# Against its kind, how much a thing's styles, materials and uses count.
_CUES = 0.6


def formality_of(kind: str | None, described_as: Iterable[str]) -> float:
    cues = [pairing()["formality"][name] for name in described_as if name in pairing()["formality"]]
    base = looked_up("formality", kind or "") or (fmean(cues) if cues else _ORDINARY)
    return base + _CUES * (fmean(cues) - base) if cues else base


def formalities(index: Index, rows: np.ndarray) -> np.ndarray:
    """From each product's kind, and from what its title and attributes say."""
    numbers, places = np.unique(index.kind_numbers[rows], return_inverse=True)
    base = np.array([formality_of(index.kind_name(number) if number >= 0 else None, ()) for number in numbers])[places]
    sums, counts = np.zeros(len(rows)), np.zeros(len(rows))
    for name, formality in pairing()["formality"].items():
        if lexicon.concepts()[name].attribute != "kind":
            stated = index.facets.standing(guess(name)).take(rows) >= Level.LISTED.value
            sums, counts = sums + formality * stated, counts + stated
    return base + _CUES * (sums - base * counts) / np.maximum(counts, 1)
