"""Complaints about the list, whose words mean their opposite: "these aren't red" wants red."""

import re

from copilot import lexicon
from copilot.base.text import words
from copilot.understanding import phrases
from copilot.understanding.reading import Context

_SUBJECT = re.compile(r" (?:for |an? )?([a-z -]+?)(?: stuff| things| ones| clothes)?(?= ?(?:[,.;!?]|$))")


def as_a_request(text: str, context: Context) -> str:
    """The text with a complaint at its start turned into what would put it right."""
    if not context.shown:
        return text
    for name, pattern in phrases.table("complaints").items():
        opening = pattern.match(text)
        subject = _SUBJECT.match(text, opening.end()) if opening else None
        if not subject or not (concepts := lexicon.shopper_phrases().get(tuple(words(subject[1])))):
            continue
        request = subject[1] + text[subject.end() :].lstrip("?")
        if name == "lacking":
            return f"more , {request}"
        if {concept.name for concept in concepts}.isdisjoint(want.value for want in context.item.wants):
            return f"not for {request}" if concepts[0].attribute == "audience" else f"no {request}"
    return text
