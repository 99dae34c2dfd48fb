"""From what a visitor says was meant to a Correction."""

from dataclasses import replace

from copilot.engine.core import Copilot
from copilot.evaluation.review.reports import Stance, Term
from copilot.memory.labels import Chip, understood_in, want_label
from copilot.records.turn import Turn
from copilot.settings import CHAT

_MOST_MISSED = 8


def terms_of(turn: Turn) -> list[Term]:
    """Its chips, each taken to be right."""
    return list(dict.fromkeys(map(_term, understood_in(turn))))


def with_missed(copilot: Copilot, terms: list[Term], text: str, meant: Stance) -> list[Term]:
    """`text` lists, with commas, what the reply lacked. Each is read alone, to get the copilot's own name for it."""
    by_key = {(term.attribute, term.value): term for term in terms}
    for typed in [part.strip() for part in text.split(", ") if part.strip()][:_MOST_MISSED]:
        chips = copilot.chat(settings=replace(CHAT, llm=False)).say(typed).understood
        for term in list(map(_term, chips)) or [Term("word", typed.lower(), typed, "absent", meant)]:
            key = term.attribute, term.value
            # "No wool", typed as a want, is still an exclusion.
            stance = "excluded" if term.meant == "excluded" else meant
            by_key[key] = replace(by_key.get(key, replace(term, read="absent")), meant=stance)
    return list(by_key.values())


def described(term: Term) -> str:
    words = {"wanted": "wanted", "excluded": "ruled out", "absent": "left out"}
    return f"“{term.name}” should be {words[term.meant]}"


def _term(chip: Chip) -> Term:
    stance: Stance = "excluded" if chip.excluded else "wanted"
    name = want_label(chip.patch.remove[0]) if chip.patch.remove else chip.label
    return Term(chip.attribute, chip.value, name, stance, stance)
