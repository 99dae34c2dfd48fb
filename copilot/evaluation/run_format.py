"""The stored form of a run's summary and transcripts. As with a stored turn, no field has a default."""

import json
from datetime import datetime
from typing import Literal

from copilot.engine.turn_format import Stored, StoredTurn, StoredUsage
from copilot.engine.upgrades import upgraded_turns
from copilot.evaluation.records import CatalogStamp, Outcome, Run, Standing, Step, Transcript
from copilot.settings import Settings


class StoredStanding(Stored):
    record = Standing
    rank: int | None
    lost_at: str
    reason: str
    parts: dict[str, float]


class StoredStep(Stored):
    record = Step
    turn: StoredTurn
    standing: StoredStanding
    milliseconds: float
    error: str | None


class StoredTranscript(Stored):
    record = Transcript
    sample_id: str
    scenario: str
    target_id: str
    target_title: str
    steps: tuple[StoredStep, ...]
    first_counting_turn: int
    profile_tags: tuple[str, ...]


class StoredOutcome(Stored):
    record = Outcome
    sample_id: str
    scenario: str
    hit_turn: int | None
    rank: int | None
    target_id: str | None
    lost_at: str
    milliseconds: tuple[float, ...]
    errors: int


class StoredStamp(Stored):
    record = CatalogStamp
    fingerprint: str
    name: str
    size: int
    invented: bool


class StoredSettings(Stored):
    record = Settings
    policy: Literal["chat", "agent"]
    questions: bool
    precision_route: bool
    diversity_route: bool
    phrase_evidence: bool
    script_evidence: bool
    popularity: bool
    profile: bool
    shortlist: bool
    semantic: bool
    llm: bool
    llm_rerank: bool
    keyword_engine: Literal["memory", "duckdb"]


class StoredRun(Stored):
    record = Run
    id: str
    created: datetime
    agent: str
    shopper: str
    source: str
    catalog: StoredStamp | None
    settings: StoredSettings | None
    without: str | None
    seed: int
    semantic: bool
    code_version: str
    listed_on: str | None
    usage: StoredUsage
    outcomes: tuple[StoredOutcome, ...]


def read_transcript(content: bytes, version: int) -> Transcript:
    stored = json.loads(content)
    turns = upgraded_turns([step["turn"] for step in stored["steps"]], version)
    steps = [step | {"turn": turn} for step, turn in zip(stored["steps"], turns, strict=True)]
    if version == 1:
        steps = [step | {"standing": step["standing"] | {"parts": {}}} for step in steps]
    return StoredTranscript.model_validate(stored | {"steps": steps}).live()
