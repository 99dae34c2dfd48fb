"""From a choice of agent, shopper and sessions to a recorded run."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.progress import Progress, silent
from copilot.engine.core import Copilot
from copilot.evaluation.choices import DEFAULT_COUNT, STAGES, AgentName, Draw, ShopperName, StageName
from copilot.evaluation.metrics import session_score
from copilot.evaluation.records import CatalogStamp, Run
from copilot.evaluation.run_files import Recording, load_sessions
from copilot.evaluation.runner import play
from copilot.evaluation.sessions import Session, draw_sessions, read_sessions
from copilot.evaluation.shoppers import usual_shopper
from copilot.settings import AGENT, CHAT, Settings

_POLICIES = {"agent": AGENT, "chat": CHAT}


@dataclass(frozen=True)
class Sample:
    """Sessions, and where they came from in plain words."""

    sessions: Sequence[Session]
    source: str

    @classmethod
    def read(cls, copilot: Copilot, path: Path, count: int | None = None) -> "Sample":
        return cls(read_sessions(path, copilot.index)[:count], path.name.encode(errors="replace").decode())

    @classmethod
    def of(cls, run: Run) -> "Sample":
        return cls(load_sessions(run), run.source)

    @classmethod
    def drawn(cls, copilot: Copilot, count: int = DEFAULT_COUNT, seed: int = 0, draw: Draw = "popular") -> "Sample":
        how = "by popularity" if draw == "popular" else "evenly"
        return cls(draw_sessions(copilot.index, count, seed, draw), f"drawn {how}, seed {seed}")


@dataclass(frozen=True)
class Trial:
    agent: AgentName = "agent"
    # None for the shopper that the sessions were written for.
    shopper: ShopperName | None = None
    without: StageName | None = None
    seed: int = 0
    # False keeps a configured LLM out of it.
    llm: bool = True


def stages_in_use(copilot: Copilot, agent: AgentName) -> list[StageName]:
    if agent == "baseline":
        return []
    switched_on = [stage for stage in STAGES if getattr(_POLICIES[agent], stage)]
    return [stage for stage in switched_on if stage != "semantic" or copilot.pipeline.ranker.semantic]


def record_trial(
    copilot: Copilot,
    sample: Sample,
    trial: Trial,
    progress: Progress = silent,
    listed_on: str | None = None,
    run_id: str | None = None,
) -> Recording:
    settings, shopper = _settings(copilot, trial), trial.shopper or usual_shopper(sample.sessions)
    run = new_run(copilot, trial.agent, shopper, sample.source, settings)
    run = replace(run, id=run_id or run.id, without=trial.without, seed=trial.seed, listed_on=listed_on)
    recording = Recording(run, sample.sessions)
    count, total = len(sample.sessions), 0.0
    progress("Getting ready", 0.0)
    for number, transcript in enumerate(play(copilot, sample.sessions, settings, shopper, trial.seed), 1):
        recording.add(transcript)
        total += session_score(transcript.outcome)
        progress(f"Session {number:,} of {count:,}, score so far {total / number:.3f}", number / count)
    return recording


def new_run(copilot: Copilot, agent: str, shopper: str, source: str, settings: Settings | None) -> Run:
    catalog, now = copilot.catalog, datetime.now(UTC)
    return Run(
        f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(8)}",
        now,
        agent,
        shopper,
        source,
        CatalogStamp(catalog.fingerprint, catalog.name, catalog.size, catalog.invented),
        settings,
        semantic=bool(settings and settings.semantic and copilot.pipeline.ranker.semantic),
        code_version=code_version(),
    )


@cache
def code_version() -> str:
    """The release, and a digest of the code and word lists, which also tells edited checkouts apart."""
    sources = sorted(path for pattern in ("*.py", "*.toml") for path in storage.PACKAGE.rglob(pattern))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:10]
    try:
        return f"{metadata.version('shopping-copilot')}+{digest}"
    except metadata.PackageNotFoundError:
        return digest


def _settings(copilot: Copilot, trial: Trial) -> Settings | None:
    if trial.without and trial.without not in stages_in_use(copilot, trial.agent):
        raise CopilotError(f"This agent does not use {STAGES[trial.without]} here, so there is nothing to switch off.")
    switches: dict[str, Any] = {trial.without: False} if trial.without else {}
    if not trial.llm:
        switches |= {"llm": False, "llm_rerank": False}
    return replace(_POLICIES[trial.agent], **switches) if trial.agent in _POLICIES else None
