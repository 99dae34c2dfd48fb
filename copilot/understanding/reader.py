"""What a message does, from its acts and the roles of its terms."""

from dataclasses import replace
from typing import cast

from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.models.encoder import Encoder
from copilot.records.patch import Patch, Want
from copilot.understanding.about_products import REQUESTS, read_about_products
from copilot.understanding.looks import with_look
from copilot.understanding.network import ACTS
from copilot.understanding.parse import Parse
from copilot.understanding.parser import Parser, as_a_search
from copilot.understanding.reading import Aside, Context, Reading
from copilot.understanding.references import ABOUT_PRODUCTS
from copilot.understanding.requesting import is_marked, read_request
from copilot.understanding.tagger import AVOIDED, WANTED, Tagged
from copilot.understanding.wanting import SURE
from copilot.understanding.whole_outfit import read_of_the_whole

_TALK = ("greeting", "thanks", "goodbye", "help", "service", "recap", "chat", "knowledge")
_RANGES = ("budget", "color", "brand", "material", "size")
_BRIEF_TERMS = 9
_WORTH_TRACING = 0.1
_MAY_BE_A_STORY = 0.3
_OWNERS = ("my", "his", "her", "our", "their")


class Reader:
    def __init__(self, index: Index) -> None:
        self._index, self._parser = index, Parser(index)

    def read(self, message: str, context: Context, encoder: Encoder | None = None) -> Reading:
        if pasted := self._parser.names.pasted_id(message):
            return Reading(Patch(pin=pasted.value), spans=(pasted,))
        parse, corrections = self._parser.parse(message, context, encoder)
        if not parse:
            return Reading(aside="unreadable", unsure=any(map(str.isalpha, message)))
        if (not context.item.wants or parse.act == "restart") and len(parse.having("kind", *WANTED)) < 2:
            parse = _with_doubtful_goods_as_told_of(parse)
        reading = self._act_on(parse, context)
        reading = replace(
            reading,
            corrections=tuple(corrections.items()),
            spans=reading.spans or tuple(parse.span_of(one) for one in parse.terms if is_marked(one)),
            acts={name: round(chance, 2) for name, chance in parse.acts.items() if chance >= _WORTH_TRACING},
            unsure=reading.unsure or _is_unsure(parse),
        )
        return with_look(reading, parse, context, self._index, encoder)

    def grounded(self, want: Want) -> list[Want]:
        """Maps free text, such as an LLM's "dark blue", onto the lexicon and the catalog's brands."""
        return [replace(meaning, soft=want.soft) for meaning in self._parser.meanings(want)]

    def _act_on(self, parse: Parse, context: Context) -> Reading:
        if any(span.role == "must" and span.attribute == "word" for span in parse.claimed):
            parse = as_a_search(parse)  # A SKU is asked for, whatever the words around it.
        elif parse.act in _TALK and parse.acts[parse.act] < 0.5 and self._wants_a_titled_word(parse):
            parse = as_a_search(parse)
        if parse.act == "restart":
            context = Context()
        if about_products := read_of_the_whole(parse, context) or read_about_products(parse, context, self._index):
            return about_products
        if parse.act in ABOUT_PRODUCTS or (parse.act == "range" and not context.item.wants):
            parse = _as_wishes(parse)
        topic = next((one.term.value for one in parse.having("topic") if one.term.value in _RANGES), None)
        wants_another = any(one.term.value == topic for one in parse.having("topic", *AVOIDED)) and topic not in {
            want.attribute for want in context.item.wants
        }
        if (
            topic
            and context.item.wants
            and (parse.act == "range" or (wants_another and not parse.terms[_BRIEF_TERMS:]))
        ):
            return Reading(aside="range", subject=topic)
        if parse.act == "yes" and not _says_something(parse):
            return (
                Reading(context.proposal) if context.proposal else Reading(aside="which" if context.asked else "thanks")
            )
        if parse.act in _TALK and not _says_something(parse) and not self._is_gibberish(parse):
            return _small_talk(parse, context)
        reading = read_request(parse, context, self._index, self._parser.currency)
        if reading.aside and self._is_gibberish(parse):
            return Reading(aside="unreadable", unsure=True)
        return reading if reading.aside else self._unless_empty(reading, parse, context)

    def _unless_empty(self, reading: Reading, parse: Parse, context: Context) -> Reading:
        """A message that asks for nothing is noise, a shrug or a wish to browse."""
        patch, index = reading.patch, self._index
        wanted = (*patch.add, *patch.replace)
        definite = replace(patch, add=(), replace=(), intent=None, correction=False) != Patch()
        if (definite and parse.act != "shrug") or any(want.attribute != "word" for want in wanted):
            return reading
        if any(index.keywords.term(want.value.split()[0]) >= 0 or index.english.is_word(want.value) for want in wanted):
            return reading
        if any(len(index.rows_with_sku(want.value)) for want in wanted):
            return reading
        if self._is_gibberish(parse):
            return Reading(aside="unreadable", unsure=True)
        if definite or patch.intent == "browsing":
            return reading
        if "?" in parse.words and parse.acts[parse.act] < SURE and context.item.wants:
            return Reading(aside="unanswerable", unsure=True)
        if context.item.wants or context.shown:
            return Reading(Patch(no_preference=context.topics or ("other",)), unsure=True)
        return (
            Reading(Patch(intent="browsing"), unsure=True)
            if parse.act in REQUESTS
            else Reading(aside="no_product", unsure=True)
        )

    def _wants_a_titled_word(self, parse: Parse) -> bool:
        """The word lists have no "mugs", but a shop that sells them has them in its titles."""
        sure = (Want("word", one.term.text) for one in parse.having("word", *WANTED) if one.confidence > SURE)
        return any(self._index.facets.standing(want).max() == Level.TITLED for want in sure)

    def _is_gibberish(self, parse: Parse) -> bool:
        said = [token.word for token in parse.tokens if token.is_word]
        strangers = sum(
            not (word.isascii() and (word.isdigit() or self._parser.speller.is_known(word))) for word in said
        )
        return (
            parse.acts["shrug"] < SURE
            and strangers * 2 >= len(said)
            and (parse.acts[parse.act] < 0.9 or not all(map(str.isascii, said)) or parse.act in REQUESTS)
        )


def _says_something(parse: Parse) -> bool:
    """It plainly wants or rules out a listed term, whatever else it does."""
    return parse.has("need") or any(
        one.term.meanings and one.role in (*WANTED, *AVOIDED) and one.confidence > SURE for one in parse.terms
    )


def _as_wishes(parse: Parse) -> Parse:
    """With no such products on show, a question about them asks for some."""
    terms = [
        replace(one, role="want") if one.role in ("card", "ask") and one.term.attribute != "price" else one
        for one in parse.terms
    ]
    asking = parse.chance(*ABOUT_PRODUCTS, "range")
    acts = parse.acts | dict.fromkeys((*ABOUT_PRODUCTS, "range"), 0.0) | {"also": parse.acts["also"] + asking}
    return replace(parse, terms=terms, acts=acts)


def _with_doubtful_goods_as_told_of(parse: Parse) -> Parse:
    """Goods that may as well be part of a story only rank, and the shopper is asked what they want."""

    def is_told_of(one: Tagged) -> bool:
        is_owned = one.term.first > 0 and parse.tokens[one.term.first - 1].word in _OWNERS
        return one.chance("mention") > _MAY_BE_A_STORY or (is_owned and one.chance(*WANTED) < 1 - _MAY_BE_A_STORY)

    terms = [
        replace(one, role="mention")
        if one.term.attribute in ("kind", "word") and one.role in WANTED and is_told_of(one)
        else one
        for one in parse.terms
    ]
    return replace(parse, terms=terms)


def _small_talk(parse: Parse, context: Context) -> Reading:
    if parse.act in ("chat", "knowledge"):
        is_a_question = parse.act == "knowledge" or "?" in parse.words
        return Reading(aside="unanswerable" if is_a_question else "chat" if context.item.wants else "no_product")
    return Reading(aside="help" if parse.act == "recap" and not context.item.wants else cast(Aside, parse.act))


def _is_unsure(parse: Parse) -> bool:
    act = parse.chance(*REQUESTS) if parse.act in REQUESTS else max(parse.acts[name] for name in ACTS)
    return act < SURE or any(one.term.is_content and one.confidence < SURE for one in parse.terms)
