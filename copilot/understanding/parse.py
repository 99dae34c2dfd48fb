"""A message with its terms and their roles. Rules claim stretches of it as spans; the text itself never changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from copilot.records.patch import Attribute, Want
from copilot.records.span import Role, Span
from copilot.understanding.network import ACTS
from copilot.understanding.tagger import Tagged
from copilot.understanding.terms import Term
from copilot.understanding.tokens import Token

# Spans of these attributes are wants in themselves.
_WANTABLE: tuple[Attribute, ...] = ("quote", "size", "measure", "style", "word")


@dataclass(frozen=True)
class Parse:
    message: str
    tokens: list[Token]
    terms: list[Tagged]
    acts: dict[str, float]
    claimed: tuple[Span, ...] = ()

    @cached_property
    def act(self) -> str:
        return max(ACTS, key=self.acts.__getitem__)

    @cached_property
    def words(self) -> set[str]:
        return {token.word for token in self.tokens}

    @cached_property
    def unclaimed(self) -> str:
        """In lower case and of the same length, with a comma for each stretch that a rule has claimed."""
        text = self.message.lower()
        if len(text) != len(self.message):
            text = "".join(letter.lower()[0] for letter in self.message)
        for span in self.claimed:
            text = text[: span.start] + ",".ljust(span.end - span.start) + text[span.end :]
        return text.replace("–", "-").replace("—", "-")

    def chance(self, *acts: str) -> float:
        return sum(self.acts[act] for act in acts)

    def has(self, extra: str) -> bool:
        return self.acts[extra] > 0.5

    def having(self, attribute: str, *roles: Role) -> list[Tagged]:
        return [one for one in self.terms if one.term.attribute == attribute and (not roles or one.role in roles)]

    def extent(self, term: Term) -> tuple[int, int]:
        return self.tokens[term.first].start, self.tokens[term.last - 1].end

    @cached_property
    def _reaches(self) -> tuple[list[int], list[int]]:
        """Where each term starts, and the furthest end so far. Both rise, so they can be searched."""
        extents = [self.extent(one.term) for one in self.terms]
        return [start for start, _ in extents], list(accumulate((end for _, end in extents), max))

    def within(self, start: int, end: int) -> list[Tagged]:
        starts, ends = self._reaches
        near = self.terms[bisect_right(ends, start) : bisect_left(starts, end)]
        return [one for one in near if start < self.extent(one.term)[1]]

    def chance_within(self, start: int, end: int, *roles: Role) -> float:
        """Of the roles, for the number or other content of a stretch."""
        inside = self.within(start, end)
        telling = [one for one in inside if one.term.attribute == "number"] or inside
        return max((one.chance(*roles) for one in telling), default=0.0)

    def is_claimed(self, start: int, end: int) -> bool:
        return any(span.start < end and start < span.end for span in self.claimed)

    def claiming(self, spans: Iterable[Span]) -> "Parse":
        """Each span takes the place of the terms under it. Several may share one stretch."""
        if not (spans := tuple(spans)):
            return self
        covered = [(span, under) for span in spans if (under := self.within(span.start, span.end))]
        replaced = {id(one) for _, under in covered for one in under}
        terms = [one for one in self.terms if id(one) not in replaced]
        terms += [self._as_term(span, under) for span, under in covered]
        return replace(self, terms=sorted(terms, key=lambda one: one.term.first), claimed=self.claimed + spans)

    def _as_term(self, span: Span, under: list[Tagged]) -> Tagged:
        text = self.message[span.start : span.end].lower()
        said = text if span.attribute == "quote" else ""
        meanings = tuple(Want(name, span.value, said=said) for name in _WANTABLE if name == span.attribute)
        term = Term(under[0].term.first, under[-1].term.last, span.attribute, span.value, text, meanings)
        chances = dict.fromkeys(under[0].chances, 0.0) | {span.role: span.confidence}
        return Tagged(term, span.role, span.confidence, chances, sum(one.opens_item for one in under))

    def span_of(self, one: Tagged, item: int = 0) -> Span:
        term = one.term
        return Span(*self.extent(term), term.attribute, term.value, one.role, item, round(one.confidence, 2))
