"""How a message names a kind of product: as a request, in passing, or as a second thing to shop for."""

from dataclasses import dataclass
from itertools import takewhile

from copilot import lexicon
from copilot.records.patch import Want
from copilot.understanding import cues
from copilot.understanding.spotting import Clause, Token

_INDEFINITE = {"a", "an", "some", "any", "pair", "of", "new", "for", "me", "her", "him", "good", "nice", "is", "are"}
_REQUESTS = {cues.WANT, cues.CHANGE, "want", "wants", "need", "needs", "like", "love", "see", "get", "buy", "find"}
_SEEMING = {"look", "looks", "feel", "feels", "fit", "fits"}
_OWNED = {"my", "our", "his", "their"}
_OWNERS, _OWNING = {"i", "ive", "im", "just", "already"}, {"have", "own", "bought", "got", "wearing"}
_BEFORE_A_VERB = {"to", "can", "everyone", "who"}


@dataclass(frozen=True, eq=False)
class Mention:
    clause: Clause
    place: int
    want: Want

    @property
    def item(self) -> Token:
        return self.clause[self.place]

    @property
    def concept(self) -> lexicon.Concept:
        return lexicon.concepts()[self.want.value]

    @property
    def lead(self) -> list[str]:
        """The words before the noun phrase that ends here, less articles."""
        start = self.place
        while start and (self.clause[start - 1].is_content or self.clause[start - 1].text in ("and", "or")):
            start -= 1
        return [item.text for item in self.clause[:start] if item.text not in _INDEFINITE]

    @property
    def requested(self) -> bool:
        return not _REQUESTS.isdisjoint(self.lead[-1:]) and not self.item.narrated

    @property
    def owned(self) -> bool:
        *_, subject, verb = ["", "", *self.lead]
        return verb in _OWNED or (subject in _OWNERS and verb in _OWNING)

    @property
    def modifiers(self) -> list[Token]:
        return list(takewhile(lambda item: item.is_content, reversed(self.clause[: self.place])))

    @property
    def incidental(self) -> bool:
        """Something that the shopper already has, only tells of, or compares with."""
        owned = self.owned or self.lead[-2:] == ["have", "the"]
        compared = self.lead[-1:] == ["like"] and not _SEEMING.isdisjoint(self.lead[-2:])
        return self.item.narrated or owned or compared

    @property
    def is_a_part(self) -> bool:
        """ "A zip across the top" asks for no top, nor "jeans that bag at the knee" for a bag."""
        before = [item.text for item in self.clause[max(0, self.place - 2) : self.place]]
        relative = len(before) == 2 and before[1] in ("that", "which") and self.clause[self.place - 2].is_content
        if not self.item.text.endswith("s") and (relative or not _BEFORE_A_VERB.isdisjoint(before[-1:])):
            return True
        return self.concept.part and (self.lead[-1:] == ["the"] or "with" in self.lead[-2:])


def take_second_item(clauses: list[Clause]) -> str:
    """ "A red dress and black heels" are two searches. Takes the second out of the message, and names it."""
    for clause in clauses:
        for place, item in enumerate(clause[1:], 1):
            if item.text == "and" and clause[place - 1].kind and clause[place - 1].mood == cues.WANT:
                phrase = list(
                    takewhile(lambda other: other.is_content or other.text in _INDEFINITE, clause[place + 1 :])
                )
                kinds = [other.kind for other in phrase if other.kind and not other.narrated]
                if kinds and _is_a_second_item(phrase, clause[place - 1], kinds[-1]):
                    clause[place:] = clause[place + 1 + len(phrase) :]
                    return kinds[-1].value
    return ""


def _is_a_second_item(phrase: list[Token], first: Token, second: Want) -> bool:
    """Bare "coats and jackets" are alternatives, and a "jacket and matching pants" may be one set."""
    described = any(item.role == "concept" and not item.kind for item in phrase)
    departments = {lexicon.ancestry(kind.value)[-1] for kind in (first.kind, second) if kind}
    return described and len(departments) == 2
