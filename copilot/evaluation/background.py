"""Runs that the dashboard asks for, played as background jobs and listed only on the catalog they were played on."""

import hashlib
import pickle
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from copilot.base import jobs
from copilot.base.jobs import Job
from copilot.base.progress import Progress, portion, silent
from copilot.catalog.store import StoredCatalog
from copilot.engine.core import Copilot
from copilot.engine.job_kinds import RUN
from copilot.engine.official import Official, download_official
from copilot.engine.uploads import read_upload
from copilot.evaluation.choices import AgentName, ShopperName
from copilot.evaluation.first_runs import lacks_first_runs, play_first_runs
from copilot.evaluation.labels import trial_label
from copilot.evaluation.records import Run
from copilot.evaluation.results import import_results
from copilot.evaluation.run_files import list_runs
from copilot.evaluation.shoppers import usual_shopper
from copilot.evaluation.trials import Sample, Trial, code_version, record_trial, stages_in_use

# Sessions, or how the worker draws them.
Source = Sample | Callable[[Copilot], Sample]
_OWN_STAGES = ("questions", "script_evidence", "shortlist")


def start_trials(copilot: Copilot, sample: Source, trials: Sequence[Trial], label: str, visitor: str) -> Job[Run]:
    """The job's result is the first trial's run."""
    work = partial(_play_in_worker, copilot.catalog, sample, trials)
    key = hashlib.sha256(pickle.dumps(work)).hexdigest()
    return jobs.submit(Job(label, work, RUN, _topic(copilot.catalog.fingerprint), visitor, key=key))


def without_llm(trials: Sequence[Trial]) -> list[Trial]:
    return [replace(trial, llm=False) for trial in trials]


def jobs_on(fingerprint: str) -> list[Job[Run]]:
    return jobs.listed(_topic(fingerprint))


def ensure_first_runs(copilot: Copilot, runs: Sequence[Run]) -> Job[Run] | None:
    """Until a catalog has each shopper's run and its baseline, a visit starts them, once."""
    fingerprint = copilot.catalog.fingerprint
    earlier = next((job for job in reversed(jobs_on(fingerprint)) if job.automatic), None)
    if earlier or not lacks_first_runs(copilot, runs):
        return earlier
    work = partial(_first_runs_in_worker, copilot.catalog)
    return jobs.submit(Job("First runs on this catalog", work, RUN, _topic(fingerprint), automatic=True))


def fetch_and_play_official(progress: Progress) -> Official:
    official = download_official(portion(progress, 0, 0.6))
    sample = partial(Sample.read, path=official.sessions)
    _play_in_worker(official.catalog, sample, without_llm([Trial(), Trial("baseline")]), portion(progress, 0.6, 1))
    return official


def uploaded_sample(catalog: StoredCatalog, name: str, content: bytes, progress: Progress) -> Sample:
    return read_upload(name, content, partial(Sample.read, Copilot(catalog)))


def uploaded_results(catalog: StoredCatalog, name: str, content: bytes, progress: Progress) -> Run:
    return import_results(name, content, catalog.fingerprint)


def can_replay(copilot: Copilot, run: Run) -> bool:
    return run.fingerprint == copilot.catalog.fingerprint and run.shopper != "people"


def ablation_trials(copilot: Copilot, run: Run) -> list[Trial]:
    """Each whole run, then its ablations. The script's evidence hides the search, so that is measured in the chat."""
    whole = Trial(cast(AgentName, run.agent), cast(ShopperName, run.shopper), seed=run.seed)
    whole = replace(whole, llm=bool(run.settings and run.settings.llm))
    stages = stages_in_use(copilot, whole.agent)
    if whole.agent == "chat":
        return [whole, *(replace(whole, without=stage) for stage in stages)]
    # Only the script gives script evidence.
    own = [stage for stage in stages if stage in _OWN_STAGES and (stage, run.shopper) != ("script_evidence", "written")]
    chat = replace(whole, agent="chat")
    rest = [stage for stage in stages_in_use(copilot, "chat") if stage not in _OWN_STAGES]
    return [
        *(replace(whole, without=stage) for stage in (None, *own)),
        *(replace(chat, without=stage) for stage in (None, *rest)),
    ]


def play_trials(copilot: Copilot, sample: Sample, trials: Sequence[Trial], progress: Progress = silent) -> Run:
    """Saves each run as it ends. Of several trials, those already played by this code are not played again."""
    fingerprint, played = copilot.catalog.fingerprint, []
    earlier = list_runs(fingerprint)[0] if len(trials) > 1 else []
    for number, trial in enumerate(trials):
        report = _named(portion(progress, number / len(trials), (number + 1) / len(trials)), trial)
        run = next((run for run in earlier if _repeats(run, copilot, sample, trial)), None)
        played.append(run or record_trial(copilot, sample, trial, report, listed_on=fingerprint).save())
    return played[0]


def _topic(fingerprint: str) -> str:
    return f"runs {fingerprint}"


def _play_in_worker(catalog: StoredCatalog, source: Source, trials: Sequence[Trial], progress: Progress) -> Run:
    copilot = Copilot(catalog, progress=portion(progress, 0, 0))
    return play_trials(copilot, source if isinstance(source, Sample) else source(copilot), trials, progress)


def _first_runs_in_worker(catalog: StoredCatalog, progress: Progress) -> Run:
    return play_first_runs(Copilot(catalog, progress=portion(progress, 0, 0)), progress)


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
        and (run.agent != "chat" or trial.llm == (run.settings and run.settings.llm))
        and run.source == sample.source
        and Sample.of(run).sessions == list(sample.sessions)
    )
