from dataclasses import replace
from datetime import UTC, datetime

import pytest

from copilot.evaluation.comparison import (
    ablations_of,
    gain,
    headline_run,
    mismatches,
    natural_reference,
    paired,
    whole_run,
)
from copilot.evaluation.records import CatalogStamp
from copilot.settings import AGENT
from tests.evaluation.shop import run_of

OURS = run_of((1, 1), (2, 1), None, settings=AGENT)
BASELINE = run_of((1, 2), (2, 1), (10, 10), id="baseline", agent="baseline")
ABLATION = replace(OURS, id="ablation", without="questions", settings=replace(AGENT, questions=False))
DEMO = CatalogStamp("d" * 16, "Demo catalog", 5_000, True)


def test_sessions_are_better_the_same_or_worse_by_their_score():
    pairs = paired(OURS, BASELINE)
    assert [(pair.verdict, pair.gain) for pair in pairs] == [("Better", 0.15), ("Same", 0), ("Worse", -0.55)]
    assert gain(pairs).mean == pytest.approx(-0.4 / 3)
    assert mismatches(OURS, BASELINE) == []


def test_one_id_with_two_targets_is_two_sessions_but_an_unknown_target_may_be_either():
    first, second, third = OURS.outcomes
    other = replace(OURS, outcomes=(third, replace(second, target_id=None), replace(first, target_id="P40")))
    assert [pair.ours.sample_id for pair in paired(OURS, other)] == ["s1", "s2"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"catalog": DEMO}, "their catalogs differ"),
        ({"shopper": "reworded"}, "their shoppers differ (scripted shopper, reworded shopper)"),
        ({"outcomes": OURS.outcomes[:1]}, "they share only 1 session"),
        ({"catalog": None}, "a results file does not say which catalog or shopper made it"),
    ],
)
def test_it_says_why_runs_are_not_comparable(change, reason):
    assert mismatches(OURS, replace(BASELINE, **change)) == [reason]


def test_the_first_run_shown_is_ours_whole_full_sized_and_on_real_products():
    later = datetime(2027, 1, 1, tzinfo=UTC)
    changes = [{"catalog": DEMO}, {"shopper": "reworded"}, {"outcomes": OURS.outcomes[:1]}, {"agent": "chat"}]
    rivals = [replace(OURS, created=later, **change) for change in changes]
    assert headline_run([*rivals, ABLATION, BASELINE, OURS], DEMO.fingerprint) is OURS


def test_a_run_is_compared_with_the_baseline_and_an_ablation_with_its_whole():
    runs = [replace(BASELINE, id="reworded", shopper="reworded"), ABLATION, BASELINE, OURS]
    assert [natural_reference(run, runs) for run in (OURS, ABLATION, BASELINE)] == [BASELINE, OURS, OURS]
    assert natural_reference(OURS, [OURS]) is None


def test_an_ablation_differs_from_its_whole_by_one_switch_and_nothing_else():
    changes = [{"code_version": "older"}, {"shopper": "reworded"}, {"semantic": True}, {"outcomes": OURS.outcomes[:2]}]
    runs = [*(replace(ABLATION, **change) for change in changes), ABLATION, replace(ABLATION, id="old"), BASELINE, OURS]
    assert ablations_of(OURS, runs) == [ABLATION]
    assert whole_run(ABLATION, runs) is whole_run(OURS, runs) is OURS


def test_an_organizers_results_are_set_beside_our_run_with_the_scripted_shopper():
    imported = run_of((1, 1), id="theirs", agent="imported", shopper="unknown", catalog=None)
    reworded, scripted = run_of((1, 1), id="newer", shopper="reworded"), run_of((1, 1))
    assert natural_reference(imported, [imported, reworded, scripted]) == scripted
