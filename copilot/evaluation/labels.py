"""Runs and outcomes in plain words, for the terminal and the pages."""

from copilot.evaluation.choices import STAGES
from copilot.evaluation.records import Outcome, Run

SCENARIOS = {
    "buying": "Buying",
    "browsing": "Browsing",
    "intent_override": "Change of mind",
    "boundary": "No preference",
    "own_words": "Own words",
}
AGENTS = {
    "agent": "Copilot, challenge policy",
    "chat": "Copilot, chat policy",
    "baseline": "Organizer's baseline",
    "imported": "Imported results",
}
SHOPPERS = {
    "scripted": "scripted shopper",
    "reworded": "reworded shopper",
    "written": "written shoppers",
    "people": "real people",
    "unknown": "shopper not stated",
}


def scenario_label(scenario: str) -> str:
    return SCENARIOS.get(scenario, scenario)


def stage_label(switch: str) -> str:
    return next((label for stage, label in STAGES.items() if stage == switch), switch)


def trial_label(agent: str, without: str | None) -> str:
    name = AGENTS.get(agent, agent)
    return f"{name}, without {stage_label(without)}" if without else name


def agent_label(run: Run) -> str:
    return trial_label(run.agent, run.without)


def shopper_label(run: Run) -> str:
    return SHOPPERS.get(run.shopper, run.shopper)


def catalog_label(run: Run) -> str:
    if run.catalog is None:
        return "catalog not stated"
    return f"{run.catalog.name} ({run.catalog.size:,} {'invented ' * run.catalog.invented}products)"


def sessions_label(run: Run) -> str:
    return f"{counted(len(run.outcomes), 'session')}, {run.source}"


def provenance(run: Run) -> list[str]:
    """What has to be said wherever a score is shown."""
    semantic = ["with semantic matching"] * run.semantic
    return [agent_label(run), *semantic, shopper_label(run), catalog_label(run), sessions_label(run)]


def caveat(run: Run) -> str:
    if not run.has_transcripts:
        return "An organizer's results.json has no transcripts or timings, so its sessions cannot be inspected."
    invented = run.catalog and run.catalog.invented
    return "These products are invented, so the scores do not compare with the challenge's." if invented else ""


def outcome_label(outcome: Outcome) -> str:
    return f"Turn {outcome.hit_turn}, rank {outcome.rank}" if outcome.hit else "Missed"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
