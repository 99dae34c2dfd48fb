"""The rules read every message. Where they are unsure, a model gets a second look, within limits."""

from dataclasses import dataclass, field, replace

from copilot import lexicon
from copilot.base.limits import MESSAGE_CHARACTERS
from copilot.base.text import words
from copilot.index.catalog_index import Index
from copilot.memory.reducer import lifts
from copilot.models.embeddings import SemanticIndex
from copilot.models.llm.client import Llm
from copilot.records.patch import Patch, Want
from copilot.records.turn import Usage
from copilot.search.pricing import is_limited
from copilot.understanding.reading import Context, Reading
from copilot.understanding.rules import Rules


@dataclass(frozen=True)
class Understood:
    reading: Reading
    by: str = "rules"
    usage: Usage = field(default_factory=Usage)
    notes: tuple[str, ...] = ()


class Interpreter:
    def __init__(self, index: Index) -> None:
        self._index, self._rules = index, Rules(index)

    def understand(self, message: str, context: Context, llm: Llm | None, semantic: SemanticIndex | None) -> Understood:
        if len(message) > MESSAGE_CHARACTERS:
            return Understood(Reading(aside="too_long"))
        understood = Understood(reading := self._rules.read(message, context))
        if reading.unsure and llm:
            outcome = llm.understand(message, context.item, context.asked)
            understood = replace(understood, usage=outcome.usage, notes=(outcome.note,))
            if outcome.value and (patch := self._guarded(outcome.value, reading.patch, message, context)) != Patch():
                return replace(understood, reading=Reading(patch), by="llm")
        wanted = (*reading.patch.add, *reading.patch.replace)
        only_loose_words = (
            all(want.attribute == "word" for want in wanted) and not reading.patch.exclude and not reading.patch.budget
        )
        if reading.unsure and semantic and only_loose_words and message.isascii():
            label = semantic.classify(message)
            if label == "shrug" and context.asked:
                return replace(understood, reading=Reading(Patch(no_preference=context.topics)), by="classifier")
            if label == "browsing" or (label == "buying" and wanted):
                return replace(
                    understood,
                    reading=replace(reading, patch=replace(reading.patch, intent=label), aside=None),
                    by="classifier",
                )
        return understood

    def _guarded(self, proposed: Patch, by_rules: Patch, message: str, context: Context) -> Patch:
        """The LLM may narrow a search, but only the shopper's plain words lift a budget or an exclusion."""

        def grounded(wants: tuple[Want, ...]) -> tuple[Want, ...]:
            meanings = (meaning for want in wants for meaning in self._rules.grounded(want))
            return tuple(replace(meaning, said="") for meaning in meanings if self._is_vouched_for(meaning, message))

        exclusions = (*context.item.exclusions, *by_rules.exclude)

        def harmless(wants: tuple[Want, ...]) -> tuple[Want, ...]:
            return tuple(
                want for want in grounded(wants) if not any(lifts(want, exclusion) for exclusion in exclusions)
            )

        limited = is_limited(context.item.budget)
        add, replaced = harmless(proposed.add), harmless(proposed.replace)
        kinds = tuple(want for want in add if want.attribute == "kind")
        return replace(
            by_rules,
            add=tuple(want for want in add if want not in kinds),
            replace=(*replaced, *kinds),
            remove=(*by_rules.remove, *harmless(proposed.remove)),
            exclude=(*by_rules.exclude, *grounded(proposed.exclude)),
            budget=by_rules.budget or (None if limited else proposed.budget),
            no_preference=proposed.no_preference,
            intent=proposed.intent,
            # A switch of kind would drop the budget.
            correction=bool(kinds or replaced) and (limited or bool(exclusions)),
        )

    def _is_vouched_for(self, want: Want, message: str) -> bool:
        """Wants are repeated in the reply, so their words must be the shopper's, the lexicon's or the catalog's."""
        if set(words(want.value)) <= set(words(message)) or lexicon.concept_of(*want.key):
            return True
        return want.attribute in ("brand", "size") and bool(self._index.facets.matches(want).any())
