"""Answers from the model-written table of materials and styles, always marked as general knowledge."""

from copilot.base.text import capitalized, joined, quoted
from copilot.dialogue.cards import main_value
from copilot.index.catalog_index import Index
from copilot.lexicon.advice import notes
from copilot.records.inquiry import Inquiry

_MARK = "General knowledge, not from the listings:"
_PURPOSES = {
    "rain": "in the wet", "heat": "in the heat", "sweat": "for sweaty work", "care": "for easy care",
    "wrinkles": "against creases", "skin": "for sensitive skin", "formality": "for dressing up",
    "weight": "for lightness", "price": "on price",
}  # fmt: skip
_OF_THE_MATERIAL = ("rain", "warmth", "heat", "sweat", "wrinkles")
_STEM = 4
_MOST_SUBJECTS, _MOST_QUALITIES = 3, 2


def general_answer(inquiry: Inquiry) -> str:
    names = [want.value for want in inquiry.wants if want.value in notes()][:_MOST_SUBJECTS]
    unknown = [want.value for want in inquiry.wants if want.value not in notes()]
    if not names:
        return (
            "I'm not sure how to answer that. I know a little about common materials and styles, and can tell you "
            "what a listing says (“is #2 waterproof?”), compare two, or change the search."
        )
    said = list(filter(None, (_on_quality(names, quality) for quality in inquiry.qualities)))[:_MOST_QUALITIES]
    if not said:
        said = [notes()[name].about for name in names]
        said += (
            [f"I have no note on how {'they do' if names[1:] else 'it does'} {_purpose(inquiry.qualities[0])}."]
            if inquiry.qualities
            else _widest_gaps(names)
        )
    nearest = [
        f"The nearest I have to “{want.said}” is {want.value}."
        for want in inquiry.wants
        if want.value in names and want.said and want.value[:_STEM] not in want.said
    ]
    return " ".join([_MARK, *nearest, *said, *[f"I have no note on {quoted(unknown, 'or')}."] * bool(unknown)])


def general_remark(index: Index, number: int, row: int, qualities: tuple[str, ...]) -> str | None:
    """Where a listing is silent, what is generally true of the material that it names."""
    name = main_value(index, row, "material")
    noted = notes()[name].qualities if name in notes() else {}
    reason = next(
        (noted[quality][1] for quality in qualities if quality in noted and quality in _OF_THE_MATERIAL), None
    )
    return f"#{number} lists {name}, and as general knowledge, {name} {reason}." if reason else None


def _purpose(quality: str) -> str:
    return _PURPOSES.get(quality, f"for {quality}")


def _on_quality(names: list[str], quality: str) -> str | None:
    scored = {name: notes()[name].qualities[quality] for name in names if quality in notes()[name].qualities}
    if not scored:
        return None
    ranked = sorted(scored, key=lambda name: -scored[name][0])
    reasons = capitalized("; ".join(f"{name} {scored[name][1]}" for name in ranked)) + "."
    if missing := [name for name in names if name not in scored]:
        return f"{reasons} I have no note on {joined(missing, 'or')} {_purpose(quality)}."
    if len(ranked) == 1:
        return reasons
    if scored[ranked[0]][0] == scored[ranked[1]][0]:
        return f"There's little between {joined(ranked[:2])} {_purpose(quality)}. {reasons}"
    return f"{capitalized(_purpose(quality))}, choose {ranked[0]}. {reasons}"


def _widest_gaps(names: list[str]) -> list[str]:
    """For each, the quality in which it is furthest ahead of the rest."""
    said = []
    for name in names if len(names) > 1 else ():
        rivals = [notes()[other].qualities for other in names if other != name]
        leads = {
            reason: score - max(rival[quality][0] for rival in rivals)
            for quality, (score, reason) in notes()[name].qualities.items()
            if all(quality in rival for rival in rivals)
        }
        if leads and max(leads.values()) > 0:
            said.append(f"{name} {max(leads, key=leads.__getitem__)}")
    return [f"In their favour: {'; '.join(said)}."] if said else []
