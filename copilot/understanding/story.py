"""Tells a shopper's story ("the dog ate my last pair") from the request around it."""

from collections.abc import Iterator

from copilot.understanding import cues
from copilot.understanding.spotting import Clause, Token

_SUBJECTS = {"i", "im", "ive", "we", "weve", "my", "our", "he", "hes", "she", "shes", "his", "her"}
_REASONS = {"because", "since", "cause", "cos", "given", "when", "whenever", "while", "until"}
_JOINS = {"and", "so", "as", "case", "where"}
_WISHES = {
    *("want", "wants", "wanted", "need", "needs", "like", "likes", "love", "loves", "prefer", "prefers", "favorite"),
    *("should", "looking", "after", "hoping", "thinking", "imagining", "picturing", "wear", "wears", "take", "go"),
    *("shopping", "buy", "buying", "find", "asked", "asking", "into", "heart", "keen", "fan", "obsessed", "goes"),
}
_SHORTEST_STORY = 4


def mark_story(clauses: list[Clause]) -> None:
    for clause in clauses:
        for stretch in _stretches(clause):
            if _is_story(stretch):
                for item in stretch:
                    item.narrated = True


def _stretches(clause: Clause) -> Iterator[list[Token]]:
    """Cuts where a new statement begins, since dictated messages have no commas."""
    start = 0
    for place, item in enumerate(clause):
        following = clause[place + 1].text if place + 1 < len(clause) else ""
        joins = item.text in _JOINS and (item.text == "so" or following in _SUBJECTS)
        if place and (
            joins
            or item.text in _REASONS
            or (item.text in (cues.WANT, cues.CHANGE, cues.TURN) and not _follows_subject(clause, place))
        ):
            yield clause[start:place]
            start = place
    yield clause[start:]


def _follows_subject(clause: Clause, place: int) -> bool:
    """ "I just moved" and "my cat just died" are one statement each."""
    subject = clause[place - 1].text in _SUBJECTS or (place > 1 and clause[place - 2].text in ("my", "our"))
    return clause[place].text == cues.TURN and subject and not clause[place - 1].kind


def _is_story(stretch: list[Token]) -> bool:
    said = [item.text for item in stretch]
    if said[0] in _REASONS:
        return cues.WANT not in said
    opening = said[1] if said[0] in (*_JOINS, cues.TURN, "oh", "well", "hi") and len(said) > 1 else said[0]
    asks = not _WISHES.isdisjoint(said) or any(word in cues.MARKERS - {cues.TURN, cues.WONT} for word in said)
    return opening in _SUBJECTS and not asks and len(said) >= _SHORTEST_STORY
