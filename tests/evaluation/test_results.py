import json

import pytest

from copilot import CopilotError
from copilot.evaluation import results
from copilot.evaluation.results import import_results, read_results, results_json, spreadsheet_rows
from copilot.evaluation.run_files import list_runs
from copilot.records.turn import Usage
from tests.evaluation.shop import run_of

RUN = run_of((2, 3), None, usage=Usage(7, 3))
FIGURES = {"sample_count": 2, "hit_rate_at_10": 0.5, "mrr": 0.166667, "mttc": 6.5}
HIT = {"hit": True, "first_hit_turn": 2, "best_rank": 3, "reciprocal_rank": 1 / 3}
MISS = {"hit": False, "first_hit_turn": None, "best_rank": None, "reciprocal_rank": 0.0}
SESSIONS = [{"sample_id": f"s{n}", "scenario_type": "buying", **end} for n, end in enumerate([HIT, MISS])]
ORGANIZERS = FIGURES | {
    "efficiency": 0.45,
    "recommended_technical_score": 0.39,
    "reported_token_usage": {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10},
    "scenario_metrics": {"buying": FIGURES},
    "sessions": SESSIONS,
}


def changed(**fields):
    return json.dumps(ORGANIZERS | fields).encode()


def test_results_have_exactly_the_organizers_fields():
    assert json.loads(results_json(RUN)) == ORGANIZERS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_organizers_file_opens_with_the_same_figures_and_no_transcripts(encoding):
    run = read_results("results.json", json.dumps(ORGANIZERS).encode(encoding), "here")
    assert json.loads(results_json(run)) == ORGANIZERS
    assert not run.has_transcripts


def test_a_file_opened_twice_is_one_run_listed_on_one_catalog(runs_folder):
    first = import_results("results.json", changed(), "here")
    assert import_results("copy.json", changed(), "here") == first
    assert (list_runs("here"), list_runs("elsewhere")) == (([first], []), ([], []))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"{}\n{}\n", "line 2: not valid JSON; results are one JSON object"),
        (b'{\n"sessions": [', "line 2: not valid JSON"),
        (b"\x89PNG\r\n", "is not JSON text"),
        (b"[" * 100_000, "is not JSON text"),
        (b"[]", "should be a JSON object"),
        (b"{}", "sessions is missing"),
        (changed(sessions=[]), "sessions is wrong"),
        (changed(sessions=[SESSIONS[0] | {"best_rank": 0}]), r"sessions \(entry 1\), best_rank is wrong"),
        (changed(sessions=[SESSIONS[1] | {"hit": True}]), "a hit has a turn and a rank"),
        (changed(sessions=SESSIONS * 2), "same sample_id twice"),
        (changed(hit_rate_at_10=1), "states a hit rate of 1.000, but its sessions come to 0.500"),
        (changed(mttc=float("nan")), "states an MTTC of nan"),
        (changed(sample_count=200), "states 200 sessions, but lists 2"),
        (changed(scenario_metrics={"buying": FIGURES | {"mrr": 0.9}}), "an MRR of 0.900 for buying"),
        (changed(scenario_metrics={"boundary": FIGURES}), "for boundary, but has no such sessions"),
        (changed(sessions=[SESSIONS[0] | {"reciprocal_rank": 1}]), "contradicts its best_rank"),
        (changed(recommended_technical_score=0.99), "states a score of 0.990, but its sessions come to 0.390"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_named_with_its_cause_and_not_saved(runs_folder, content, cause):
    with pytest.raises(CopilotError, match=rf"^r\.json.*{cause}"):
        import_results("r.json", content, "here")
    assert not list(runs_folder.iterdir())


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(results, "RESULTS_BYTES", 100)
    with pytest.raises(CopilotError, match="larger than the limit"):
        read_results("r.json", changed(), "here")


def test_each_spreadsheet_row_says_what_produced_it():
    hit, miss = spreadsheet_rows(RUN)
    assert (hit["score"], miss["score"], hit["target"]) == (0.78, 0, "P00")
    assert (hit["agent"], hit["shopper"]) == ("Copilot, challenge policy", "scripted shopper")
    assert hit["catalog"] == "shop.jsonl (48 products)"
