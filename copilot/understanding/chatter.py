"""Decides what a message is when it asks for little or nothing: small talk, a shrug, a question, or noise."""

from dataclasses import replace

from copilot.base.text import words
from copilot.index.catalog_index import Index
from copilot.records.patch import Patch
from copilot.understanding import commands, phrases
from copilot.understanding.reading import Context, Reading
from copilot.understanding.spelling import Speller

_WISHES = {"something", "anything", "gift", "present", "outfit", "wear", "recommend", "suggest", "shop", "shopping"}


def about_the_search(text: str, context: Context) -> Reading | None:
    """ "What colours are there?" and "what have I asked for?" change nothing; "another colour" rules this one out."""
    if not context.item.wants:
        return None
    other = phrases.first_found("alternatives", text)
    if held := tuple(want for want in context.item.wants if want.attribute == other):
        return Reading(Patch(exclude=held))
    if topic := other or phrases.first_found("range_questions", text):
        return Reading(aside="range", subject=topic)
    return Reading(aside="recap") if commands.is_reply("recap", text) else None


def classified(patch: Patch, text: str, context: Context, index: Index, speller: Speller) -> Reading:
    wanted = (*patch.add, *patch.replace)
    definite = replace(patch, add=(), replace=(), intent=None, correction=False) != Patch()
    if definite or any(want.attribute != "word" for want in wanted):
        loose_words = sum(want.attribute == "word" for want in wanted)
        return Reading(patch, unsure=loose_words > len(wanted) - loose_words + 1)
    talk, shrug = phrases.first_found("small_talk", text), commands.is_reply("shrug", text)
    # A real word that is insisted on counts even where no listing has it, so that the reply can say so.
    insisted = [want for want in wanted if not want.soft and index.english.is_word(want.value)]
    found = [want for want in wanted if want in insisted or index.keywords.term(words(want.value)[0]) >= 0]
    only_talk = talk != "greeting" or all(want.soft for want in found)
    if talk and only_talk and patch.intent != "browsing" and (talk == "goodbye" or not shrug):
        return Reading(aside=talk)
    said = words(text)
    strangers = [word for word in said if not (word.isascii() and (word.isdigit() or speller.is_known(word)))]
    if not said or (not found and len(strangers) * 2 >= len(said) and not shrug):
        return Reading(aside="unreadable", unsure=bool(said))
    if context.shown and not shrug and commands.is_reply("question", text):
        return Reading(aside="unanswerable", unsure=True)
    if found or patch.intent == "browsing":
        return Reading(patch, unsure=patch.intent != "browsing")
    if context.item.wants or context.shown or shrug:
        return Reading(Patch(no_preference=context.topics or ("other",)), unsure=not shrug and len(said) > 2)
    if _WISHES.isdisjoint(said):
        return Reading(aside="no_product", unsure=True)
    return Reading(Patch(intent="browsing"), unsure=True)
