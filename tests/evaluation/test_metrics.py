from dataclasses import replace
from statistics import fmean

import pytest

from copilot.evaluation.metrics import by_scenario, found_by_turn, intervals, latency, measure, session_score
from tests.evaluation.shop import outcomes

FOUR = outcomes((1, 1), (2, 2), (6, 4), None)


def test_four_sessions():
    metrics = measure(FOUR)
    assert metrics.hit_rate == 3 / 4
    assert metrics.mrr == (1 + 1 / 2 + 1 / 4 + 0) / 4
    assert metrics.mttc == (1 + 2 + 6 + 11) / 4
    assert metrics.efficiency == 0.6
    assert metrics.score == pytest.approx(0.5 * 0.75 + 0.3 * 0.4375 + 0.2 * 0.6)
    assert metrics.score == pytest.approx(fmean(map(session_score, FOUR)))
    assert found_by_turn(FOUR) == [0.25, 0.5, 0.5, 0.5, 0.5, 0.75, 0.75, 0.75, 0.75, 0.75]


def test_the_best_and_the_worst_score():
    assert (measure(outcomes((1, 1))).score, measure(outcomes(None)).score) == (1, 0)


def test_the_means_are_rounded_before_the_score_uses_them():
    metrics = measure(outcomes((1, 1), None, None))
    assert (metrics.hit_rate, metrics.mrr, metrics.mttc) == (0.333333, 0.333333, 7.666667)
    assert metrics.score == pytest.approx(0.33333306, abs=1e-12)


def test_each_scenario_is_measured_apart():
    figures = by_scenario([*outcomes((1, 1), None), *outcomes((3, 2), scenario="boundary")])
    assert {name: (each.count, each.mttc) for name, each in figures.items()} == {"buying": (2, 6), "boundary": (1, 3)}


def test_latency_is_over_turns_and_not_sessions():
    timed = [replace(FOUR[0], milliseconds=(100.0,)), replace(FOUR[1], milliseconds=(1.0, 2.0))]
    assert (latency(timed, [50, 100]), latency(FOUR, [50])) == ([2, 100], [])


def test_intervals_agree_with_the_textbook_for_a_fair_coin():
    spread = intervals(outcomes(*[(1, 1), None] * 50))
    assert spread["hit_rate"] == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert spread["score"] == pytest.approx((0.5 - 0.098, 0.5 + 0.098), abs=0.015)
    assert spread["mttc"] == pytest.approx((6 - 0.98, 6 + 0.98), abs=0.15)


def test_a_perfect_hit_rate_is_still_unsure_and_a_few_sessions_get_no_interval():
    assert intervals(outcomes(*[(1, 1)] * 20))["hit_rate"] == pytest.approx((0.8389, 1), abs=1e-4)
    assert set(intervals(FOUR).values()) == {None}
