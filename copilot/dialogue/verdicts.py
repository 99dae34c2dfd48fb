"""Whether a listing settles that a product has a feature, colour or material."""

import re
from dataclasses import dataclass

from copilot import lexicon
from copilot.base.text import fold, words
from copilot.dialogue.cards import main_value
from copilot.dialogue.excerpts import cut, excerpt_for, lines_of, pattern_for, phrases_for, says
from copilot.dialogue.offers import variant_fact
from copilot.index.catalog_index import Index
from copilot.index.clauses import clauses
from copilot.index.levels import Level
from copilot.lexicon import advice
from copilot.memory.labels import want_label
from copilot.records.patch import Want
from copilot.records.product import Product

_DENIED_BEFORE = re.compile(r"(?:\b(?:not|no|non|never|without|na|dont|isnt|cannot|avoid)\W+(?:(?:be|a|an|for)\W+)?)$")
_DENIED_AFTER = re.compile(r"[\w ]{0,12}: ?(?:no|non|none|not|na|0|un(?:lined|padded))\b|[ -]free\b(?! size| ship)")
_IMITATION = re.compile(r"\b(?:faux|fake|imitation|simulated|synthetic|artificial|art|vegan|pu|poly|created|lab)\W+$")
_GENUINE = re.compile(r"\b(?:real|genuine|natural|pure|full grain|top grain|cowhide|925|sterling)\b|100 ?%")
# On these a product has one value, so another's being stated is a plain no.
_EXCLUSIVE_AXES = {"color", "sleeve", "neckline", "rise", "toe", "pack", "care"}
_PART_REACH = 16
_STEM = 3


@dataclass(frozen=True)
class Verdict:
    text: str
    # None where the listing informs and does not settle it.
    holds: bool | None = None
    # The text opens with its own yes or no.
    is_worded: bool = False


@dataclass(frozen=True)
class _Mention:
    excerpt: str
    phrase: str
    is_denied: bool
    # Of a lining, a strap or an imitation, and so not of the product.
    is_partial: bool


def verdict_on(index: Index, number: int, row: int, want: Want) -> Verdict | None:
    """None where the listing has nothing on it."""
    if by_variant := variant_fact(index, number, row, want):
        is_no = by_variant.startswith("No") or "sold out" in by_variant
        return Verdict(by_variant, True if by_variant.startswith("Yes") else False if is_no else None, is_worded=True)
    level, product, concept = index.facets.standing(want)[row], index.product(row), lexicon.concept_of(*want.key)
    mentions = _mentions(product, want)
    affirmed, denied = ([one for one in mentions if one.is_denied == side] for side in (False, True))
    is_inverted = bool(concept and want.said in concept.against)
    if denied:
        holds = None if affirmed or is_inverted or not concept else False
        holds = False if concept and not is_inverted and level == Level.CONTRADICTS else holds
        return Verdict(says(number, *(one.excerpt for one in (denied[:1] + affirmed[:1] * (holds is None)))), holds)
    if affirmed and (level >= Level.MENTIONED or want.attribute in ("feature", "word")):
        best = max(affirmed, key=lambda one: (not one.is_partial, _is_as_asked(one, want)))
        settles = bool(concept or want.attribute == "brand") and not best.is_partial and _is_as_asked(best, want)
        settles &= want.value not in advice.word_list("taste") and not is_inverted and level >= Level.MENTIONED
        return Verdict(says(number, best.excerpt), settles or None)
    if level >= Level.MENTIONED and (excerpt := excerpt_for(product, want)):
        return Verdict(says(number, excerpt), want.attribute in ("size", "brand", "audience") or None)
    if want.attribute == "brand" and product.brand:
        return Verdict(f"#{number} is by {product.brand}.", False if level == Level.CONTRADICTS else None)
    return _from_rivals(index, number, row, want) if concept else None


def nothing_definite(number: int, labels: str) -> str:
    return f"The listing for #{number} doesn't say anything definite about {labels}."


def _from_rivals(index: Index, number: int, row: int, want: Want) -> Verdict | None:
    concept, product = lexicon.concepts()[want.value], index.product(row)
    rival = main_value(index, row, want.attribute, concept.axis) if concept.axis else None
    for name in filter(None, [rival, *lexicon.ancestry(concept.name)[1:]]):
        if not (stated := [one for one in _mentions(product, Want(want.attribute, name)) if not one.is_denied]):
            continue
        best = min(stated, key=lambda one: one.is_partial)
        if index.facets.standing(want)[row] != Level.CONTRADICTS or best.is_partial or name != rival:
            unsaid = nothing_definite(number, f"“{want_label(want)}”")
            return Verdict(f"{unsaid} The closest it comes is: “{best.excerpt}”.")
        if concept.axis == "care" and want.value != "machine washable":
            # What can go in the machine can be washed by hand too.
            return Verdict(says(number, best.excerpt))
        if concept.axis in _EXCLUSIVE_AXES or (name == "faux leather" and "leather" in lexicon.ancestry(want.value)):
            return Verdict(says(number, best.excerpt), False)
        return Verdict(f"It seems not. {says(number, best.excerpt)}", is_worded=True)
    return None


def _mentions(product: Product, want: Want) -> list[_Mention]:
    if want.attribute == "size":
        return []
    pattern, parts = pattern_for(phrases_for(want, implied=False)), pattern_for(sorted(advice.word_list("parts")))
    found = []
    for line in lines_of(product):
        text, done = fold(line), 0
        for sense, piece in clauses(text):
            for match in pattern.finditer(text, done, done + len(piece)) if sense != "aside" else ():
                before, after = text[: match.start()], text[match.end() :]
                is_denied = sense == "denied" or bool(_DENIED_BEFORE.search(before) or _DENIED_AFTER.match(after))
                beside = " ".join(
                    [*words(before.rpartition(",")[2][-_PART_REACH:])[-2:], "|", *words(after.split(",")[0])[:2]]
                )
                is_imitation = want.attribute == "material" and "faux" not in want.value and _IMITATION.search(before)
                if is_imitation and want.value in ("leather", "suede"):
                    continue
                is_partial = want.attribute in ("material", "color") and bool(parts.search(beside) or is_imitation)
                found.append(_Mention(cut(line, match.start()), match[0], is_denied, is_partial))
            done += len(piece)
    return found


def _is_as_asked(mention: _Mention, want: Want) -> bool:
    """The word lists put "nickel free" with "hypoallergenic", which is near enough to search by and not to affirm."""
    concept = lexicon.concept_of(*want.key)
    if want.said.startswith(("real ", "genuine ")):
        return bool(_GENUINE.search(fold(mention.excerpt)))
    if not concept or want.attribute in ("color", "audience") or want.said not in concept.listed[1:]:
        return True
    return all(word[:_STEM] in mention.phrase for word in words(want.said)) or want.said in fold(mention.excerpt)
