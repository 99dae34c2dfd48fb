from dataclasses import asdict
from functools import partial
from itertools import product

import pytest

from copilot import Copilot, CopilotError
from copilot.base import jobs
from copilot.base.progress import silent
from copilot.evaluation import background
from copilot.evaluation.choices import STAGES
from copilot.evaluation.comparison import ablations_of, chat_companion, mismatches
from copilot.evaluation.first_runs import DEMO_SHOPPERS, play_first_runs
from copilot.evaluation.metrics import measure
from copilot.evaluation.run_files import list_runs, load_transcript
from copilot.evaluation.trials import Sample, Trial, record_trial
from copilot.settings import AGENT, CHAT
from tests.evaluation.shop import session
from tests.models.llm.standin import PUZZLE, StandIn, completion


def runs_on(shop):
    return list_runs(shop.catalog.fingerprint)[0]


def test_a_run_records_what_produced_it_and_reports_progress(shop):
    shares = []
    run = record_trial(
        shop, Sample.drawn(shop, 4, 3), Trial("chat", "reworded"), lambda _, done: shares.append(done)
    ).run
    assert (run.settings, run.shopper, run.source) == (CHAT, "reworded", "drawn by popularity, seed 3")
    assert (run.catalog.fingerprint, run.catalog.size) == (shop.catalog.fingerprint, 48)
    assert run.code_version
    assert shares == [0, 0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize("stage", [stage for stage in STAGES if stage != "semantic"])
def test_an_ablation_plays_with_one_switch_off(shop, stage):
    run = record_trial(shop, Sample.drawn(shop, 4), Trial(without=stage)).run
    assert asdict(run.settings) == asdict(AGENT) | {stage: False} != asdict(AGENT)
    assert not any(outcome.errors for outcome in run.outcomes)


def test_without_questions_none_is_asked(shop):
    def questions(trial):
        run = record_trial(shop, Sample.drawn(shop, 4), trial).save()
        return {step.turn.asked for each in run.outcomes for step in load_transcript(run, each.sample_id).steps}

    assert questions(Trial(without="questions")) == {None} != questions(Trial())


@pytest.mark.parametrize(("agent", "stage"), [("baseline", "profile"), ("chat", "shortlist"), ("agent", "semantic")])
def test_a_stage_that_is_not_in_use_cannot_be_switched_off(shop, agent, stage):
    with pytest.raises(CopilotError, match="nothing to switch off"):
        record_trial(shop, Sample.drawn(shop, 1), Trial(agent, without=stage))


def test_the_first_visit_completes_the_users_own_run_and_only_once(shop):
    own = record_trial(shop, Sample.drawn(shop, 8, seed=5), Trial()).save()
    job = background.ensure_first_runs(shop, runs_on(shop))
    assert background.ensure_first_runs(shop, runs_on(shop)) is job
    assert job.wait(120)
    assert (job.result, job.error) == (own, None)
    whole = {(run.agent, run.shopper): run for run in runs_on(shop) if not run.without}
    assert whole.keys() == set(product(("agent", "chat", "baseline"), ("scripted", "reworded")))
    assert not mismatches(own, whole["baseline", "scripted"])
    assert measure(own.outcomes).score > measure(whole["baseline", "scripted"].outcomes).score
    assert not any(run.without or run.settings.llm for run in runs_on(shop) if run.settings)
    assert list_runs("another catalog")[0] == [own]
    jobs.dismiss(job)
    assert background.ensure_first_runs(shop, runs_on(shop)) is None


def test_a_first_look_at_each_shopper_gives_way_to_the_whole_run(shop, monkeypatch):
    monkeypatch.setattr(Sample, "drawn", partial(Sample.drawn, count=21))
    sizes = set()
    play_first_runs(shop, lambda step, done: sizes.update(len(run.outcomes) for run in runs_on(shop)))
    assert sizes == {20, 21}
    assert [len(run.outcomes) for run in runs_on(shop)] == [21] * 6


def test_the_demo_shoppers_are_written_for_the_demo_catalog(demo):
    sessions = Sample.read(demo, DEMO_SHOPPERS).sessions
    assert len({one.target_id for one in sessions if one.opening}) == 200


def test_each_stage_is_measured_once_and_the_searchs_own_under_the_chat_policy(shop):
    sample = Sample.drawn(shop, 2)
    own = record_trial(shop, sample, Trial()).save()
    assert background.play_trials(shop, sample, background.ablation_trials(shop, own)) == own
    runs = runs_on(shop)
    ours, chats = ({run.without for run in ablations_of(whole, runs)} for whole in (own, chat_companion(own, runs)))
    assert ours == {"questions", "script_evidence", "shortlist"}
    assert chats == STAGES.keys() - ours - {"semantic"}


def test_a_job_that_fails_keeps_the_runs_that_it_finished(shop):
    job = background.start_trials(shop, Sample.drawn(shop, 2), [Trial(), Trial(shopper="written")], "Two runs", "me")
    assert job.wait(120)
    assert "has no opening" in job.error
    assert [run.shopper for run in runs_on(shop)] == ["scripted"]


def test_only_a_run_that_somebody_asked_for_calls_the_llm(shop, monkeypatch):
    sample = Sample([session("buying", "P00", "puzzle", opening=PUZZLE)], "puzzle.jsonl")
    with StandIn() as llm:
        llm.replies += [completion({})] * 50
        monkeypatch.setenv("COPILOT_LLM_BASE_URL", llm.url)
        monkeypatch.setenv("COPILOT_LLM_MODEL", "stand-in")
        monkeypatch.setenv("COPILOT_LLM_SECONDS", "120")
        record_trial(shop, sample, Trial()).save()
        for agent, shopper in product(("agent", "chat", "baseline"), ("scripted", "reworded")):
            record_trial(shop, Sample.drawn(shop, 1), Trial(agent, shopper, llm=False)).save()
        play_first_runs(Copilot(shop.catalog), silent)
        assert ("chat", "written") in {(run.agent, run.shopper) for run in runs_on(shop)}
        assert not llm.requests
        job = background.start_trials(shop, sample, [Trial("chat")], "A run", "me")
        assert job.wait(120)
        assert llm.requests
        jobs.dismiss(job)
