"""The trained reader reads every message. Where it is unsure, an LLM gets a second look, within limits."""

from dataclasses import dataclass, field, replace

from copilot import lexicon
from copilot.base.limits import MESSAGE_CHARACTERS
from copilot.base.text import words
from copilot.index.catalog_index import Index
from copilot.memory.reducer import lifts
from copilot.models.encoder import Encoder
from copilot.models.llm.client import Llm
from copilot.records.patch import Patch, Want
from copilot.records.turn import Usage
from copilot.search.pricing import is_limited
from copilot.understanding.reader import Reader
from copilot.understanding.reading import Context, Reading


@dataclass(frozen=True)
class Understood:
    reading: Reading
    by: str = "words"
    usage: Usage = field(default_factory=Usage)
    notes: tuple[str, ...] = ()


class Interpreter:
    def __init__(self, index: Index) -> None:
        self._index, self._reader = index, Reader(index)

    def understand(self, message: str, context: Context, llm: Llm | None, encoder: Encoder | None) -> Understood:
        if len(message) > MESSAGE_CHARACTERS:
            return Understood(Reading(aside="too_long"))
        understood = Understood(
            reading := self._reader.read(message, context, encoder), "encoder" if encoder else "words"
        )
        if reading.unsure and llm:
            outcome = llm.understand(message, context.item, context.asked)
            understood = replace(understood, usage=outcome.usage, notes=(outcome.note,))
            if outcome.value and (patch := self._guarded(outcome.value, reading.patch, message, context)) != Patch():
                return replace(understood, reading=Reading(patch, spans=reading.spans, acts=reading.acts), by="llm")
        return understood

    def _guarded(self, proposed: Patch, as_read: Patch, message: str, context: Context) -> Patch:
        """The LLM may narrow a search, but only the shopper's plain words lift a budget or an exclusion."""

        def grounded(wants: tuple[Want, ...]) -> tuple[Want, ...]:
            meanings = (meaning for want in wants for meaning in self._reader.grounded(want))
            return tuple(replace(meaning, said="") for meaning in meanings if self._is_vouched_for(meaning, message))

        exclusions = (*context.item.exclusions, *as_read.exclude)

        def harmless(wants: tuple[Want, ...]) -> tuple[Want, ...]:
            return tuple(
                want for want in grounded(wants) if not any(lifts(want, exclusion) for exclusion in exclusions)
            )

        limited = is_limited(context.item.budget)
        add, replaced = harmless(proposed.add), harmless(proposed.replace)
        kinds = tuple(want for want in add if want.attribute == "kind")
        return replace(
            as_read,
            add=tuple(want for want in add if want not in kinds),
            replace=(*replaced, *kinds),
            remove=(*as_read.remove, *harmless(proposed.remove)),
            exclude=(*as_read.exclude, *grounded(proposed.exclude)),
            budget=as_read.budget or (None if limited else proposed.budget),
            no_preference=proposed.no_preference,
            intent=proposed.intent,
            # It may not leave the item, which holds the budget and the exclusions.
            opens=False,
            goes_to=None,
            others=(),
            correction=bool(kinds or replaced) and (limited or bool(exclusions)),
        )

    def _is_vouched_for(self, want: Want, message: str) -> bool:
        """Wants are repeated in the reply, so their words must be the shopper's, the lexicon's or the catalog's."""
        if set(words(want.value)) <= set(words(message)) or lexicon.concept_of(*want.key):
            return True
        return want.attribute in ("brand", "size") and bool(self._index.facets.matches(want).any())
