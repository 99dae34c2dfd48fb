"""Multiplies the messages with changes that leave their labels true."""

import random
import re
from collections import defaultdict
from dataclasses import replace

from copilot import lexicon
from copilot.understanding.terms import Term
from training.reader.messages import Message, Stretch, terms_in, wants_in

_TOPICS = ("audience", "color", "material", "size", "style", "brand", "budget", "feature", "use")
_SWAPPED = ("kind", "color", "material", "style", "feature", "brand")
# A shorter message may need its commas.
_LONG_MESSAGE_WORDS = 10


class Varier:
    def __init__(self, messages: list[Message], seed: int) -> None:
        self._chance = random.Random(seed)
        self._alike: dict[tuple[str, str | None, bool], list[str]] = defaultdict(list)
        for stretch in (stretch for message in messages for stretch in message.stretches):
            if term := _sole_term(stretch):
                self._alike[_group(term)].append(stretch.text)
        self._searches = [message.before for message in messages if message.before]
        self._small_talk = [
            one.text for one in messages if one.acts[0] in ("greeting", "chat", "thanks") and not one.stretches[1:]
        ]

    def varied(self, message: Message) -> Message:
        for chance, change in (
            (0.8, self._with_other_terms),
            (0.2, self._after_another_search),
            (0.3, self._said_before),
            (0.7, self._after_a_question),
            (0.05, self._with_small_talk),
            (0.15, _as_texted),
        ):
            message = change(message) if self._chance.random() < chance else message
        return message

    def _with_other_terms(self, message: Message) -> Message:
        """Terms that bear on the state of the chat stay, as do those that are repeated."""
        held, terms = _held(message.before), [_sole_term(stretch) for stretch in message.stretches]
        values = [term.value for term in terms if term]
        stretches = list(message.stretches)
        for place, term in enumerate(terms):
            # In "it suits me", the word itself is the lesson.
            may_be_a_pun = stretches[place].role == "mention" and self._chance.random() < 0.5
            if term and values.count(term.value) == 1 and "goods" not in message.acts and not may_be_a_pun:
                other = replace(stretches[place], text=self._chance.choice(self._alike[_group(term)]))
                new = _sole_term(other) or term
                if not any(lexicon.are_near(one.value, name) for one in (term, new) for name in held):
                    stretches[place] = other
        return replace(message, stretches=tuple(stretches))

    def _after_another_search(self, message: Message) -> Message:
        """An opening request, said after a search for something else, asks for another item."""
        kinds, before = _wanted_kinds(message), self._chance.choice(self._searches)
        if message.before or any(lexicon.are_near(kind, name) for kind in kinds for name in _held(before)):
            return message
        if message.acts[0] == "search" and kinds:
            return replace(message, before=before, acts=("also", *message.acts[1:]))
        return replace(message, before=before) if message.acts[0] in ("goods", "service", "help") else message

    def _said_before(self, message: Message) -> Message:
        """People repeat themselves, and a want that is said again is still a want."""
        named = [
            one.text for one in message.stretches if one.role == "want" and (term := _sole_term(one)) and not term.kind
        ]
        if message.acts != ("search",) or not named:
            return message
        before = message.before or tuple(_wanted_kinds(message)[:1])
        return replace(message, before=(*before, self._chance.choice(named))) if before else message

    def _after_a_question(self, message: Message) -> Message:
        """The copilot nearly always has a question out, which people are free to ignore."""
        asked = [entry for entry in message.before if entry.startswith("?")]
        if not message.before or len(asked) > 1:
            return message
        topic = f"?{self._chance.choice(_TOPICS)}"
        more = (
            [topic]
            if asked == ["?other"]
            else ["?other"]
            if asked
            else self._chance.choice([["?other", topic], [topic]])
        )
        return replace(message, before=(*message.before, *more))

    def _with_small_talk(self, message: Message) -> Message:
        talk = Stretch(self._chance.choice(self._small_talk).rstrip(".") + ". ")
        return replace(message, stretches=(talk, *message.stretches)) if _wanted_kinds(message) else message


def _as_texted(message: Message) -> Message:
    """In lower case, with less punctuation."""
    texts = [stretch.text.lower() for stretch in message.stretches]
    if len(message.text.split()) >= _LONG_MESSAGE_WORDS:
        texts = [re.sub(r"[.!?,](?!\d)", " ", text) for text in texts]
    texts[-1] = texts[-1].rstrip(".!?")
    varied = tuple(replace(stretch, text=text) for stretch, text in zip(message.stretches, texts, strict=True))
    return replace(message, stretches=varied) if "".join(texts).strip() else message


def _held(before: tuple[str, ...]) -> list[str]:
    return [want.value for want in wants_in([entry.lstrip("-^") for entry in before])]


def _wanted_kinds(message: Message) -> list[str]:
    wanted = wants_in([stretch.text for stretch in message.stretches if stretch.role == "want"])
    return [want.value for want in wanted if want.attribute == "kind"]


def _sole_term(stretch: Stretch) -> Term | None:
    terms = terms_in(stretch.text) if stretch.role != "none" else []
    return terms[0] if len(terms) == 1 and terms[0].attribute in _SWAPPED else None


def _group(term: Term) -> tuple[str, str | None, bool]:
    concept = lexicon.concept_of(term.attribute, term.value)
    axis = "part" if concept and concept.part else concept.axis if concept and term.attribute == "style" else None
    return term.attribute, axis, term.text.endswith("s")
