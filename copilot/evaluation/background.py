"""Runs that the dashboard asks for, played as background jobs and listed only on the catalog they were played on."""

import hashlib
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from copilot.base import jobs
from copilot.base.progress import Progress, portion, silent
from copilot.engine.core import Copilot
from copilot.engine.official import Official
from copilot.evaluation.choices import DEFAULT_COUNT, AgentName, ShopperName
from copilot.evaluation.labels import trial_label
from copilot.evaluation.records import Run
from copilot.evaluation.run_files import list_runs
from copilot.evaluation.shoppers import usual_shopper
from copilot.evaluation.trials import Sample, Trial, code_version, record_trial, stages_in_use

_FIRST_RUNS = "First runs on this catalog"
# The latest jobs and their catalogs, so that a visitor who comes back finds their progress.
_recent: deque[tuple[str, jobs.Job[Run]]] = deque(maxlen=32)


def start_trials(copilot: Copilot, sample: Sample, trials: Sequence[Trial], label: str) -> jobs.Job[Run]:
    """The job's result is the first trial's run."""
    fingerprint = copilot.catalog.fingerprint
    sessions = hashlib.sha256(b"".join(session.as_line() for session in sample.sessions)).hexdigest()
    job = jobs.submit(f"runs {fingerprint} {sessions} {trials}", label, partial(play_trials, copilot, sample, trials))
    if (fingerprint, job) not in list(_recent):
        _recent.append((fingerprint, job))
    return job


def jobs_on(fingerprint: str) -> list[jobs.Job[Run]]:
    return [job for catalog, job in list(_recent) if catalog == fingerprint]


def ensure_first_runs(copilot: Copilot, runs: Sequence[Run]) -> jobs.Job[Run] | None:
    """Until a catalog has a run of ours and one of the baseline, a visit starts them, once."""
    fingerprint = copilot.catalog.fingerprint
    earlier = next((job for job in reversed(jobs_on(fingerprint)) if job.label == _FIRST_RUNS), None)
    here = [run for run in runs if run.fingerprint == fingerprint and not run.without]
    if earlier or {"agent", "baseline"} <= {run.agent for run in here}:
        return earlier
    # Sessions that the user has already played make the most useful comparison.
    played = next((run for run in here if run.agent == "agent" and len(run.outcomes) <= DEFAULT_COUNT), None)
    sample = Sample.of(played) if played else Sample.drawn(copilot)
    return start_trials(copilot, sample, _first_trials(copilot), _FIRST_RUNS)


def play_official(official: Official, progress: Progress) -> Run:
    copilot = Copilot(official.catalog)
    return play_trials(copilot, Sample.read(copilot, official.sessions), [Trial(), Trial("baseline")], progress)


def can_replay(copilot: Copilot, run: Run) -> bool:
    return run.fingerprint == copilot.catalog.fingerprint and run.shopper != "people"


def ablation_trials(copilot: Copilot, run: Run) -> list[Trial]:
    return _with_ablations(copilot, Trial(cast(AgentName, run.agent), cast(ShopperName, run.shopper), seed=run.seed))


def play_trials(copilot: Copilot, sample: Sample, trials: Sequence[Trial], progress: Progress = silent) -> Run:
    """Saves each run as it ends. Of several trials, those already played by this code are not played again."""
    fingerprint, played = copilot.catalog.fingerprint, []
    earlier = list_runs(fingerprint)[0] if len(trials) > 1 else []
    for number, trial in enumerate(trials):
        report = _named(portion(progress, number / len(trials), (number + 1) / len(trials)), trial)
        run = next((run for run in earlier if _repeats(run, copilot, sample, trial)), None)
        played.append(run or record_trial(copilot, sample, trial, report, listed_on=fingerprint).save())
    return played[0]


def _first_trials(copilot: Copilot) -> list[Trial]:
    ours, *ablations = _with_ablations(copilot, Trial())
    return [ours, Trial("baseline"), Trial(shopper="reworded"), Trial("chat"), *ablations]


def _with_ablations(copilot: Copilot, whole: Trial) -> list[Trial]:
    return [whole, *(replace(whole, without=stage) for stage in stages_in_use(copilot, whole.agent))]


def _named(progress: Progress, trial: Trial) -> Progress:
    name = trial_label(trial.agent, trial.without)
    return lambda step, done: progress(f"{name}: {step.lower()}", done)


def _repeats(run: Run, copilot: Copilot, sample: Sample, trial: Trial) -> bool:
    shopper = trial.shopper or usual_shopper(sample.sessions)
    semantic = "semantic" in stages_in_use(copilot, trial.agent) and trial.without != "semantic"
    return (
        (run.agent, run.shopper, run.without, run.semantic) == (trial.agent, shopper, trial.without, semantic)
        and (run.fingerprint, run.code_version) == (copilot.catalog.fingerprint, code_version())
        and (run.seed == trial.seed or shopper != "reworded")
        and run.source == sample.source
        and Sample.of(run).sessions == list(sample.sessions)
    )
