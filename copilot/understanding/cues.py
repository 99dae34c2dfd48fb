"""Rewrites the many ways of saying "not", "never mind" and "is fine" as a few upper-case markers."""

from copilot.understanding import phrases

# Markers that govern what follows them.
WANT, CHANGE, NOT, LESS, DROP, MAYBE, WONT = "WANT", "CHANGE", "NOT", "LESS", "DROP", "MAYBE", "WONT"
# Only ends the reach of an earlier marker: "but", "just".
TURN = "TURN"
# A change that also takes back what the same message has just said: "a hat, no wait, a scarf".
MEND = "MEND"
# Markers that govern what came before them in the clause.
POSTFIX = {"ISOUT": NOT, "ISDROPPED": DROP, "ISFINE": MAYBE}
MARKERS = {WANT, CHANGE, NOT, LESS, DROP, MAYBE, WONT, TURN, MEND, *POSTFIX}

# These are markers only when the lexicon has no use for them, as it has in "no-show" and "non-slip".
NEGATING_WORDS = {"no", "not", "non", "without", "nothing", "nor", "zero"}


def marked(text: str) -> str:
    for marker, pattern in phrases.cues():
        text = pattern.sub(f" {marker} ", text)
    return text
