"""The run of real people: games from the "Play the shopper" page, gathered for each catalog."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.limits import GAMES_IN_A_RUN
from copilot.catalog.store import StoredCatalog
from copilot.engine.core import Chat, Copilot
from copilot.evaluation.records import Step, Transcript
from copilot.evaluation.run_files import Recording, list_runs, load_run, run_path
from copilot.evaluation.standing import Tracker
from copilot.evaluation.trials import new_run
from copilot.records.turn import Turn
from copilot.settings import CHALLENGE_TURNS, CHAT


def record_game(catalog: StoredCatalog, target_id: str, turns: Sequence[Turn], game_id: str) -> None:
    """Adds a game once, however often it is offered. One given up, or won after turn 10, is a miss."""
    if not turns:
        return
    copilot, stem = Copilot(catalog), f"people-{catalog.fingerprint}"
    sample_id = _sample_id(game_id)
    transcript = _transcript(copilot, sample_id, target_id, turns)
    with storage.locked(run_path(stem)):
        if recording := _recording_for(copilot, stem, sample_id):
            recording.add(transcript)
            recording.save()


def run_holding(fingerprint: str, game_id: str) -> str | None:
    """The id of the run that a game was added to."""
    people = (run for run in list_runs(fingerprint)[0] if run.shopper == "people")
    sample_id = _sample_id(game_id)
    return next((run.id for run in people if any(outcome.sample_id == sample_id for outcome in run.outcomes)), None)


def _sample_id(game_id: str) -> str:
    """The game's own id opens the player's chat, so it is not published."""
    return f"game_{hashlib.sha256(game_id.encode()).hexdigest()[:8]}"


def _recording_for(copilot: Copilot, stem: str, sample_id: str) -> Recording | None:
    """None if the game is already recorded. A full or unreadable file is left as it is, and the next is used."""
    for run_id in (f"{stem}-{number}" for number in count(1)):
        if not run_path(run_id).exists():
            break
        try:
            run = load_run(run_id)
            if any(outcome.sample_id == sample_id for outcome in run.outcomes):
                return None
            if len(run.outcomes) < GAMES_IN_A_RUN:
                return Recording.continuing(run)
        except CopilotError:
            continue
    run = new_run(copilot, "chat", "people", "played in the app", CHAT)
    return Recording(replace(run, id=run_id, listed_on=copilot.catalog.fingerprint))


def _transcript(copilot: Copilot, sample_id: str, target_id: str, turns: Sequence[Turn]) -> Transcript:
    row = copilot.index.row_of(target_id)
    if row is None:
        raise CopilotError(f"The product {target_id} is not in this catalog.")
    steps, tracker = [], Tracker(target_id, copilot.index.row_of)
    for number, turn in enumerate(turns[:CHALLENGE_TURNS]):
        # Saved turns do not say where every product stood, so each search is made again from its patch.
        earlier = Chat(copilot, None, CHAT, turns[:number])
        ranked = earlier.apply(turn.patch, turn.said).candidates if turn.searched else None
        milliseconds = round(sum(turn.trace.milliseconds.values()), 3)
        steps.append(Step(turn, tracker.after(turn, ranked), milliseconds))
        if target_id in turn.product_ids:
            break
    return Transcript(sample_id, "own_words", target_id, copilot.index.product(row).title, tuple(steps))
