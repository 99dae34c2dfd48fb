import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from copilot.evaluation.run_files import list_runs
from tests.evaluation.shop import session_row, write_lines


@pytest.fixture
def evaluate(shop, shop_file, tmp_path):
    def run(*options, **environment):
        command = [sys.executable, "-m", "copilot", "evaluate", "--catalog", shop_file, *options]
        variables = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])} | environment
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, encoding="utf-8")

    return run


def test_it_prints_the_table_writes_the_results_and_saves_the_run(evaluate, tmp_path):
    rows = [session_row("buying", "P01", "a"), session_row("boundary", "P20", "b"), session_row("browsing", "P02", "c")]
    done = evaluate("--sessions", write_lines(tmp_path / "[b]mine.jsonl", rows), "--output", "out.json", "--count", "2")
    assert done.returncode == 0, done.stderr
    results, lines = json.loads((tmp_path / "out.json").read_bytes()), list(map(str.split, done.stdout.splitlines()))
    assert [row["sample_id"] for row in results["sessions"]] == ["a", "b"]
    assert "challenge policy; scripted shopper; shop.jsonl (48 products); 2 sessions, [b]mine.jsonl" in done.stdout
    table = {line[0]: line[1:] for line in lines if len(line) == 6}
    assert (table["buying"][0], table["boundary"][0]) == ("1", "1")
    assert table["overall"][-1] == f"{results['recommended_technical_score']:.3f}"
    assert [len(run.outcomes) for run in list_runs("any catalog")[0]] == [2]


def test_drawn_sessions_give_the_same_results_under_any_hash_seed(evaluate, tmp_path):
    options = ["--count", "20", "--seed", "4", "--agent", "chat", "--shopper", "reworded", "--without", "profile"]
    for name in "12":
        assert evaluate(*options, "--draw", "even", "--output", name, PYTHONHASHSEED=name).returncode == 0
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    made_of = {(run.agent, run.shopper, run.without, run.source) for run in list_runs("")[0]}
    assert made_of == {("chat", "reworded", "profile", "drawn evenly, seed 4")}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--sessions", "absent.jsonl"], "There is no file at absent.jsonl."),
        (["--output", "absent/out.json"], "There is no folder absent to write out.json in."),
        (["--output", "."], "--output needs the name of a file"),
        (["--sessions", "results.json"], "--output would overwrite results.json"),
    ],
)
def test_a_slip_gets_one_sentence_and_earlier_results_stay(evaluate, tmp_path, options, cause):
    (tmp_path / "results.json").write_text("earlier")
    done = evaluate(*options)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith(cause)
    assert (tmp_path / "results.json").read_text() == "earlier"
