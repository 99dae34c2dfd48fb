"""Replays cases against the current code."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from copilot.base.errors import CopilotError
from copilot.base.text import shortened
from copilot.catalog.store import import_catalog, stored_catalog
from copilot.engine.core import DEMO_CATALOG, Copilot
from copilot.evaluation.review.corrections import described, terms_of
from copilot.evaluation.review.reports import Report
from copilot.evaluation.standing import Tracker
from copilot.settings import CHAT


@dataclass(frozen=True)
class Result:
    case: Report
    # Empty when it passes.
    faults: tuple[str, ...]


def faults_of(copilot: Copilot, case: Report) -> tuple[str, ...]:
    """Messages are read afresh, with no LLM; clicks are pressed again."""
    chat, correction = copilot.chat({"preference_tags": case.tags}, settings=replace(CHAT, llm=False)), case.correction
    tracker = Tracker(correction.product_id or "", copilot.index.row_of)
    for turn in case.turns:
        reply = chat.apply(turn.patch, turn.said) if turn.clicked else chat.say(turn.said)
        standing = tracker.after(reply.turn, reply.candidates)
    now = {(term.attribute, term.value, term.read) for term in terms_of(reply.turn)}
    faults = []
    # Chips that the visitor left alone must hold too, or reading nothing at all would pass.
    for term in correction.terms if correction.changes else ():
        stances = {stance for *key, stance in now if key == [term.attribute, term.value]} or {"absent"}
        if term.meant not in stances:
            faults.append(f"{described(term)}.")
    if correction.product_id and standing.lost_at:
        reason = standing.reason if copilot.product(correction.product_id) else "It is not in this catalog."
        faults.append(f"“{shortened(correction.product_title, 60)}” should be shown. {reason}")
    return tuple(faults)


def check_cases(cases: Sequence[Report], open_catalog: Callable[[str], Copilot]) -> Iterator[Result]:
    """One catalog is open at a time. A case whose catalog will not open fails."""
    for fingerprint in dict.fromkeys(case.catalog for case in cases):
        its_cases = [case for case in cases if case.catalog == fingerprint]
        try:
            copilot = open_catalog(fingerprint)
        except CopilotError as error:
            yield from (Result(case, (f"{case.catalog_name} could not be opened. {error}",)) for case in its_cases)
        else:
            yield from (Result(case, faults_of(copilot, case)) for case in its_cases)


def own_catalog(fingerprint: str) -> Copilot:
    """Cases copied to another machine may be the first there to need the demo catalog."""
    try:
        return Copilot(stored_catalog(fingerprint))
    except CopilotError:
        if (demo := import_catalog(DEMO_CATALOG)).fingerprint != fingerprint:
            raise
        return Copilot(demo)
