import pytest

from copilot import CopilotError
from copilot.evaluation.listing import Viewer
from copilot.evaluation.results import import_results, results_json
from copilot.evaluation.trials import Sample, Trial, record_trial


@pytest.fixture
def run(shop):
    """As the command line makes it."""
    return record_trial(shop, Sample.drawn(shop, 1), Trial()).save()


def test_a_run_is_shown_to_those_who_can_open_its_catalog(run):
    for viewer in (Viewer(run.fingerprint, set()), Viewer("other", {run.fingerprint}), Viewer("other", None)):
        assert (viewer.runs(), viewer.open(run.id)) == (([run], []), run)


def test_nobody_else_can_list_it_or_tell_that_it_exists(run, runs_folder):
    opened = import_results("results.json", results_json(run), run.fingerprint)
    (runs_folder / "secret launch.zip").write_bytes(b"PK")
    stranger = Viewer("other", {"a third"})
    assert stranger.runs() == ([], [])
    for run_id in (run.id, opened.id, "secret launch", "never-made"):
        with pytest.raises(CopilotError, match=r"^There is no such run here\.$"):
            stranger.open(run_id)
