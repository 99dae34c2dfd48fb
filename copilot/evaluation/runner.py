"""Plays sessions by the challenge's rules: at most ten turns, ending at the first hit that counts."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from copilot.engine.core import Copilot
from copilot.engine.reply import Reply
from copilot.evaluation.baseline import Baseline
from copilot.evaluation.choices import ShopperName
from copilot.evaluation.records import Step, Transcript
from copilot.evaluation.sessions import Session
from copilot.evaluation.shoppers import Shopper, shopper_for, usual_shopper
from copilot.evaluation.standing import FAILED, Tracker
from copilot.index.catalog_index import Index
from copilot.records.turn import Turn
from copilot.search.profile import preference_tags
from copilot.settings import CHALLENGE_TURNS, Settings

Say = Callable[[str], Reply]


def play(
    copilot: Copilot,
    sessions: Sequence[Session],
    settings: Settings | None,
    shopper: ShopperName | None = None,
    seed: int = 0,
) -> Iterator[Transcript]:
    """With no settings, the organizer's baseline plays. The seed chooses the reworded shopper's frames."""
    index, name = copilot.index, shopper or usual_shopper(sessions)
    targets = map(index.product, index.rows_of([session.target_id for session in sessions]))
    cast = [
        (session, shopper_for(name, session, target, seed)) for session, target in zip(sessions, targets, strict=True)
    ]
    if settings:
        for session, speaker in cast:
            yield play_session(index, session, speaker, copilot.chat(session.user_profile, settings=settings).say)
    else:
        with closing(Baseline(index)) as baseline:
            for session, speaker in cast:
                yield play_session(index, session, speaker, baseline.say)


def play_session(index: Index, session: Session, shopper: Shopper, say: Say) -> Transcript:
    target_id = session.target_id
    (row,) = index.rows_of([target_id])
    steps: list[Step] = []
    tracker = Tracker(target_id, index.row_of)
    for number in range(1, CHALLENGE_TURNS + 1):
        said = shopper.speak(number, steps[-1].turn.ask_attribute if steps else None)
        started = time.perf_counter()
        try:
            reply = say(said)
        except Exception as error:  # The challenge counts any failure as an empty turn, and plays on.
            steps.append(Step(Turn(said, "", searched=False), FAILED, _since(started), repr(error)))
            continue
        elapsed, turn = _since(started), reply.turn
        steps.append(Step(turn, tracker.after(turn, reply.candidates), elapsed))
        if number >= shopper.first_counting_turn and target_id in turn.product_ids:
            break
    title, tags = index.product(row).title, preference_tags(session.user_profile)
    return Transcript(
        session.sample_id, session.scenario_type, target_id, title, tuple(steps), shopper.first_counting_turn, tags
    )


def _since(started: float) -> float:
    return round(1000 * (time.perf_counter() - started), 3)
