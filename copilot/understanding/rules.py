"""Reads a message with rules and word lists. Each step takes what it understands and hides it from the next."""

import re
from dataclasses import replace

from copilot import lexicon
from copilot.dialogue.patch import Patch, Want
from copilot.index.catalog_index import Index
from copilot.text import fold, words
from copilot.understanding import commands, cues, phrases
from copilot.understanding.goods import goods_despite_kind, missing_goods, needed_kinds
from copilot.understanding.kinds import settle_kinds, take_second_item
from copilot.understanding.plain_english import plain_english
from copilot.understanding.prices import take_budget
from copilot.understanding.quotes import take_quotes
from copilot.understanding.reading import Context, Reading
from copilot.understanding.references import read_reference
from copilot.understanding.scopes import assign_moods
from copilot.understanding.spotting import Spotter
from copilot.understanding.story import mark_story
from copilot.understanding.wanting import with_wants
from copilot.understanding.wearer import take_garment_sizes, take_person, take_sizes

_MENDED_LIMIT = re.compile(r"\b(?:make (?:it|that)|how about|lets (?:say|do|try)) \$?(\d\d+)(?: bucks| dollars)?\W*$")
_ID = re.compile(r"[\w-]*\d[\w-]*|^[\w-]*-[\w-]+$")


class Rules:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._spotter = Spotter(index)

    def read(self, message: str, context: Context) -> Reading:
        if pasted := self._pasted_id(message):
            return Reading(Patch(pin=pasted))
        quotes, text = take_quotes(message, self._index)
        pointed, text = (None, text) if quotes else read_reference(text, context, self._index, self._spotter)
        if pointed and not text.strip():
            return pointed
        whole = text = plain_english(text)
        if not pointed and commands.is_reply("yes", whole) and (context.proposal or context.asked):
            return Reading(context.proposal) if context.proposal else Reading(aside="which")
        sizes, text = take_sizes(
            text, expected=context.expects("size", whole) and not re.search(r"[$]|under|dollar|buck", text)
        )
        people, text = take_person(text, expected=context.asked == "kind" or context.expects("audience", whole))
        if context.state.budget.high:
            text = _MENDED_LIMIT.sub(r"under $\1", text)
        budget, text = take_budget(text, self._index.corpus, expected=context.expects("budget", whole))
        patch, text = commands.take_commands(text, context, self._index)
        if patch.command == "start_over":
            context = Context()
        if pointed:
            patch = replace(patch, like=pointed.patch.like, dismiss=pointed.patch.dismiss, budget=pointed.patch.budget)
        proper_nouns = {fold(word) for word in re.findall(r"(?<=[a-z,] )[A-Z][\w']*", message)}
        clauses, corrections = self._spotter.clauses(text, proper_nouns, brand_expected=context.expects("brand", whole))
        assign_moods(clauses)
        mark_story(clauses)
        later = "" if quotes else take_second_item(clauses)
        kind_named = any(item.kind and item.mood == cues.WANT for clause in clauses for item in clause)
        needed = needed_kinds(clauses, kind_named=kind_named) if not context.state.values("kind", firm=True) else []
        kinds = settle_kinds(clauses, context)
        if absent := not quotes and self._absent_goods(text, kinds, bool(needed or kind_named), context):
            return Reading(aside="not_carried", subject=absent)
        sizes += take_garment_sizes(clauses)
        shrug = commands.is_reply("shrug", whole)
        patch = with_wants(
            patch, [*(needed or kinds), *people, *sizes, *quotes], clauses, context.state, self._index, shrug=shrug
        )
        correction = bool(kinds) and (context.asked == "kind" or commands.is_reply("correction", whole))
        patch = replace(
            patch, budget=budget or patch.budget, intent=phrases.first_found("intents", whole), correction=correction
        )
        return replace(
            self._classified(patch, whole, context, shrug), corrections=tuple(corrections.items()), later=later
        )

    def grounded(self, want: Want) -> list[Want]:
        """Maps free text, such as an LLM's "dark blue", onto the lexicon and the catalog's brands."""
        if want.attribute == "size":
            return take_sizes(fold(want.value), expected=True)[0]
        text = " ".join(words(want.value))
        items = [
            item
            for clause in self._spotter.clauses(text, set(), brand_expected=want.attribute == "brand")[0]
            for item in clause
        ]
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
        return missing_goods(text, self._index, opening=not context.state.wants)

    def _classified(self, patch: Patch, text: str, context: Context, shrug: bool) -> Reading:
        """Decides what a message is when it asks for little or nothing."""
        wanted = (*patch.add, *patch.replace)
        definite = replace(patch, add=(), replace=(), intent=None, correction=False) != Patch()
        if definite or any(want.attribute != "word" for want in wanted):
            loose_words = sum(want.attribute == "word" for want in wanted)
            return Reading(patch, unsure=loose_words > len(wanted) - loose_words + 1)
        talk = phrases.first_found("small_talk", text)
        found = [want for want in wanted if self._index.keywords.term(words(want.value)[0]) >= 0]
        if (
            talk
            and patch.intent != "browsing"
            and not shrug
            and (talk != "greeting" or not any(not want.soft for want in found))
        ):
            return Reading(aside=talk)
        said = words(text)
        strangers = [word for word in said if not (word.isascii() and self._spotter.speller.is_known(word))]
        if not said or (not found and len(strangers) * 2 >= len(said) and not shrug):
            return Reading(aside="unreadable", unsure=bool(said))
        if found or patch.intent == "browsing":
            return Reading(patch, unsure=patch.intent != "browsing")
        if context.state.wants or context.shown or shrug:
            declined = context.topics or ("other",)
            return Reading(Patch(no_preference=declined), unsure=not shrug and len(said) > 2)
        wishes = any(
            word
            in (
                "something",
                "anything",
                "gift",
                "present",
                "outfit",
                "wear",
                "recommend",
                "suggest",
                "shop",
                "shopping",
            )
            for word in said
        )
        return Reading(Patch(intent="browsing"), unsure=True) if wishes else Reading(aside="unreadable", unsure=True)
