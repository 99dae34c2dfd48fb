"""Requests for goods that the shop does not carry."""

from functools import cache
from itertools import groupby

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.corpus import Field
from copilot.index.levels import Level
from copilot.records.patch import Want
from copilot.records.state import Item
from copilot.understanding.kinds import Request
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context
from copilot.understanding.tagger import WANTED, Tagged

_LONGEST_NAME = 3
_MAY_BE_WANTED = 0.25
_PLAIN_REQUEST_TERMS = 8
_REQUESTING = {"need", "want", "buy", "sell"}
_HAVING = ("with", "has", "have", "in", "for", "like")
# The model and the list of other goods know clothes shops. In any other, only the catalog can say what is missing.
_CLOTHES_SHOP_SHARE = 0.5


def missing_goods(request: Request, parse: Parse, context: Context, index: Index) -> str | None:
    """What the message asks for, if the shop has none: the head of "a red lawn mower"."""

    def is_asked_for(one: Tagged) -> bool:
        ends_a_name = any(head.term.last == one.term.first for head in request.heads)
        is_alone = not (request.kinds or context.item.wants)
        may_be_the_head = (ends_a_name or is_alone) and (one.term.text,) in _other_goods()
        is_requested = _REQUESTING.intersection(token.word for token in parse.tokens[: one.term.first][-2:])
        is_likely = ends_a_name or bool(is_requested) or one.chance(*WANTED) > _MAY_BE_WANTED
        may_be_wanted = may_be_the_head and one.role == "none" and is_likely
        return (one.role in WANTED or may_be_wanted) and one.term.attribute in ("word", "kind")

    runs = [[one.term for one in run] for is_asked, run in groupby(request.terms, is_asked_for) if is_asked]
    sure = parse.chance("goods")
    # The goods may follow their size or their packet: "a queen size mattress", "a bag of dog food".
    may_follow = sure > 0.5 or not (request.kinds or context.item.wants)
    phrase = next((run for run in runs if may_follow and (run[-1].text,) in _other_goods()), runs[0] if runs else [])
    said = [word for term in phrase for word in term.text.split()]
    if not said or [token.word for token in parse.tokens[phrase[-1].last :][:1]] == ["of"]:
        return None
    if kinds := request.kinds:
        close = [Want("kind", name) for kind in kinds for name in lexicon.substitutes(kind.value)]
        if not any(index.facets.matches(kind).any() for kind in close) and (
            is_a_clothes_shop(index) or not _is_in_a_title(kinds[0].said, index)
        ):
            return kinds[0].said
    endings = (tuple(said[-length:]) for length in range(_LONGEST_NAME, 0, -1))
    listed = next((ending for ending in endings if ending in _other_goods()), ())
    if not is_a_clothes_shop(index):
        is_unknown = not any(index.keywords.term(word) >= 0 for word in said)
        return (
            " ".join(said[-2:]) if is_unknown and not context.item.wants and index.english.is_word(said[-1]) else None
        )
    if kinds or context.item.wants:
        # In "socks with pizza" or a terse "earrings guitar", the other goods are only the design.
        serves_a_kind = said[-1].removesuffix("s") in lexicon.word_list("goods_for_goods") or any(
            map(lexicon.kinds_named, listed)
        )
        missing = bool(listed and (sure > 0.5 or (serves_a_kind and kinds))) or (sure > 0.8 and not kinds)
    else:
        missing = bool(listed and not parse.has("need")) or sure > 0.5
    if not missing or any(span.attribute == "word" for span in parse.claimed):
        return None
    name = " ".join(said[-2:] if not listed or (len(listed) == 1 and len(phrase) > 1 and phrase[-2].kind) else listed)
    is_sold = index.own_kinds.sells(name) or (
        not listed and (index.own_kinds.sells(said[-1]) or _is_in_a_title(name, index))
    )
    return None if is_sold else name


def is_a_clothes_shop(index: Index) -> bool:
    return bool(np.count_nonzero(index.arrays["has_known_kind"]) >= _CLOTHES_SHOP_SHARE * len(index))


def _is_in_a_title(text: str, index: Index) -> bool:
    return bool((index.corpus.fields[index.corpus.places(text.split())] == Field.TITLE.value).any())


@cache
def _other_goods() -> set[tuple[str, ...]]:
    return set().union(*map(lexicon.spellings, lexicon.word_list("other_goods") | lexicon.word_list("goods_for_goods")))


def names_unlisted_goods(request: Request, parse: Parse, item: Item, index: Index) -> bool:
    """After socks, "now a kilt": the word lists lack it, but it is in titles, and in none of the kind in hand."""
    held = [want for want in item.wants if want.attribute == "kind" and not want.soft]
    named = [one.term for one in request.terms if one.role in WANTED and one.term.attribute in ("word", "style")]
    if request.heads or not held or not named:
        return False
    term = named[-1]
    follows_an_article = term.first > 0 and parse.tokens[term.first - 1].word in ("a", "an")
    is_last = not any(one.term.is_content for one in request.terms if one.term.first > term.first)
    is_plain = len(parse.terms) <= _PLAIN_REQUEST_TERMS and is_last and parse.words.isdisjoint(_HAVING)
    if not (parse.chance("also", "instead") > 0.6 or (is_plain and follows_an_article and not term.meanings)):
        return False
    titled = index.facets.standing((*term.meanings, Want("word", term.text))[0]) == Level.TITLED.value
    return bool(titled.any()) and not any((index.facets.matches(kind) & titled).any() for kind in held)
