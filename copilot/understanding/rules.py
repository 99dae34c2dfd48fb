"""Reads a message with rules and word lists. Each step takes what it understands and hides it from the next."""

import re
from collections.abc import Iterator
from dataclasses import replace

from copilot import lexicon
from copilot.dialogue.patch import Patch, Want
from copilot.index.catalog_index import Index
from copilot.text import fold, words
from copilot.understanding import commands, cues, phrases
from copilot.understanding.goods import missing_goods, needed_kinds
from copilot.understanding.kinds import settle_kinds
from copilot.understanding.plain_english import plain_english
from copilot.understanding.prices import take_budget
from copilot.understanding.quotes import take_quotes
from copilot.understanding.reading import Context, Reading
from copilot.understanding.references import read_reference
from copilot.understanding.scopes import assign_moods
from copilot.understanding.spotting import Clause, Item, Spotter
from copilot.understanding.wearer import take_person, take_sizes

# Keyness (see index/english.py) that a word needs to be searched for when it stands loose in a sentence,
# and to be taken as a requirement or an exclusion.
_WORTH_SEARCHING, _WORTH_REQUIRING = 0.5, 1.5
_BRIEF_ITEMS = 3
_ADDITIVE = {"also", "too", "or", "well", "plus", "either", "both", "add"}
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
        if commands.is_reply("yes", whole) and (context.proposal or context.asked):
            return Reading(context.proposal) if context.proposal else Reading(aside="which")
        sizes, text = take_sizes(
            text, expected=context.asked == "size" and not re.search(r"[$]|under|dollar|buck", text)
        )
        people, text = take_person(text, expected=context.asked in ("audience", "kind"))
        budget, text = take_budget(text, expected=context.asked == "budget")
        patch, text = commands.take_commands(text, context, self._index)
        if patch.command == "start_over":
            context = Context()
        if pointed:
            patch = replace(patch, like=pointed.patch.like, dismiss=pointed.patch.dismiss, budget=pointed.patch.budget)
        proper_nouns = {fold(word) for word in re.findall(r"(?<=[a-z,] )[A-Z][\w']*", message)}
        clauses, corrections = self._spotter.clauses(text, proper_nouns, brand_expected=context.asked == "brand")
        assign_moods(clauses)
        kind_named = any(item.kind and item.mood == cues.WANT for clause in clauses for item in clause)
        needed = needed_kinds(clauses, kind_named=kind_named) if not context.state.values("kind") else []
        kinds = settle_kinds(clauses, context)
        if absent := self._absent_goods(text, kinds, bool(needed or quotes or kind_named), context):
            return Reading(aside="not_carried", subject=absent)
        shrug = commands.is_reply("shrug", whole)
        patch = self._with_wants(patch, [*(needed or kinds), *people, *sizes, *quotes], clauses, shrug)
        correction = bool(kinds) and (context.asked == "kind" or commands.is_reply("correction", whole))
        patch = replace(
            patch, budget=budget or patch.budget, intent=phrases.first_found("intents", whole), correction=correction
        )
        return replace(self._classified(patch, whole, context, shrug), corrections=tuple(corrections.items()))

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
            close = [
                Want("kind", name) for kind in kinds for name in (kind.value, *lexicon.concepts()[kind.value].near)
            ]
            return None if any(self._index.facets.matches(kind).any() for kind in close) else kinds[0].said
        return None if understood else missing_goods(text, self._index, opening=not context.state.wants)

    def _with_wants(self, patch: Patch, stated: list[Want], clauses: list[Clause], shrug: bool) -> Patch:
        items = [item for clause in clauses for item in clause]
        brief = sum(item.role in ("concept", "word") for item in items) <= _BRIEF_ITEMS
        by_mood: dict[str, list[Want]] = {}
        for clause in clauses:
            for mood, want in self._meanings(clause, brief):
                by_mood.setdefault(mood, []).append(want)
        wanted = by_mood.get(cues.WANT, []) + [replace(want, soft=True) for want in by_mood.get(cues.MAYBE, [])]
        if any(want.attribute == "audience" for want in stated):
            wanted = [want for want in wanted if want.attribute != "audience"]
        if shrug:
            # The rest of "anything, my wife decides these things" is chat, unless it names something definite.
            wanted = [want for want in wanted if want.attribute not in ("word", "use", "audience")]
        excluded = by_mood.get(cues.NOT, [])
        played_down = by_mood.get(cues.LESS, []) + [
            want for want in by_mood.get(cues.WONT, []) if want.attribute in ("style", "feature", "color", "material")
        ]
        excluded += [replace(want, soft=True) for want in played_down if want.attribute != "kind"]
        said = {item.text for item in items}
        changing = bool({cues.CHANGE, cues.DROP} & said) or patch.retract
        replacing = changing or (brief and not said & _ADDITIVE) or (brief and "or" in said and len(wanted) > 1)
        wanted = list({want.key: want for want in [*stated, *wanted]}.values())
        replaced = [
            want for want in wanted if want.attribute in ("kind", "size", "audience") or (replacing and not want.soft)
        ]
        return replace(
            patch,
            add=tuple(want for want in wanted if want not in replaced),
            replace=(*patch.replace, *replaced),
            remove=(*patch.remove, *by_mood.get(cues.DROP, [])),
            exclude=tuple(excluded),
        )

    def _meanings(self, clause: Clause, brief: bool) -> Iterator[tuple[str, Want]]:
        english = self._index.english
        for place, item in enumerate(clause):
            for want in item.wants:
                yield item.mood, want
            if item.role != "word" or (item.text.isdigit() and len(item.text) < 3):
                continue
            keyness = min(map(english.keyness, item.text.split()))
            stranger = self._index.corpus.count(item.text) == 0 and not english.is_word(item.text)
            if item.mood in (cues.NOT, cues.LESS, cues.DROP):
                directly = place and (
                    clause[place - 1].role == "marker" or clause[place - 1].text in ("or", "any", "a", "the", "with")
                )
                if keyness >= _WORTH_REQUIRING or (directly and (stranger or (brief and keyness > 0))):
                    yield item.mood, Want("word", item.text, soft=not directly)
                continue
            close = brief or _describes_a_kind(clause, place)
            if close and (keyness >= _WORTH_REQUIRING or (stranger and item.text.isascii())):
                yield item.mood, Want("word", item.text)
            elif keyness >= _WORTH_SEARCHING or (close and self._index.keywords.term(item.text) >= 0):
                yield item.mood, Want("word", item.text, soft=True)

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
            declined = (context.asked or "other",)
            return Reading(Patch(no_preference=declined), unsure=not shrug and len(said) > 2)
        wishes = any(
            word in ("something", "anything", "gift", "present", "outfit", "recommend", "suggest", "shop", "shopping")
            for word in said
        )
        return Reading(Patch(intent="browsing"), unsure=True) if wishes else Reading(aside="unreadable", unsure=True)


def _describes_a_kind(clause: Clause, place: int) -> bool:
    following: list[Item] = []
    for item in clause[place + 1 : place + 4]:
        if item.role not in ("concept", "word"):
            break
        following.append(item)
    return any(item.role == "concept" and not item.wants for item in following)
