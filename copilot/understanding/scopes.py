"""Decides how far each marker reaches, and which products are named only as background."""

from copilot.lexicon import concept_of
from copilot.understanding import cues
from copilot.understanding.spotting import Clause, Token

BACKGROUND = "BACKGROUND"
_CONJUNCTIONS = {"or", "and"}
# How many plain words a negation can reach across before it has named anything.
_REACH = 4
_ENDS_SCOPE = {"i", "im", "id", "it", "its", "she", "he", "they", "so", "because", "since", "please", "sorry", "when"}
_POSSESSIVES = {"my", "her", "his", "our", "their"}
_PLACING = {
    "with",
    "under",
    "over",
    "underneath",
    "beneath",
    "match",
    "matches",
    "matching",
    "complement",
    "inside",
    "into",
}
_MATCHING = {"go", "goes", "going", "wear", "pair", "pairs", "paired", "well", "good", "great", "works", "work"}


def assign_moods(clauses: list[Clause]) -> None:
    for number, clause in enumerate(clauses):
        _forwards(clause)
        _backwards(clause)
        _mark_background(clause)
        if number and _continues_list(clauses[number - 1], clauses[number:]):
            for item in clause:
                item.mood = _last_content(clauses[number - 1])[0].mood
    _take_back_slips([item for clause in clauses for item in clause])


def _take_back_slips(items: list[Token]) -> None:
    for place, item in enumerate(items):
        if item.text == cues.MEND:
            item.text = cues.CHANGE
            following = items[place + 1 : place + 1 + _REACH]
            meant = {want.attribute for other in following if other.mood == cues.WANT for want in other.wants}
            for earlier in items[:place]:
                if earlier.wants and earlier.wants[0].attribute in meant & {"kind", "color", "material"}:
                    earlier.mood = BACKGROUND


def _forwards(clause: Clause) -> None:
    mood, waited = cues.WANT, 0
    named: Token | None = None
    for place, item in enumerate(clause):
        previous = clause[place - 1].text if place else ""
        if item.role == "marker":
            # "forget it, not ..." starts afresh, but "no" in "forget the no-leather rule" does not.
            if not (
                mood == cues.DROP and item.text == cues.NOT and not named and previous in ("the", "about", cues.DROP)
            ):
                mood = item.text if item.text in (cues.NOT, cues.LESS, cues.DROP, cues.MAYBE, cues.WONT) else cues.WANT
            named, waited = None, 0
            continue
        if mood not in (cues.WANT, cues.MAYBE):
            waited += 1
            ended = item.text in _ENDS_SCOPE and (named or item.text != "it")
            if (
                ended
                or waited > _REACH + 2 * (item.role == "concept")
                or (named and not _extends(named, item, previous, mood))
            ):
                mood = cues.WANT
        item.mood = mood
        if _is_avoided_trouble(item):
            item.mood = cues.WANT
        if item.role == "concept" and mood not in (cues.WANT, cues.MAYBE):
            # In "no big logos" the thing ruled out is logos.
            for earlier in clause[max(0, place - waited + 1) : place]:
                if earlier.role == "word" and previous not in _CONJUNCTIONS:
                    earlier.mood = BACKGROUND
            named, waited = item, 0


def _extends(named: Token, item: Token, previous: str, mood: str) -> bool:
    """After its first object a negation reaches only through "or" and "and": "no leather boots" wants boots."""
    if item.text in _CONJUNCTIONS:
        return True
    if previous == "or" or (previous in ("a", "an", "any") and item.role == "concept"):
        return True
    if previous == "and":
        return bool(item.wants) and item.wants[0].attribute == named.wants[0].attribute
    return mood == cues.DROP and previous == named.text and item.kind is not None


def _is_avoided_trouble(item: Token) -> bool:
    concepts = (concept_of(*want.key) for want in item.wants)
    return any(concept and item.text.removesuffix("s") in concept.against for concept in concepts)


def _backwards(clause: Clause) -> None:
    for place, item in enumerate(clause):
        if item.text == "free" and place and clause[place - 1].role != "filler":
            following = clause[place + 1].text if place + 1 < len(clause) else ""
            if following not in ("size", "shipping", "delivery") and not clause[place - 1].kind:
                clause[place - 1].mood, item.role = cues.NOT, "filler"
        elif item.text in cues.POSTFIX:
            for earlier in reversed(clause[:place]):
                if earlier.role == "marker":
                    break
                earlier.mood = cues.POSTFIX[item.text]


def _mark_background(clause: Clause) -> None:
    """In "shoes to go with my blue dress" neither blue nor dress is wanted."""
    for place, item in enumerate(clause):
        if not item.kind:
            continue
        start = place
        while start and clause[start - 1].is_content and clause[start - 1].text not in _PLACING:
            start -= 1
        lead = [
            other.text
            for other in clause[max(0, start - 4) : start]
            if other.text not in ("a", "an", "the", "this", "some", "new")
        ]
        owned = bool(lead) and lead[-1] in _POSSESSIVES
        lead = ["", "", *(lead[:-1] if owned else lead)]
        placed = lead[-1] in _PLACING and (lead[-1] != "with" or owned or lead[-2] in _MATCHING)
        # "Matching pajamas" are asked for; "a bag matching the dress" asks for no dress.
        placed = placed and clause[start - 1].text != "matching"
        if placed or (owned and lead[-1] in ("for", "on", "in", "to")):
            for other in clause[start : place + 1]:
                other.mood = BACKGROUND


def _last_content(clause: Clause) -> list[Token]:
    return [item for item in clause if item.is_content][-1:]


def _continues_list(previous: Clause, rest: list[Clause]) -> bool:
    """ "no red, pink or orange" rules out three colours; "not red, blue" rules out one."""
    last = _last_content(previous)
    if not last or last[0].mood not in (cues.NOT, cues.DROP) or not last[0].wants or previous[-1] is not last[0]:
        return False
    attribute = last[0].wants[0].attribute
    for clause in rest:
        alike = [
            item.wants[0].attribute == attribute if item.wants else item.text in ("or", "and", "please")
            for item in clause
        ]
        if clause[0].opens_sentence or not all(alike):
            return False
        if any(item.text in _CONJUNCTIONS for item in clause):
            return True
    return False
