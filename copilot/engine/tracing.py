"""Fills in a Trace from what a search did."""

import time
from dataclasses import replace

import numpy as np

from copilot.index.catalog_index import Index
from copilot.records.trace import Route, Scored, Stage, Trace
from copilot.search.ranking import Ranking


class Stopwatch:
    def __init__(self) -> None:
        self.laps: dict[str, float] = {}
        self._last = time.perf_counter()

    def lap(self, step: str) -> None:
        now = time.perf_counter()
        self.laps[step], self._last = round(1000 * (now - self._last), 3), now


def traced(trace: Trace, index: Index, ranking: Ranking, top: np.ndarray, shown: int) -> Trace:
    return replace(
        trace,
        stages=(
            *_filter_stages(len(index), ranking),
            Stage("Found by the routes", len(ranking.rows)),
            Stage("Shown", shown),
        ),
        routes=tuple(
            Route(route.name, route.query, round(route.weight, 2), len(route.rows)) for route in ranking.routes
        ),
        top=tuple(_scored(index, ranking, row) for row in top),
        relaxed=tuple(constraint.label for constraint in ranking.filtered.relaxed),
    )


def _filter_stages(size: int, ranking: Ranking) -> list[Stage]:
    repeats = {} if ranking.available.all() else {"Not shown before": ranking.available}
    stages, left = [Stage("Catalog", size)], np.ones(size, bool)
    for name, passing in (ranking.filtered.passes | repeats).items():
        left &= passing
        stages.append(Stage(name, int(np.count_nonzero(left))))
    return stages


def _scored(index: Index, ranking: Ranking, row: int) -> Scored:
    # A pasted product may lie outside the pool, and so have no score.
    places = np.flatnonzero(ranking.rows == row)
    parts = {name: round(float(part[places[0]]), 3) for name, part in ranking.parts.items()} if len(places) else {}
    return Scored(index.ids[row], index.product(row).title, parts)
