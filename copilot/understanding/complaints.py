"""Complaints about the list, whose words mean their opposite: "these aren't red" wants red."""

import re

from copilot import lexicon
from copilot.text import words
from copilot.understanding import phrases
from copilot.understanding.reading import Context

_SUBJECT = re.compile(r" (?:for |an? )?([a-z -]+?)(?: stuff| things| ones| clothes)?(?= ?(?:[,.;!?]|$))")


def as_a_request(text: str, context: Context) -> str:
    """The text with a complaint at its start turned into what would put it right."""
    for name, pattern in phrases.table("complaints").items() if context.shown else ():
        subject = _SUBJECT.match(text, opening.end()) if (opening := pattern.match(text)) else None
        if subject and (concepts := lexicon.shopper_phrases().get(tuple(words(subject[1])))):
            rest = text[subject.end() :].lstrip("?")
            if name == "lacking":
                return f"more , {subject[1]}{rest}"
            if {concept.name for concept in concepts}.isdisjoint(want.value for want in context.state.wants):
                return (
                    f"not for {subject[1]}{rest}" if concepts[0].attribute == "audience" else f"no {subject[1]}{rest}"
                )
    return text
