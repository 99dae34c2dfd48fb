"""The runs that the dashboard opens on: each kind of shopper, with the baseline beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.progress import Progress, portion
from copilot.engine.core import Copilot
from copilot.evaluation.choices import DEFAULT_COUNT, AgentName, ShopperName
from copilot.evaluation.comparison import mismatches
from copilot.evaluation.labels import SHOPPERS
from copilot.evaluation.records import Run
from copilot.evaluation.run_files import list_runs
from copilot.evaluation.trials import Sample, Trial, record_trial

DEMO_SHOPPERS = storage.bundled("data") / "demo_shoppers.jsonl"
SIDE_BY_SIDE: tuple[ShopperName, ...] = ("scripted", "reworded", "written")
# A few sessions of every shopper come first, so that there is soon something to see. The whole run replaces them.
_GLIMPSE, _GLIMPSE_MARK = 20, ", first look"
_RIVALS = 5


@dataclass(frozen=True)
class Side:
    ours: Run | None
    baseline: Run | None


def side_of(runs: Sequence[Run], fingerprint: str, agent: str, shopper: str) -> Side:
    """The fullest and newest run with this shopper, if possible one with the baseline on the very same sessions."""
    here = [run for run in runs if (run.fingerprint, run.shopper, run.without) == (fingerprint, shopper, None)]
    best = sorted((run for run in here if run.agent == agent), key=_merit, reverse=True)[:_RIVALS]
    baselines = [run for run in here if run.agent == "baseline"]
    pairs = (Side(ours, theirs) for ours in best for theirs in baselines if not mismatches(ours, theirs))
    return next(pairs, Side(best[0] if best else None, None))


def is_glimpse(run: Run) -> bool:
    return run.source.endswith(_GLIMPSE_MARK)


def lacks_first_runs(copilot: Copilot, runs: Sequence[Run]) -> bool:
    here = [run for run in runs if run.fingerprint == copilot.catalog.fingerprint and not run.without]
    played = {(run.agent, run.shopper) for run in here if not is_glimpse(run)}
    shoppers = SIDE_BY_SIDE if copilot.catalog.invented else SIDE_BY_SIDE[:2]
    return any((agent, shopper) not in played for agent in ("agent", "baseline") for shopper in shoppers)


def play_first_runs(copilot: Copilot, progress: Progress) -> Run:
    """Plays what is missing, never with an LLM, and returns the challenge policy's scripted run."""
    fingerprint = copilot.catalog.fingerprint
    runs = [run for run in list_runs(fingerprint)[0] if not is_glimpse(run) and len(run.outcomes) <= DEFAULT_COUNT]
    glimpses, whole, extra = [], [], []
    for shopper, sample in _samples(copilot, runs).items():
        side = side_of(runs, fingerprint, "agent", shopper)
        present: dict[AgentName, Run | None] = {"agent": side.ours, "baseline": side.baseline}
        missing = [agent for agent, run in present.items() if not run]
        seed = side.ours.seed if side.ours else 0
        whole.append((sample, [Trial(agent, shopper, seed=seed, llm=False) for agent in missing]))
        # The baseline indexes the catalog for each run, which on a large one is no glimpse.
        if not side.ours and len(sample.sessions) > _GLIMPSE:
            quick = whole[-1][1] if copilot.catalog.size <= 10_000 else whole[-1][1][:1]
            glimpses.append((Sample(sample.sessions[:_GLIMPSE], sample.source + _GLIMPSE_MARK), quick))
        if not side_of(runs, fingerprint, "chat", shopper).ours:
            extra.append((sample, [Trial("chat", shopper, seed=seed, llm=False)]))
    steps = [*glimpses, *whole, *extra]
    for number, (sample, trials) in enumerate(steps):
        _play_together(copilot, sample, trials, portion(progress, number / len(steps), (number + 1) / len(steps)))
    if not (run := side_of(list_runs(fingerprint)[0], fingerprint, "agent", "scripted").ours):
        raise CopilotError("The first runs were deleted while they were being played.")
    return run


def _play_together(copilot: Copilot, sample: Sample, trials: list[Trial], progress: Progress) -> None:
    """Saved together, so that ours never stands beside a baseline of other sessions."""
    fingerprint, recordings = copilot.catalog.fingerprint, []
    for number, trial in enumerate(trials):

        def report(step: str, done: float, number: int = number, shopper: str = trial.shopper or "") -> None:
            progress(f"{SHOPPERS[shopper].capitalize()}: {step.lower()}", (number + done) / len(trials))

        run_id = f"first-{fingerprint}-{trial.agent}-{trial.shopper}"
        recordings.append(record_trial(copilot, sample, trial, report, fingerprint, run_id))
    for recording in recordings:
        recording.save()


def _samples(copilot: Copilot, runs: Sequence[Run]) -> dict[ShopperName, Sample]:
    """Sessions that the user has already played make the most useful comparison."""
    played = {shopper: side_of(runs, copilot.catalog.fingerprint, "agent", shopper).ours for shopper in SIDE_BY_SIDE}
    own = {shopper: Sample.of(run) for shopper, run in played.items() if run}
    scripted = own.get("scripted") or Sample.drawn(copilot)
    written = own.get("written") or _demo_shoppers(copilot)
    samples: dict[ShopperName, Sample | None] = {
        "scripted": scripted,
        "written": written,
        "reworded": own.get("reworded") or scripted,
    }
    return {shopper: sample for shopper, sample in samples.items() if sample}


def _demo_shoppers(copilot: Copilot) -> Sample | None:
    try:
        sample = Sample.read(copilot, DEMO_SHOPPERS) if copilot.catalog.invented else None
    except CopilotError:
        # Another invented catalog, which lacks their targets.
        return None
    return sample and replace(sample, source="model-written, drawn evenly")


def _merit(run: Run) -> tuple[bool, int, float]:
    return not is_glimpse(run), min(len(run.outcomes), DEFAULT_COUNT), run.created.timestamp()
