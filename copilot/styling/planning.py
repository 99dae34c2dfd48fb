"""Turns a patch that asks for a look, or changes one, into plain patches for its pieces."""

import math
from dataclasses import replace

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.lexicon.styling import Piece, places_of, situations
from copilot.memory.reducer import reduce, reduce_state
from copilot.records.patch import Budget, Look, Patch, Want
from copilot.records.state import Item, State
from copilot.records.turn import Turn
from copilot.search.variants import offered
from copilot.styling.pairing import anchor_of, paired
from copilot.styling.pieces import brief_for, dressed, kind_in, pieces_for, shared_out
from copilot.understanding.kinds import VAGUE_KINDS

_CHEAPER = 0.8
_MOST_ON_A_BOARD = 8


def planned(index: Index, patch: Patch, state: State, latest: Turn) -> Patch:
    """`latest` has what is on show."""
    if patch.command == "start_over":
        state, latest = State(), Turn("", "")
    if patch.look and not patch.look.places:
        return _begun(index, patch, patch.look, state)
    look, parts = state.look, _parts(patch)
    places = {state.focus if part.goes_to is None else part.goes_to for part in parts}
    if look and (patch.look or (places <= set(look.places) and not any(part.opens for part in parts))):
        return _changed(index, patch, look, state, latest)
    if patch.total:
        shown = () if patch.opens else tuple(shelf.item for shelf in latest.shelves)
        return replace(patch, look=Look(places=shown))
    return patch


def _begun(index: Index, patch: Patch, look: Look, state: State) -> Patch:
    parts = _parts(patch)
    named = [part for part in parts if kind_in(part) not in ("", *VAGUE_KINDS)]
    if not look.outfit and not look.situation and (named or (state.item.values("kind", firm=True) and not patch.opens)):
        after, changed = reduce_state(state, replace(patch, look=None))
        anchor = anchor_of(index, look)
        found = [paired(part, after.items[place], anchor) for place, part in changed.items()]
        return _joined(found, patch, Look() if patch.total else None)
    earlier = _said_before(state, look, patch)
    stated = earlier
    for part in parts:
        stated = reduce(stated, _common_part(part) if part in named else part)
    situation = situations().get(look.situation)
    is_for_another = situation and (situation.field == "gifts" or situation.wearer == "babies") and patch.opens
    if is_for_another and situation and situation.wearer and not _serves(situation.wearer, stated.values("audience")):
        # Whoever was named is only the buyer.
        stated = reduce(stated, Patch(clear=("audience",)))
    if look.outfit:
        stated = reduce(stated, Patch(clear=("kind",)))
    pieces = pieces_for(index, brief_for(index, look, stated), named)
    if not pieces:
        return replace(patch, look=None, total=None, opens=False)
    is_again = state.look is not None and state.look.is_for_the_same(look)
    return _joined(pieces, replace(patch, total=patch.total or (state.total if is_again else None)), look)


def _said_before(state: State, look: Look, patch: Patch) -> Item:
    """What still applies: all that was said of this look or of no product yet; otherwise only who it is for."""
    if state.look and state.look.is_for_the_same(look):
        return _in_common(state, state.look)
    if not state.item.values("kind", firm=True):
        return replace(state.item, wants=tuple(want for want in state.item.wants if not want.guessed))
    situation = situations().get(look.situation)
    is_a_gift = situation is not None and situation.field == "gifts"
    wearers = tuple(want for want in state.shared if want.attribute == "audience" and not is_a_gift)
    return Item(wearers, tuple(want for want in state.item.exclusions if not want.guessed and not is_a_gift))


def _in_common(state: State, look: Look) -> Item:
    first, *others = (state.items[place] for place in look.places)

    def shared(wants: tuple[Want, ...]) -> tuple[Want, ...]:
        everywhere = [{want.key for want in (*other.wants, *other.exclusions)} for other in others]
        return tuple(want for want in wants if not want.guessed and all(want.key in keys for keys in everywhere))

    return Item(
        tuple(want for want in shared(first.wants) if want.attribute != "kind"),
        shared(first.exclusions),
        first.budget if all(other.budget == first.budget for other in others) else Budget(),
        least_rating=first.least_rating,
    )


def _changed(index: Index, patch: Patch, look: Look, state: State, latest: Turn) -> Patch:
    wearers = [want.value for want in (*patch.replace, *patch.add) if want.attribute == "audience" and not want.soft]
    held = {name for place in look.places for name in state.items[place].values("audience")}
    is_for_all = patch.goes_to is None and not kind_in(patch) and latest.look is not None
    if wearers and is_for_all and look.is_proposed and not (held and held <= set(wearers)):
        return _begun(index, replace(patch, others=()), replace(look, places=()), state)
    prices = _prices_shown(index, latest)
    parts = _parts(patch)
    if is_for_all and (patch.look or wearers or patch.command or patch.no_preference):
        if _is_for_less(patch) and latest.is_outfit and prices:
            patch = replace(patch, total=float(math.floor(_CHEAPER * sum(prices.values()))) or None, replace=())
        first = _parts(patch)[0]
        parts = [_share_of(first, place, state, latest) for place in look.places]
    found, places = [], list(look.places)
    for part in parts:
        part = _to_its_shelf(part, latest)
        place = state.focus if part.goes_to is None else part.goes_to
        if part.opens:
            piece = _added(index, part, look, state)
            places = [each for each in places if not _is_displaced(state.items[each], kind_in(part), look)]
            found.append(piece)
        elif not reduce(state.items[place], part).values("kind", firm=True):
            places = [each for each in places if each != place] or places
        elif _is_for_less(part) and place in prices and not is_for_all:
            found.append(replace(part, budget=Budget(high=round(prices[place] - 0.01, 2))))
        elif look.situation and not (look.outfit or state.total or is_for_all):
            found.append(_in_their_own_terms(part, state.items[place]))
        else:
            found.append(part)
    is_whole = bool(patch.look or not found or look.outfit or state.total or patch.total)
    edited = replace(look, places=tuple(places[-_MOST_ON_A_BOARD:] or look.places[:1]))
    return _joined(found or [Patch(goes_to=places[0])], patch, edited if is_whole or found[1:] else None)


def _in_their_own_terms(part: Patch, item: Item) -> Patch:
    """Once the shopper describes an idea themselves, it is an ordinary search, and the guesses make way."""
    if all(want.guessed or want.attribute in ("kind", "audience") for want in (*part.add, *part.replace)):
        return part
    guesses = [want for want in item.wants if want.guessed and want.attribute in ("color", "audience")]
    guesses += [want for want in item.exclusions if want.guessed]
    return replace(part, remove=(*part.remove, *guesses), formality=0)


def _added(index: Index, part: Patch, look: Look, state: State) -> Patch:
    brief = brief_for(index, look, _in_common(state, look))
    wearer = next(iter(state.items[look.places[0]].values("audience")), None)
    return dressed(replace(brief, wearer=wearer), Piece((kind_in(part),)), part)


def _is_displaced(item: Item, kind: str, look: Look) -> bool:
    """A skirt takes the place of the pants."""
    return look.outfit and any(places_of(old) <= places_of(kind) for old in item.values("kind", firm=True))


def _share_of(patch: Patch, place: int, state: State, latest: Turn) -> Patch:
    kind = next(iter(state.items[place].values("kind", firm=True)), "")
    shown = next((shelf.product_ids for shelf in latest.shelves if shelf.item == place), ())
    # More of an outfit is another outfit.
    turned_down = shown[:1] if patch.command == "more" and latest.is_outfit else patch.dismiss
    return replace(
        patch,
        goes_to=place,
        add=tuple(shared_out(patch.add, kind)),
        replace=tuple(shared_out(patch.replace, kind)),
        dismiss=tuple(name for name in turned_down if name in shown and name != state.items[place].chosen),
    )


def _to_its_shelf(part: Patch, latest: Turn) -> Patch:
    """What is said of a product goes to the piece that it stands for."""
    named = {*part.dismiss, part.like, part.pin}
    places = [shelf.item for shelf in latest.shelves if named.intersection(shelf.product_ids)]
    return replace(part, goes_to=places[0]) if places and part.goes_to is None and not part.opens else part


def _prices_shown(index: Index, latest: Turn) -> dict[int, float]:
    found = {
        shelf.item: float(offered(index, latest.state.items[shelf.item]).prices[row])
        for shelf in latest.shelves
        for row in index.rows_of(shelf.product_ids[:1])
    }
    return {place: price for place, price in found.items() if price > 0}


def _is_for_less(patch: Patch) -> bool:
    return not patch.budget and any(want.key == ("budget", "affordable") for want in patch.replace)


def _common_part(part: Patch) -> Patch:
    wants = tuple(want for want in (*part.replace, *part.add) if want.attribute in ("audience", "use"))
    return Patch(replace=wants, exclude=part.exclude)


def _serves(wearer: str, named: list[str]) -> bool:
    return not named or any(lexicon.related(wearer, name) or name in lexicon.family("kids") for name in named)


def _parts(patch: Patch) -> list[Patch]:
    return [replace(patch, others=(), look=None, total=None), *patch.others]


def _joined(parts: list[Patch], asked: Patch, look: Look | None) -> Patch:
    return replace(parts[0], others=tuple(parts[1:]), look=look, total=asked.total, command=asked.command)
