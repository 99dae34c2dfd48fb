"""Simulated shoppers. Each is told the turn and what the agent last asked, and answers with a message."""

import random
from collections.abc import Sequence
from typing import Protocol

from copilot.base.errors import CopilotError
from copilot.challenge.script_facts import category_word, fact_class, hard_and_soft_facts
from copilot.evaluation.choices import ShopperName
from copilot.evaluation.frames import REWORDED, SCRIPTED, Frames
from copilot.evaluation.sessions import Override, Session
from copilot.records.product import Product
from copilot.records.turn import ASK_ATTRIBUTES

_WRITTEN_OVERRIDE_TURN = 3


class Shopper(Protocol):
    # A hit before a change of mind does not count.
    first_counting_turn: int

    def speak(self, turn: int, asked: str | None) -> str: ...


def shopper_for(name: ShopperName, session: Session, target: Product, seed: int = 0) -> Shopper:
    if name == "written":
        return WrittenShopper(session)
    frames = SCRIPTED if name == "scripted" else REWORDED
    return ScriptedShopper(session, target, frames, random.Random(f"{seed}\0{session.sample_id}"))


def usual_shopper(sessions: Sequence[Session]) -> ShopperName:
    return "scripted" if all(session.opening is None for session in sessions) else "written"


class ScriptedShopper:
    """The organizer's shopper, who quotes the target's listing."""

    def __init__(self, session: Session, target: Product, frames: Frames, chance: random.Random) -> None:
        self._scenario, self._category = session.scenario_type, category_word(target)
        self._frames, self._chance = frames, chance
        if session.intent_card and session.behavior:
            self._hard, self._soft = session.intent_card.hard_constraints, session.intent_card.soft_preferences
            given = session.behavior.override
        else:
            (self._hard, self._soft), given = hard_and_soft_facts(target), None
        self._override = given or self._derived_override(session) if self._scenario == "intent_override" else None
        self.first_counting_turn = self._override.turn if self._override else 1
        self._told: set[str] = set()
        self._will_decline = self._scenario == "boundary"

    def speak(self, turn: int, asked: str | None) -> str:
        if turn == 1:
            return self._opening()
        if self._override and turn == self._override.turn:
            self._told.add(self._override.new_value)
            if self._override.message is not None and self._frames is SCRIPTED:
                return self._override.message
            return self._worded(self._frames.override, self._override.new_value)
        if not asked:
            return self._worded(self._frames.nudge)
        if self._will_decline:
            self._will_decline = False
            return self._worded(self._frames.decline, attribute=asked)
        return self._answer(asked if asked in ASK_ATTRIBUTES.values() else "other")

    def _derived_override(self, session: Session) -> Override:
        turn = random.Random(f"{session.sample_id}\0{session.scenario_type}").choice([3, 4])
        facts = [*self._hard, *self._soft] or [""]
        return Override(turn=turn, old_value=facts[-1], new_value=facts[0])

    def _opening(self) -> str:
        if self._override:
            return self._worded(self._frames.mention, self._override.old_value)
        if self._scenario == "buying" and self._hard:
            self._told.add(self._hard[0])
            return self._worded(self._frames.require, self._hard[0])
        return self._worded(self._frames.explore)

    def _answer(self, attribute: str) -> str:
        untold = (fact for fact in (*self._hard, *self._soft) if fact not in self._told)
        facts = [fact for fact in untold if attribute in ("other", fact_class(fact))][:2]
        if not facts:
            return self._worded(self._frames.exhausted, attribute=attribute)
        self._told.update(facts)
        return self._worded(self._frames.tell, self._chance.choice(self._frames.joints).join(facts))

    def _worded(self, choices: tuple[str, ...], fact: str = "", attribute: str = "") -> str:
        word = self._frames.attribute_words.get(attribute, attribute)
        return self._chance.choice(choices).format(category=self._category, fact=fact, attribute=word)


class WrittenShopper:
    """Says only what its row of the sessions file wrote for it."""

    def __init__(self, session: Session) -> None:
        if session.opening is None:
            raise CopilotError(f"Session {session.sample_id} has no opening, which a written shopper needs.")
        self._session, self._opening = session, session.opening
        self._volunteers, self._answers = iter(session.volunteers), dict(session.answers)
        self._will_decline = session.scenario_type == "boundary"
        self.first_counting_turn = _WRITTEN_OVERRIDE_TURN if session.override else 1

    def speak(self, turn: int, asked: str | None) -> str:
        session = self._session
        if turn == 1:
            return self._opening
        if session.override and turn == _WRITTEN_OVERRIDE_TURN:
            return session.override
        if asked and self._will_decline:
            self._will_decline = False
            return session.shrug
        if not asked or asked == "other":
            return next(self._volunteers, session.shrug)
        return self._answers.pop(asked, session.shrug)
