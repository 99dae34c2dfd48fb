"""Who is shopping for what: sessions read from a file in the organizer's format, or drawn from a catalog."""

import json
import random
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from copilot.base.errors import CopilotError
from copilot.base.limits import MEGABYTE, MESSAGE_CHARACTERS, SESSION_ROWS, SESSIONS_BYTES
from copilot.base.text import shortened
from copilot.catalog.lines import json_lines
from copilot.evaluation.choices import DEFAULT_COUNT, Draw
from copilot.index.catalog_index import Index
from copilot.search.profile import PREFERENCE_TAGS
from copilot.search.variants import findable
from copilot.settings import CHALLENGE_TURNS

Scenario = Literal["buying", "browsing", "intent_override", "boundary"]
Name = Annotated[str, Field(min_length=1, max_length=200, coerce_numbers_to_str=True)]
Sentence = Annotated[str, Field(max_length=MESSAGE_CHARACTERS)]

# Twenty sessions in the challenge's proportions, ordered so that a short draw still has every scenario.
_MIX: tuple[Scenario, ...] = (
    *("buying", "browsing", "intent_override", "boundary"),
    *("buying", "browsing", "buying", "browsing", "buying", "browsing", "intent_override") * 2,
    *("buying", "browsing"),
)


class Target(BaseModel):
    parent_asin: Name


class IntentCard(BaseModel):
    hard_constraints: list[Sentence] = []
    soft_preferences: list[Sentence] = []


class Override(BaseModel):
    turn: int = Field(ge=2, le=CHALLENGE_TURNS)
    old_value: Sentence
    new_value: Sentence
    message: Sentence | None = None


class Behavior(BaseModel):
    override: Override | None = None


class Session(BaseModel):
    sample_id: Name
    scenario_type: Scenario
    ground_truth: Target
    user_profile: dict[str, Any] | None = None
    intent_card: IntentCard | None = None
    behavior: Behavior | None = None
    # A written shopper's own words.
    opening: Sentence | None = None
    volunteers: list[Sentence] = []
    answers: dict[str, Sentence] = {}
    override: Sentence | None = None
    shrug: Sentence = "No preference."

    @property
    def target_id(self) -> str:
        return self.ground_truth.parent_asin

    def as_line(self) -> bytes:
        return f"{json.dumps(self.model_dump(exclude_defaults=True))}\n".encode()


def read_sessions(path: Path, index: Index) -> list[Session]:
    """One bad row refuses the whole file, because a score on the rest would pass for a score on all."""
    sessions: dict[str, Session] = {}
    size = 0
    for number, row in json_lines(path):
        if not isinstance(row, dict):
            cause = row if isinstance(row, CopilotError) else "not a JSON object"
            raise CopilotError(f"{path.name}, line {number}: {cause}; each line should hold one whole session.")
        try:
            session = Session.model_validate(row)
        except ValidationError as error:
            raise CopilotError(f"{path.name}, line {number}: {first_fault(error)}.") from error
        if session.sample_id in sessions:
            raise CopilotError(f"{path.name}, line {number}: the sample_id {session.sample_id} is used twice.")
        if index.row_of(session.target_id) is None:
            raise CopilotError(
                f"{path.name}, line {number}: the target {session.target_id} is not in this catalog; "
                "use the catalog that these sessions were made for."
            )
        size += len(session.as_line())
        if len(sessions) == SESSION_ROWS or size > SESSIONS_BYTES:
            limit = f"{SESSION_ROWS:,} sessions or {SESSIONS_BYTES // MEGABYTE} MB"
            raise CopilotError(f"{path.name} holds more than the limit of {limit}.")
        sessions[session.sample_id] = session
    if not sessions:
        raise CopilotError(f"{path.name} has no sessions.")
    return list(sessions.values())


def draw_sessions(index: Index, count: int = DEFAULT_COUNT, seed: int = 0, draw: Draw = "popular") -> list[Session]:
    """Popular targets are drawn in proportion to their rating counts, as real purchases roughly are.

    A target comes twice only where the catalog is smaller than the count.
    """
    weights = np.maximum(index.rating_counts, 0) + 1.0 if draw == "popular" else np.ones(len(index))
    weights = weights * findable(index)
    repeats = count > np.count_nonzero(weights)
    rows = np.random.default_rng(seed).choice(len(index), count, bool(repeats), weights / weights.sum())
    chance = random.Random(seed)
    return [
        Session(
            sample_id=f"drawn_{number + 1:04}",
            scenario_type=_MIX[number % len(_MIX)],
            ground_truth=Target(parent_asin=index.ids[row]),
            user_profile={"preference_tags": chance.sample(PREFERENCE_TAGS, chance.randint(1, 4))},
        )
        for number, row in enumerate(rows)
    ]


def first_fault(error: ValidationError) -> str:
    """What is wrong with a user's JSON, without the library's own terms."""
    fault = error.errors(include_url=False)[0]
    path = (f" (entry {part + 1})" if isinstance(part, int) else f", {part}" for part in fault["loc"])
    field = shortened("".join(path).removeprefix(", "), 80)
    if fault["type"] == "missing":
        return f"{field} is missing"
    if fault["type"] in ("model_type", "dict_type"):
        return f"{field or 'it'} should be a JSON object"
    cause = fault["msg"].removeprefix("Value error, ")
    return f"{field or 'it'} is wrong ({cause[0].lower()}{cause[1:]})"
