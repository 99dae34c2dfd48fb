"""The pieces that a situation or an owned thing calls for, among those that the shop has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.lexicon.styling import Piece, Situation, guess, listed, pairing, piece_of, places_of, situations
from copilot.memory.reducer import reduce
from copilot.records.patch import Budget, Look, Patch, Want
from copilot.records.state import Item
from copilot.search.filters import apply_filters
from copilot.styling.pairing import Anchor, anchor_of, companions, is_leather, partners, reason_beside, suited_to

ESSENTIALS = ("top", "bottom", "feet")
MOST_PIECES = 5
_WORN = {*ESSENTIALS, "layer", "coat"}
_SIDES = {"women": "women", "girls": "women", "men": "men", "boys": "men"}
_HEAD_TO_TOE = ("top", "layer", "coat", "bottom", "feet")
_A_CHOICE = 2


@dataclass(frozen=True)
class Brief:
    """What is asked of every piece."""

    look: Look
    # All that the shopper said of the whole.
    stated: Item
    situation: Situation | None
    anchor: Anchor | None
    wearer: str | None

    @property
    def formality(self) -> int:
        return self.situation.formality if self.situation else self.anchor.formality if self.anchor else 0


def brief_for(index: Index, look: Look, stated: Item) -> Brief:
    situation = situations().get(look.situation)
    anchor = anchor_of(index, look) if look.product or look.owned else None
    implied = (situation and situation.wearer) or (anchor and anchor.wearer) or None
    named = stated.values("audience")
    wearer = next((name for name in named if lexicon.are_near(name, implied or "")), named[0] if named else implied)
    if implied in lexicon.family("kids") and wearer in lexicon.family("kids"):
        # "My son" may be of any age, but not if he is starting school.
        stated = reduce(stated, Patch(remove=tuple(Want("audience", name) for name in ("men", "women"))))
    if look.outfit and not wearer:
        # One coherent look, for those whom the shop serves best, until the shopper says.
        wearer = max(("women", "men"), key=lambda name: int(np.count_nonzero(index.facets.matches(guess(name)))))
    return Brief(look, stated, situation, anchor, wearer)


def pieces_for(index: Index, brief: Brief, named: Sequence[Patch]) -> list[Patch]:
    """A patch that opens each. `named` has those for the kinds that the shopper asked for."""
    look, anchor = brief.look, brief.anchor
    found = [_as_called_for(index, brief, patch) or dressed(brief, Piece((kind_in(patch),)), patch) for patch in named]
    if look.outfit and look.product and anchor and anchor.kind:
        itself = dressed(replace(brief, anchor=None), Piece((anchor.kind,)))
        found.insert(0, replace(itself, pin=look.product, like="", choose=look.product))
    owned = [want.value for want in look.owned if want.attribute == "kind"]
    given = {place for kind in (*map(kind_in, found), *owned) for place in places_of(kind)}
    called_for = brief.situation.pieces if brief.situation else companions(anchor, brief.wearer) if anchor else ()
    for piece in _for_the_wearer(called_for, brief.wearer):
        taken = given | {place for patch in found for place in places_of(kind_in(patch)) if look.outfit}
        found += _stocked(index, brief, piece, taken)
    if not look.outfit:
        return found[: 2 if brief.situation and brief.situation.mainly else MOST_PIECES]
    for piece in _for_the_wearer(list(map(piece_of, pairing()["basics"][str(min(brief.formality, 4))])), brief.wearer):
        found += _stocked(index, brief, piece, given.union(*(places_of(kind_in(patch)) for patch in found)))
    kept = sorted(found, key=lambda patch: bool(patch.reason) and not is_essential(kind_in(patch)))[:MOST_PIECES]
    return sorted(kept, key=_from_the_top)


def _as_called_for(index: Index, brief: Brief, own: Patch) -> Patch | None:
    """ "A bag", and no more, is the sort of bag that the situation calls for."""
    kind, firm = kind_in(own), [want for want in (*own.add, *own.replace) if not want.soft]
    is_bare = all(want.attribute in ("kind", "audience", "use") for want in firm) and not (own.exclude or own.budget)
    if not (brief.situation and is_bare) or kind not in lexicon.concepts() or lexicon.concepts()[kind].parent:
        return None
    pieces = (
        piece for piece in _for_the_wearer(brief.situation.pieces, brief.wearer) if piece.kinds[0] in _family(kind)
    )
    sort = next((kind_in(patch) for piece in pieces for patch in _stocked(index, brief, piece, set())), None)
    if not sort:
        return None
    narrowed = tuple(Want("kind", sort) if want.attribute == "kind" else want for want in own.replace)
    return dressed(brief, Piece((sort,)), replace(own, replace=narrowed))


def dressed(brief: Brief, piece: Piece, own: Patch | None = None) -> Patch:
    """`own` is what the shopper said of this piece, if they named it."""
    kind, stated, situation = piece.kinds[0], brief.stated, brief.situation
    own = own or Patch(
        replace=(Want("kind", kind),), reason=piece.why or (reason_beside(brief.anchor) if brief.anchor else "")
    )
    said = {want.attribute for want in (*own.add, *own.replace) if not want.guessed} & {"color", "size", "audience"}
    wants = [want for want in shared_out(stated.wants, kind) if want.attribute not in said]
    said |= {want.attribute for want in wants if not want.soft} & {"color", "audience"}
    guesses = [*map(guess, piece.wants), *(suited_to(brief.anchor, kind) if brief.anchor else _palette(brief, kind))]
    guesses += [guess(name) for name in [brief.wearer or piece.wearer] if name]
    asked = {want.key for want in (*wants, *own.add, *own.replace)}
    ruled_out = {want.key for want in (*stated.exclusions, *own.exclude)}
    guesses = [want for want in guesses if want.key not in asked | ruled_out and want.attribute not in said]
    asked |= {want.key for want in guesses}
    avoided = [want for want in map(guess, situation.avoid if situation else ()) if want.key not in asked | ruled_out]
    return replace(
        own,
        add=(*own.add, *wants, *guesses),
        exclude=(*own.exclude, *stated.exclusions, *avoided),
        budget=own.budget or (stated.budget if stated.budget != Budget() else None),
        least_rating=stated.least_rating,
        sort=own.sort or (stated.sort if stated.sort != "relevance" else None),
        formality=brief.formality,
        opens=True,
        goes_to=None,
    )


def shared_out(wants: Sequence[Want], kind: str) -> list[Want]:
    """What was wanted of a whole look, as it falls to one piece: "in linen" is not asked of the shoes."""
    is_clothing = bool(places_of(kind) & (_WORN - {"feet"}))
    return [
        want
        if want.attribute == "audience" or want.must or (want.attribute in ("color", "size") and is_clothing)
        else replace(want, soft=True, guessed=want.guessed or want.attribute == "word")
        for want in wants
        if want.attribute != "kind" and (is_clothing or want.attribute != "size")
    ]


def kind_in(patch: Patch) -> str:
    wants = (*patch.replace, *patch.add)
    return next((want.value for want in wants if want.attribute == "kind" and not want.soft), "")


def is_essential(kind: str) -> bool:
    return not places_of(kind).isdisjoint(ESSENTIALS)


def _for_the_wearer(pieces: Sequence[Piece], wearer: str | None) -> list[Piece]:
    if side := _SIDES.get(wearer or ""):
        return [piece for piece in pieces if piece.wearer in (None, side)]
    # Until it is known, each side's most important pieces come first.
    ranks = [sum(other.wearer in (None, piece.wearer) for other in pieces[:n]) for n, piece in enumerate(pieces)]
    return [pieces[place] for place in np.argsort(ranks, kind="stable")]


def _stocked(index: Index, brief: Brief, piece: Piece, taken: set[str]) -> list[Patch]:
    """The first of its kinds of which the shop has some with the main want, or else any at all. One patch or none."""
    refused = {name for want in brief.stated.exclusions if want.attribute == "kind" for name in _family(want.value)}
    # Someone who asks for clothes for a trip wants to hear of boots too.
    vague = [name for name in brief.stated.values("kind", firm=True) if name != "clothing"]
    fallback: list[Patch] = []
    for kind in piece.kinds:
        if kind in refused or places_of(kind) & taken or not all(kind in _in_a_wide_sense(name) for name in vague):
            continue
        patch = dressed(brief, replace(piece, kinds=(kind,)))
        item = reduce(Item(), patch)
        stock = apply_filters(index, item).matching & (index.facets.standing(guess(kind)) >= Level.LISTED.value)
        for name in item.values("audience")[:1]:
            least = Level.SILENT if name in ("men", "women") else Level.NEAR
            stock &= index.facets.standing(guess(name)) >= least.value
        main = [guess(name) for name in piece.wants[:1]]
        counts = [np.count_nonzero(stock & index.facets.matches(want)) for want in main] or [np.count_nonzero(stock)]
        if counts[0] >= _A_CHOICE:
            return [patch]
        is_the_point = any(lexicon.concepts()[want.value].special for want in main)
        fallback = fallback or [patch] * bool(counts[0] or (stock.any() and not is_the_point))
    return fallback


def _palette(brief: Brief, kind: str) -> list[Want]:
    colors = brief.situation.colors if brief.situation else ()
    if kind == "shirts" and brief.formality >= 4:
        colors = lexicon.entries(pairing()["shirt"]["colors"])
    elif is_leather(kind) and brief.formality >= 3:
        colors = partners(colors[0] if colors else "charcoal", None, kind)
    elif not places_of(kind) & _WORN and kind not in lexicon.family("accessories"):
        colors = ()
    return [guess(name) for name in colors if name in listed("neutrals") or not is_leather(kind) or brief.formality < 3]


def _family(kind: str) -> frozenset[str]:
    return lexicon.family(kind) if kind in lexicon.concepts() else frozenset([kind])


def _in_a_wide_sense(kind: str) -> frozenset[str]:
    """To a shopper, jewelry and bags are accessories too."""
    near = lexicon.concepts()[kind].near if kind == "accessories" else ()
    return _family(kind).union(*map(_family, near))


def _from_the_top(patch: Patch) -> int:
    places = places_of(kind_in(patch))
    return next((rank for rank, place in enumerate(_HEAD_TO_TOE) if place in places), len(_HEAD_TO_TOE))
