"""The organizer's results.json, written and read."""

import hashlib
import json
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Literal, Self

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError, model_validator

from copilot.base.errors import CopilotError
from copilot.base.limits import MEGABYTE, RESULTS_BYTES, SESSION_ROWS
from copilot.base.text import shortened
from copilot.evaluation import labels
from copilot.evaluation.metrics import PLACES, Metrics, by_scenario, measure, session_score
from copilot.evaluation.records import Outcome, Run
from copilot.evaluation.run_files import Recording, load_run, run_path
from copilot.evaluation.sessions import Name, Scenario, first_fault
from copilot.records.turn import Usage
from copilot.settings import CHALLENGE_TURNS, LIST_LENGTH


class _Session(BaseModel):
    sample_id: Name
    scenario_type: Literal[Scenario, "own_words"]
    hit: bool
    first_hit_turn: int | None = Field(ge=1, le=CHALLENGE_TURNS)
    best_rank: int | None = Field(ge=1, le=LIST_LENGTH)
    reciprocal_rank: float | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not self.hit == (self.first_hit_turn is not None) == (self.best_rank is not None):
            raise ValueError("a hit has a turn and a rank, and a miss has neither")
        if _differs(self.reciprocal_rank, 1 / self.best_rank if self.best_rank else 0):
            raise ValueError("its reciprocal_rank contradicts its best_rank")
        return self


class _Tokens(BaseModel):
    prompt_tokens: NonNegativeInt = 0
    completion_tokens: NonNegativeInt = 0


class _Figures(BaseModel):
    sample_count: int | None = None
    hit_rate_at_10: float | None = None
    mrr: float | None = None
    mttc: float | None = None
    efficiency: float | None = None
    recommended_technical_score: float | None = None


class _Results(_Figures):
    sessions: list[_Session] = Field(min_length=1, max_length=SESSION_ROWS, fail_fast=True)
    scenario_metrics: dict[str, _Figures] = {}
    reported_token_usage: _Tokens = _Tokens()


def results_json(run: Run) -> bytes:
    overall, tokens = measure(run.outcomes), asdict(run.usage)
    results = _figures(overall) | {
        "efficiency": round(overall.efficiency, PLACES),
        "recommended_technical_score": round(overall.score, PLACES),
        "reported_token_usage": tokens | {"total_tokens": sum(tokens.values())},
        "scenario_metrics": {scenario: _figures(metrics) for scenario, metrics in by_scenario(run.outcomes).items()},
        "sessions": [_session_row(outcome) for outcome in run.outcomes],
    }
    return f"{json.dumps(results, indent=2)}\n".encode()


def spreadsheet_rows(run: Run) -> list[dict[str, object]]:
    about = {
        "agent": labels.agent_label(run),
        "shopper": labels.shopper_label(run),
        "catalog": labels.catalog_label(run),
    }
    return [
        _session_row(outcome)
        | {
            "score": round(session_score(outcome), PLACES),
            "target": outcome.target_id,
            "lost_at": outcome.lost_at,
            "milliseconds": round(sum(outcome.milliseconds), 3) if outcome.milliseconds else None,
        }
        | about
        for outcome in run.outcomes
    ]


def import_results(name: str, content: bytes, listed_on: str) -> Run:
    """Saved as a run with no transcripts, for the visitors on one catalog."""
    run = read_results(name, content, listed_on)
    return load_run(run.id) if run_path(run.id).exists() else Recording(run).save()


def read_results(name: str, content: bytes, listed_on: str) -> Run:
    """The figures are worked out again from the sessions. The same file always becomes the same run."""
    if len(content) > RESULTS_BYTES:
        raise CopilotError(f"{name} is larger than the limit of {RESULTS_BYTES // MEGABYTE} MB for results.")
    if not content.strip():
        raise CopilotError(f"{name} is empty.")
    try:
        results = _Results.model_validate(json.loads(content))
    except ValidationError as error:
        raise CopilotError(f"{name} is not an organizer's results file: {first_fault(error)}.") from error
    except json.JSONDecodeError as error:
        raise CopilotError(f"{name}, line {error.lineno}: not valid JSON; results are one JSON object.") from error
    except (ValueError, RecursionError) as error:
        raise CopilotError(f"{name} is not JSON text.") from error
    outcomes = tuple(Outcome(s.sample_id, s.scenario_type, s.first_hit_turn, s.best_rank) for s in results.sessions)
    if len({outcome.sample_id for outcome in outcomes}) < len(outcomes):
        raise CopilotError(f"{name} lists the same sample_id twice.")
    _check_figures(name, results, measure(outcomes), "")
    scenarios = by_scenario(outcomes)
    for scenario, stated in results.scenario_metrics.items():
        if scenario in scenarios:
            _check_figures(name, stated, scenarios[scenario], f" for {scenario}")
        elif stated.sample_count or stated.hit_rate_at_10 or stated.mrr:
            raise CopilotError(f"{name} states figures for {shortened(scenario, 40)}, but has no such sessions.")
    run_id = f"imported-{hashlib.sha256(listed_on.encode() + content).hexdigest()[:16]}"
    usage = Usage(**results.reported_token_usage.model_dump())
    return Run(
        run_id, datetime.now(UTC), "imported", "unknown", name, listed_on=listed_on, usage=usage, outcomes=outcomes
    )


def _check_figures(name: str, stated: _Figures, actual: Metrics, where: str) -> None:
    if stated.sample_count not in (None, actual.count):
        raise CopilotError(f"{name} states {stated.sample_count:,} sessions{where}, but lists {actual.count:,}.")
    figures = {
        "a score": (stated.recommended_technical_score, actual.score),
        "a hit rate": (stated.hit_rate_at_10, actual.hit_rate),
        "an MRR": (stated.mrr, actual.mrr),
        "an MTTC": (stated.mttc, actual.mttc),
        "an efficiency": (stated.efficiency, actual.efficiency),
    }
    for figure, (theirs, ours) in figures.items():
        if _differs(theirs, ours):
            raise CopilotError(f"{name} states {figure} of {theirs:.3f}{where}, but its sessions come to {ours:.3f}.")


def _differs(stated: float | None, actual: float) -> bool:
    return stated is not None and not abs(stated - actual) < 0.001


def _session_row(outcome: Outcome) -> dict[str, object]:
    return {
        "sample_id": outcome.sample_id,
        "scenario_type": outcome.scenario,
        "hit": outcome.hit,
        "first_hit_turn": outcome.hit_turn,
        "best_rank": outcome.rank,
        "reciprocal_rank": outcome.reciprocal_rank,
    }


def _figures(metrics: Metrics) -> dict[str, object]:
    return {
        "sample_count": metrics.count,
        "hit_rate_at_10": metrics.hit_rate,
        "mrr": metrics.mrr,
        "mttc": metrics.mttc,
    }
