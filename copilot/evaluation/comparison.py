"""Runs beside each other: session by session, and a run against its own ablations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from copilot.evaluation.choices import DEFAULT_COUNT
from copilot.evaluation.labels import counted, shopper_label
from copilot.evaluation.metrics import Interval, mean_interval, session_score
from copilot.evaluation.records import Outcome, Run

Verdict = Literal["Better", "Same", "Worse"]
VERDICTS: tuple[Verdict, ...] = ("Better", "Same", "Worse")


@dataclass(frozen=True)
class Pair:
    ours: Outcome
    theirs: Outcome

    @property
    def gain(self) -> float:
        return round(session_score(self.ours) - session_score(self.theirs), 9)

    @property
    def verdict(self) -> Verdict:
        return "Better" if self.gain > 0 else "Worse" if self.gain < 0 else "Same"


@dataclass(frozen=True)
class Gain:
    """A difference in score, taken session by session."""

    mean: float
    interval: Interval | None


def paired(run: Run, other: Run) -> list[Pair]:
    """The sessions that both played. An id alone is not enough: two draws can give one id two targets."""
    theirs = {outcome.sample_id: outcome for outcome in other.outcomes}
    pairs = (Pair(outcome, theirs[outcome.sample_id]) for outcome in run.outcomes if outcome.sample_id in theirs)
    return [
        pair
        for pair in pairs
        if pair.ours.scenario == pair.theirs.scenario and len({pair.ours.target_id, pair.theirs.target_id} - {None}) < 2
    ]


def gain(pairs: Sequence[Pair]) -> Gain:
    gains = [pair.gain for pair in pairs]
    return Gain(fmean(gains), mean_interval(gains))


def same_sessions(run: Run, other: Run) -> bool:
    return len(run.outcomes) == len(other.outcomes) == len(paired(run, other))


def mismatches(run: Run, other: Run) -> list[str]:
    """Why a difference between the two may not be the agents' doing."""
    reasons = []
    if not (run.catalog and other.catalog):
        reasons.append("a results file does not say which catalog or shopper made it")
    else:
        if run.fingerprint != other.fingerprint:
            reasons.append("their catalogs differ")
        if run.shopper != other.shopper:
            reasons.append(f"their shoppers differ ({shopper_label(run)}, {shopper_label(other)})")
        elif run.shopper == "reworded" and run.seed != other.seed:
            reasons.append("their shoppers were reworded with different seeds")
    if not same_sessions(run, other):
        shared = len(paired(run, other))
        reasons.append(f"they share only {counted(shared, 'session')}" if shared else "they share no sessions")
    return reasons


def headline_run(runs: Sequence[Run], fingerprint: str) -> Run:
    """The run to show first: ours as the challenge would score it, on real products if there is such a run."""

    def merit(run: Run) -> tuple[object, ...]:
        real = bool(run.catalog and not run.catalog.invented)
        kind = run.without is None, run.agent == "agent", run.shopper == "scripted"
        # A quick trial of a few sessions does not displace a full run.
        return (
            *kind,
            real,
            run.fingerprint == fingerprint,
            min(len(run.outcomes), DEFAULT_COUNT),
            run.created.timestamp(),
        )

    return max(runs, key=merit)


def natural_reference(run: Run, runs: Sequence[Run]) -> Run | None:
    """For an ablation, the whole agent; otherwise the baseline, or failing that another run of the same sessions."""
    others = [other for other in runs if other.id != run.id and not other.without and same_sessions(run, other)]
    wanted = run.agent if run.without else "agent" if run.agent in ("baseline", "imported") else "baseline"

    def merit(other: Run) -> tuple[bool, ...]:
        # A results file names no shopper, but the organizer's is the scripted one.
        return not mismatches(run, other), other.agent == wanted, other.shopper == "scripted"

    return max(others, key=merit, default=None)


def whole_run(run: Run, runs: Sequence[Run]) -> Run:
    """The run that this one is an ablation of, or else itself."""
    return next((other for other in runs if _is_ablation(run, other)), run)


def ablations_of(run: Run, runs: Sequence[Run]) -> list[Run]:
    """The newest for each stage, given runs newest first."""
    return list({other.without: other for other in reversed(runs) if _is_ablation(other, run)}.values())


def chat_companion(run: Run, runs: Sequence[Run]) -> Run | None:
    """The chat policy's run of the same sessions, under which the search's own stages are measured."""
    alike = [other for other in runs if other.agent == "chat" != run.agent and not other.without]
    alike = [other for other in alike if other.code_version == run.code_version and not mismatches(run, other)]
    return max(alike, key=lambda other: len(ablations_of(other, runs)), default=None)


def _is_ablation(run: Run, whole: Run) -> bool:
    if not (run.without and run.settings) or whole.without or not hasattr(run.settings, run.without):
        return False
    return (
        replace(run.settings, **{run.without: True}) == whole.settings  # type: ignore[arg-type]
        and run.code_version == whole.code_version
        and (run.semantic or run.without == "semantic") == whole.semantic
        and not mismatches(run, whole)
    )
