"""Reads a message with rules and word lists. Each step takes what it understands and hides it from the next."""

import re
from dataclasses import replace

from copilot import lexicon
from copilot.base.text import fold, words
from copilot.index.catalog_index import Index
from copilot.records.patch import Patch, Want
from copilot.understanding import commands, cues, phrases
from copilot.understanding.chatter import about_the_search, classified
from copilot.understanding.complaints import as_a_request
from copilot.understanding.goods import goods_despite_kind, missing_goods, needed_kinds
from copilot.understanding.kinds import settle_kinds, widened
from copilot.understanding.lengths import with_lengths_spelled_out
from copilot.understanding.mentions import take_second_item
from copilot.understanding.plain_english import is_foreign, plain_english
from copilot.understanding.prices import is_other_money, take_budget
from copilot.understanding.quotes import take_quotes
from copilot.understanding.reading import Context, Reading
from copilot.understanding.references import read_reference
from copilot.understanding.scopes import assign_moods
from copilot.understanding.sizing import expects_size, take_garment_sizes, take_sizes
from copilot.understanding.spelling import Speller
from copilot.understanding.spotting import Spotter, apply_senses
from copilot.understanding.story import mark_story
from copilot.understanding.wanting import with_wants
from copilot.understanding.wearer import take_person

_MENDED_LIMIT = re.compile(r"\b(?:make (?:it|that)|how about|lets (?:say|do|try)) \$?(\d\d+)(?: bucks| dollars)?\W*$")
_ID = re.compile(r"[\w-]*\d[\w-]*|^[\w-]*-[\w-]+$")


class Rules:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._spotter, self._speller = Spotter(index), Speller(index)

    def read(self, message: str, context: Context) -> Reading:
        if pasted := self._pasted_id(message):
            return Reading(Patch(pin=pasted))
        quotes, unquoted = take_quotes(message, self._index)
        names = {fold(word) for word in re.findall(r"(?<=[a-z,] )[A-Z][\w']*", message)}
        text = plain_english(unquoted)
        corrections: dict[str, str] = {}
        if is_foreign(unquoted):
            text = self._speller.without_strangers(text)
        else:
            text, corrections = self._speller.mended(text, names)
        text = text if quotes else as_a_request(text, context)
        pointed, text = (None, text) if quotes else read_reference(text, context, self._index, self._spotter)
        if pointed:
            reading = self._request(text, [], names, context, pointed.patch) if text.strip() else pointed
        elif commands.is_reply("yes", text) and (context.proposal or context.asked):
            reading = Reading(context.proposal) if context.proposal else Reading(aside="which")
        else:
            reading = about_the_search(text, context) or self._request(text, quotes, names, context, Patch())
        return replace(reading, corrections=tuple(corrections.items()))

    def _request(self, whole: str, quotes: list[Want], names: set[str], context: Context, pointed: Patch) -> Reading:
        sizes, text = take_sizes(whole, expected=expects_size(whole, context), kinds=context.item.values("kind"))
        text = with_lengths_spelled_out(text, context.item.values("kind"))
        mending = commands.is_reply("correction", whole)
        asked_who = context.asked == "kind" or context.expects("audience", whole)
        people, text = take_person(text, expected=asked_who or mending)
        asked_price = context.expects("budget", whole) or (bool(context.shown) and text.strip(" .?").isdigit())
        if context.item.budget.high:
            text = _MENDED_LIMIT.sub(r"under $\1", text)
        budget, text = take_budget(text, self._index.corpus, expected=asked_price)
        patch, text = commands.take_commands(text, context, self._index)
        if patch.command == "start_over":
            context = Context()
        clauses = self._spotter.clauses(text, names, brand_expected=context.expects("brand", whole))
        assign_moods(clauses)
        mark_story(clauses)
        later = "" if quotes else take_second_item(clauses)
        kind_named = any(item.kind and item.mood == cues.WANT for clause in clauses for item in clause)
        needed = [] if context.item.values("kind", firm=True) else needed_kinds(clauses, kind_named=kind_named)
        kinds = settle_kinds(clauses, context)
        if absent := not quotes and self._absent_goods(text, kinds, bool(needed or kind_named), context):
            return Reading(aside="not_carried", subject=absent)
        apply_senses(clauses, [kind.value for kind in kinds] or context.item.values("kind"))
        stated = [*(needed or kinds), *people, *sizes, *take_garment_sizes(clauses), *quotes]
        shrug = commands.is_reply("shrug", whole)
        patch = with_wants(patch, stated, clauses, context.item, self._index, shrug=shrug)
        patch = replace(
            patch,
            remove=(*patch.remove, *(widened(kinds, context.item) if mending else ())),
            budget=budget or pointed.budget or patch.budget,
            like=pointed.like,
            dismiss=pointed.dismiss or patch.dismiss,
            intent=phrases.first_found("intents", whole),
            correction=bool(kinds) and (context.asked == "kind" or mending),
        )
        remarks = [f"One thing at a time: ask me for the {later} next."] * bool(later)
        remarks += ["Prices here are in dollars, and I haven't converted yours."] * bool(
            budget and is_other_money(whole)
        )
        return replace(classified(patch, whole, context, self._index, self._speller), remarks=tuple(remarks))

    def grounded(self, want: Want) -> list[Want]:
        """Maps free text, such as an LLM's "dark blue", onto the lexicon and the catalog's brands."""
        if want.attribute == "size":
            return take_sizes(fold(want.value), expected=True)[0]
        text = self._speller.mended(" ".join(words(want.value)), set())[0]
        clauses = self._spotter.clauses(text, set(), brand_expected=want.attribute == "brand")
        items = [item for clause in clauses for item in clause]
        found = [meaning for item in items for meaning in item.wants]
        found += [Want("word", item.text) for item in items if item.role == "word"]
        return [replace(meaning, soft=want.soft) for meaning in found]

    def _pasted_id(self, message: str) -> str | None:
        for text in _ID.findall(message.strip()):
            # A short number inside a sentence is a size or a price, even where some product has it as its id.
            if len(text) >= 6 or (text == message.strip() and len(text) > 3):
                for spelling in (text, text.upper()):
                    if self._index.row_of(spelling) is not None:
                        return spelling
        return None

    def _absent_goods(self, text: str, kinds: list[Want], understood: bool, context: Context) -> str | None:
        if kinds:
            close = [Want("kind", name) for kind in kinds for name in lexicon.substitutes(kind.value)]
            if not kinds[0].soft and not any(self._index.facets.matches(kind).any() for kind in close):
                return kinds[0].said
        if understood:
            return goods_despite_kind(text, self._index)
        return missing_goods(text, self._index, opening=not context.item.wants)
