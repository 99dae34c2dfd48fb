"""Keeps "no X" from ruling out the very kind of product that is wanted."""

from copilot import lexicon
from copilot.base.text import plural
from copilot.records.patch import Want
from copilot.understanding import cues
from copilot.understanding.spotting import Token


def narrow_refusals(items: list[Token], wanted: list[Want], mentioned: list[Want]) -> None:
    departments = {lexicon.ancestry(kind.value)[-1] for kind in wanted if kind.value in lexicon.concepts()}
    broader = {name for kind in mentioned for name in lexicon.ancestry(kind.value)[1:]}
    for item in items:
        if not (kind := item.kind) or item.mood not in (cues.NOT, cues.DROP):
            continue
        names = [plural(name) for other in wanted if other.key == kind.key for name in (other.value, other.said)]
        if styles := tuple(want for want in item.wants if want.attribute == "style"):
            item.wants = styles  # no high tops
        elif item.mood == cues.DROP:
            continue
        elif kind.value in broader:
            item.role, item.wants = "filler", ()  # cardigans, not sweaters
        elif (names and plural(item.text) not in names) or (
            departments and lexicon.ancestry(kind.value)[-1] not in departments
        ):
            item.role, item.wants = "word", ()  # earrings, not hoops; boots, no studs
