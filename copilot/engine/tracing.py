"""Fills in a Trace from what a search did."""

import time
from dataclasses import replace

import numpy as np

from copilot.index.catalog_index import Index
from copilot.records.candidates import Candidates
from copilot.records.trace import Scored, Stage, Trace


class Stopwatch:
    def __init__(self) -> None:
        self.laps: dict[str, float] = {}
        self._last = time.perf_counter()

    def lap(self, step: str) -> None:
        now = time.perf_counter()
        self.laps[step], self._last = round(self.laps.get(step, 0) + 1000 * (now - self._last), 3), now


def traced(trace: Trace, index: Index, ranked: Candidates, top: np.ndarray, shown: int) -> Trace:
    found = np.zeros(len(index), bool)
    found[ranked.rows] = found[top] = True
    ending = Stage("Found by the routes", int(np.count_nonzero(found))), Stage("Shown", min(shown, len(top)))
    return replace(
        trace,
        stages=(*_filter_stages(found, ranked), *ending),
        routes=tuple(replace(route, weight=round(route.weight, 2)) for route in ranked.routes),
        top=tuple(_scored(index, ranked, row) for row in top),
    )


def _filter_stages(found: np.ndarray, ranked: Candidates) -> list[Stage]:
    """A quoted or pasted product is let past some filters, and so is still among those left."""
    stages, left = [Stage("Catalog", len(found))], np.ones(len(found), bool)
    for name, passing in ranked.passes.items():
        left &= passing | found
        stages.append(Stage(name, int(np.count_nonzero(left))))
    return stages


def _scored(index: Index, ranked: Candidates, row: int) -> Scored:
    # A pasted product may lie outside the pool, and so have no score.
    places = np.flatnonzero(ranked.rows == row)
    parts = {name: round(float(part[places[0]]), 3) for name, part in ranked.parts.items()} if len(places) else {}
    return Scored(index.ids[row], index.product(row).title, parts)
