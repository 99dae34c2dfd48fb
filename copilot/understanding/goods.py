"""Requests for goods that the shop does not carry, and needs that name no goods at all."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.corpus import Field
from copilot.index.levels import Level
from copilot.records.patch import Want
from copilot.understanding.spotting import Clause

_LONGEST_NAME = 3
_SHORT_REQUEST = 10
_ARTICLES = r"(?: (?:to (?:buy|get|find|order)|me|an?|any|some|the|new|good|pair of|pack of|set of))*"
_REQUEST = re.compile(
    rf"\b(?:sell|carry|stock|(?<=you )do|(?<=you also )do|have|got|buy|need|want|like|find|show|get|order"
    rf"|looking for|searching for|shopping for|interested in|what about|how about){_ARTICLES} "
)
_ASKS_FOR_STOCK = re.compile(r"\b(?:you|u) (?:guys |also )?(?:sell|carry|stock|do)\b")
_PURPOSE = re.compile(r" (?:for|that|which|to)\b")
_PHRASE_END = re.compile(
    r"[,.;:!?]| (?:for|with|to|that|which|in|under|on|from|because|so|and|or|but|please|like|at|of)\b"
)


def missing_goods(text: str, index: Index, *, opening: bool) -> str | None:
    """What a message that names no known kind asks for, if the shop has none: the head of "a red lawn mower"."""
    request, phrase, _ = _requested(text)
    # Well into a search, "I'd get coffee on it" is only talk.
    if not phrase or not (opening or len(text.split()) <= (_SHORT_REQUEST if request else 2)):
        return None
    if name := _unsold_head(phrase, index):
        return " ".join(name)
    head = phrase[-1]
    if not request or head in lexicon.word_list("filler") or (head,) in lexicon.shopper_phrases():
        return None
    asked_outright = bool(_ASKS_FOR_STOCK.search(text))
    if (opening or asked_outright) and index.english.is_word(head) and index.keywords.term(head) < 0:
        names_a_thing = asked_outright or re.search(r" (?:an?|any) $", request[0]) or head.endswith("s")
        return (
            " ".join(word for word in phrase[-2:] if word not in lexicon.word_list("filler")) if names_a_thing else None
        )
    return None


def goods_despite_kind(text: str, index: Index) -> str | None:
    """A "coat rack" is no coat, and nor is "a hanger for my coat"."""
    request, phrase, rest = _requested(text)
    name = _unsold_head(phrase, index)
    if not name or (request and request[0].startswith(("have", "got")) and "you" not in text[: request.start()]):
        return None
    if lexicon.kinds_named(name[-1]) or lexicon.kinds_named(name[0]):
        return " ".join(name)
    start = len(phrase) - len(name)
    kinds = [place for place, word in enumerate(phrase[:start]) if lexicon.kinds_named(word)]
    if not kinds:
        return " ".join(name) if request and _PURPOSE.match(rest) and not _REQUEST.search(rest) else None
    # In "socks with pizza" or a terse "earrings guitar", the other goods are only the design.
    is_compound = kinds[-1] == start - 1 and (not phrase[start - 1].endswith("s") or phrase[start - 1] == "clothes")
    if not is_compound or name[-1].removesuffix("s") not in lexicon.word_list("goods_for_goods"):
        return None
    return None if _is_sold_as_add_on(phrase[start - 1 :], index) else " ".join(phrase[start - 1 :])


def needed_kinds(clauses: list[Clause], *, kind_named: bool) -> list[Want]:
    said = {
        form
        for clause in clauses
        for item in clause
        for word in item.text.split()
        for form in (word, word.removesuffix("s"))
    }
    for need in lexicon.data("needs")["need"]:
        if kind_named and not need.get("despite_kind"):
            continue
        if all(not said.isdisjoint(lexicon.entries(need[part])) for part in ("about", "trouble")):
            return [Want("kind", kind, said=kind) for kind in lexicon.entries(need["kinds"])]
    return []


def _requested(text: str) -> tuple[re.Match[str] | None, list[str], str]:
    """The words that ask, the noun phrase after them (or else the first one), and the text that follows it."""
    request = _REQUEST.search(text)
    text = text[request.end() :] if request else text
    phrase = _PHRASE_END.split(text)[0]
    return request, re.findall(r"[a-z]+", phrase), text[len(phrase) :]


def _unsold_head(phrase: list[str], index: Index) -> tuple[str, ...]:
    names = (tuple(phrase[-length:]) for length in range(_LONGEST_NAME, 0, -1))
    return next((name for name in names if name in _other_goods() and not _is_sold(name, index)), ())


def _is_sold(name: tuple[str, ...], index: Index) -> bool:
    """A laptop backpack does not make a laptop shop: the name must be a shelf, or end a title of no known kind."""
    corpus, places = index.corpus, _places(name, index)
    fields, ends_line = corpus.fields[places], corpus.tokens[places + len(name)] == 0
    kindless = index.facets.main_values("kind")[corpus.rows(places)] < 0
    titled = fields == Field.TITLE.value
    return bool(
        (ends_line & (fields == Field.SHELF.value) & kindless).any() or (titled & kindless).sum() > 0.5 * titled.sum()
    )


def _is_sold_as_add_on(name: list[str], index: Index) -> bool:
    """Some title is about a "backpack organizer", rather than about a backpack that comes with one."""
    if name[-1].removesuffix("s") not in lexicon.word_list("add_on_after"):
        return False
    kind = Want("kind", lexicon.kinds_named(name[0])[0])
    corpus, places = index.corpus, _places(name, index)
    rows = corpus.rows(places[corpus.fields[places] == Field.TITLE.value])
    return bool((index.facets.standing(kind)[rows] == Level.MENTIONED.value).any())


def _places(name: Sequence[str], index: Index) -> np.ndarray:
    """In the singular or the plural."""
    endings = index.keywords.forms(name[-1]) or name[-1:]
    return np.concatenate([index.corpus.places([*name[:-1], ending]) for ending in endings])


@cache
def _other_goods() -> set[tuple[str, ...]]:
    return set().union(*map(lexicon.spellings, lexicon.word_list("other_goods") | lexicon.word_list("goods_for_goods")))
