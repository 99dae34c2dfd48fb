import json
import tomllib

import numpy as np
import pytest

from copilot.search import weights
from tests.boutique import LISTINGS
from training.ranking import fitting
from training.ranking.__main__ import main
from training.ranking.examples import NAMES, Example, RatedQuery


def searches(count, truth):
    """Targets drawn from a softmax of known weights."""
    chance = np.random.default_rng(0)
    for _ in range(count):
        table = np.zeros((20, len(NAMES)), np.float32)
        table[:, [NAMES.index(name) for name in truth]] = chance.normal(size=(20, len(truth)))
        scores = table @ np.array([truth.get(name, 0) for name in NAMES]) + chance.gumbel(size=20)
        yield Example(table, (scores == scores.max()).astype(float), 0, rated=False)


def test_the_fit_recovers_known_weights_and_keeps_to_each_features_sign():
    fitted = fitting.fit(list(searches(600, {"color": 1.0, "unmeant": -0.5, "brand": -1.0})), {})
    assert fitted == pytest.approx({"color": 0.9, "unmeant": -0.45, "brand": 0}, abs=0.15)


def test_calibration_undoes_overconfidence_and_a_clear_leader_is_right_nine_times_in_ten():
    found = list(searches(3000, {"color": 4.0}))
    scores = [fitting.scores_of(search, {"color": 8.0}) for search in found]
    calibration = fitting.calibrate(found[:1500], scores[:1500])
    chances, right = fitting.leaders(found[1500:], scores[1500:], calibration)
    assert calibration.sharpness == pytest.approx(0.5, abs=0.05)
    assert right[chances >= calibration.clear].mean() == pytest.approx(0.9, abs=0.04)


def test_ndcg_counts_unrated_products_as_irrelevant():
    rated = RatedQuery("hat", {"best": 4, "fair": 2})
    assert rated.ndcg(["best", "fair"]) == 1
    assert rated.ndcg(["other", "best"]) == pytest.approx((7 / np.log2(3)) / (7 + 1 / np.log2(3)))


def test_without_data_the_weights_are_kept(tmp_path):
    main(["--output", str(tmp_path / "weights.toml")])
    assert list(tmp_path.iterdir()) == []


def test_it_fits_named_files_and_keeps_what_it_cannot_fit(boutique_file, save, tmp_path, capsys):
    sessions = [
        {
            "sample_id": listing["parent_asin"],
            "scenario_type": "buying",
            "ground_truth": {"parent_asin": listing["parent_asin"]},
            "opening": listing["title"].split()[-1],
            "shrug": "No preference.",
        }
        for listing in LISTINGS
    ]
    rated = [{"query": "black boots", "ratings": {"boot-black": 4, "boot-vegan": 3}}]
    files = {
        "--catalog": boutique_file,
        "--sessions": save("\n".join(map(json.dumps, sessions)), "sessions.jsonl"),
        "--rated": save("\n".join(map(json.dumps, rated)), "rated.jsonl"),
        "--output": tmp_path / "weights.toml",
    }
    main([str(word) for option in files.items() for word in option])
    written = tomllib.loads(files["--output"].read_text())
    assert f"over {len(LISTINGS)}" in capsys.readouterr().out
    assert written["without_encoder"] != weights.table("without_encoder")
    assert (written["set"], written["with_encoder"]) == (weights.table("set"), weights.table("with_encoder"))


def test_a_faulty_ratings_file_is_named(boutique_file, save):
    with pytest.raises(SystemExit, match=r"rated\.jsonl"):
        main(["--catalog", str(boutique_file), "--sessions", "unread", "--rated", str(save("{}", "rated.jsonl"))])
