"""A follow-up while a look is on show: is it for one piece, for a new one, or for all of them?"""

from dataclasses import replace
from itertools import chain

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.lexicon.styling import listed, places_of
from copilot.records.patch import Budget, Patch, Want
from copilot.understanding.budgets import amount_of
from copilot.understanding.kinds import VAGUE_KINDS
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context, Reading
from copilot.understanding.tagger import AVOIDED, WANTED, Tagged

_TURNING_DOWN = ("dismiss", "reject", "more")
_LEFT_ALONE = ("inquiry", "choice", "range", "recap", "service", "thanks", "goodbye", "not_carried")
_BRIEF = 6
_SOMEONE = ("he", "she", "hes", "shes", "his", "her", "theyre")
_FOR_LESS = Want("budget", "affordable", soft=True)


def changing(reading: Reading, parse: Parse, context: Context, index: Index) -> Reading:
    """A patch that carries the look is for the look as a whole, unless it names a piece."""
    patch, asks_to_swap = reading.patch, not listed("swap").isdisjoint(parse.words)
    if reading.aside in _LEFT_ALONE or parse.having("pointer") or patch.like or patch.command == "start_over":
        return reading
    named = [one for one in parse.terms if one.term.kind and one.term.value not in VAGUE_KINDS]
    pieces = [(one, place) for one in named if (place := _piece_named(one, parse, context)) is not None]
    new = [one for one in named if one.role in WANTED and not any(one is other for other, _ in pieces)]
    if parse.has("cheaper") and context.is_outfit and not parse.having("price"):
        patch = replace(patch, budget=None, replace=(*patch.replace, _FOR_LESS))
    if not context.is_outfit and named and all(one.role in AVOIDED for one in named) and not reading.aside:
        others = (want for want in patch.exclude if want.attribute != "kind")
        refused = (*(one.term.meanings[0] for one in named), *others)
        again = context.look and replace(context.look, places=())
        return replace(reading, patch=replace(patch, exclude=refused, look=again, goes_to=None, opens=True))
    if _leaves_the_outfit(named, parse, context) and not reading.aside:
        return replace(reading, patch=_on_its_own(patch, next(one for one in named if one.role in WANTED), context))
    if new and not reading.aside:
        return replace(reading, patch=_with_new_piece(patch, new[0], parse, context))
    if len({place for _, place in pieces}) > 1 and patch.others:
        return reading
    if pieces:
        one, place = next((pair for pair in pieces if pair[0].role in WANTED), pieces[0])
        if _is_done_without(one, parse):
            return replace(reading, patch=Patch(goes_to=place, clear=("kind",)), aside=None)
        own = _for_a_piece(patch, one, place, context, swaps=asks_to_swap or parse.act in _TURNING_DOWN)
        return replace(reading, patch=own, aside=None)
    if reading.aside or patch.goes_to is not None:
        return reading
    words = [want for want in (*patch.add, *patch.replace) if want.attribute == "word" and not want.soft]
    if words and not context.is_outfit and not tells_of_someone(parse):
        # It may name a product that the word lists do not know.
        return replace(reading, patch=_on_its_own(patch, None, context))
    if asks_to_swap and context.is_outfit and listed("outfit").union(["look"]) & parse.words:
        return replace(reading, patch=Patch(command="more", look=context.look))
    totals = [amount_of(one, index.currency) for one in parse.having("price", "total")]
    if context.is_outfit and listed("each").isdisjoint(parse.words):
        if patch.budget or totals:
            budget = patch.budget or Budget()
            patch = replace(patch, budget=None, total=totals[0] if totals else budget.high or budget.around)
        elif "budget" in patch.clear:
            patch = replace(patch, total=0)
        elif parse.has("stretch") and context.state.total:
            patch = replace(patch, total=float(round(1.25 * context.state.total)))
    wanted = {want.attribute for want in (*patch.add, *patch.replace) if not want.guessed}
    is_of_the_last_piece = (
        context.is_outfit and context.piece_named and wanted and wanted <= {"color", "material", "size"}
    )
    if is_of_the_last_piece and parse.words.isdisjoint(("all", "everything", "outfit", "whole")):
        return replace(reading, patch=replace(patch, goes_to=context.state.focus))
    return replace(reading, patch=replace(patch, look=context.look, others=()))


def _is_done_without(one: Tagged, parse: Parse) -> bool:
    """ "No belt" asks for none, where "not that belt" asks for another."""
    before = parse.tokens[one.term.first - 1].word if one.term.first else ""
    is_alone = not any(other.term.is_content for other in parse.terms if other is not one)
    return before in ("no", "without") and is_alone


def tells_of_someone(parse: Parse) -> bool:
    return not parse.words.isdisjoint(_SOMEONE)


def _leaves_the_outfit(named: list[Tagged], parse: Parse, context: Context) -> bool:
    """ "I'm after black loafers" is a search. "Make the shoes black", "loafers instead" and "add a belt" are not."""
    wanted = [one.term for one in named if one.role in WANTED]
    is_a_piece = any(parse.tokens[max(term.first - 1, 0)].word in ("the", "those", "these") for term in wanted)
    is_a_change = parse.act == "instead" or parse.has("match") or parse.has("cheaper") or listed("add") & parse.words
    is_brief = len(parse.tokens) <= _BRIEF and (parse.act == "also" or listed("swap") & parse.words)
    return len(wanted) > 0 and context.is_outfit and not (context.state.total or is_a_piece or is_a_change or is_brief)


def _piece_named(one: Tagged, parse: Parse, context: Context) -> int | None:
    """ "The shoes" may be the oxfords; but "loafers" or "running shoes" are wanted in their place."""
    name = one.term.value
    kinds = {place: context.state.items[place].values("kind", firm=True) for place in context.look_places}
    same = (place for place, held in kinds.items() if name in held)
    is_its_own_sort = any(use.term.last == one.term.first for use in parse.having("use", *WANTED))
    narrower = (
        place for place, held in kinds.items() if not (is_its_own_sort or lexicon.family(name).isdisjoint(held))
    )
    is_the = one.role not in WANTED
    alike = (place for place, held in kinds.items() if is_the and any(places_of(name) == places_of(k) for k in held))
    return next(chain(same, narrower, alike), None)


def _for_a_piece(patch: Patch, one: Tagged, place: int, context: Context, *, swaps: bool) -> Patch:
    def telling(wants: tuple[Want, ...]) -> tuple[Want, ...]:
        return tuple(
            want
            for want in wants
            if want.attribute != "kind" and not want.guessed and want.value not in listed("swap") | listed("drop")
        )

    own = Patch(
        telling(patch.add),
        telling(patch.replace),
        telling(patch.remove),
        telling(patch.exclude),
        patch.budget,
        tuple(topic for topic in patch.clear if topic != "kind"),
        sort=patch.sort,
        least_rating=patch.least_rating,
        goes_to=place,
    )
    if own != Patch(goes_to=place):
        return own
    if swaps:
        shown = context.shelves.get(place, ())
        return replace(own, dismiss=shown[:1] if context.is_outfit else shown)
    return replace(own, clear=("kind",)) if one.role in ("avoid", "drop", "mention") else own


def _with_new_piece(patch: Patch, one: Tagged, parse: Parse, context: Context) -> Patch:
    """It joins an outfit; beside mere ideas it is a search of its own."""
    if patch.goes_to is not None and patch.goes_to not in context.look_places:
        return patch
    wearers = {want.value for want in (*patch.replace, *patch.add) if want.attribute == "audience" and not want.guessed}
    if parse.act == "also" and wearers - set(context.item.values("audience")):
        return _opening(patch, one)
    if context.is_outfit:
        return replace(_opening(patch, one), look=context.look)
    return _on_its_own(patch, one, context)


def _on_its_own(patch: Patch, one: Tagged | None, context: Context) -> Patch:
    """It keeps the limits that the shopper set, and none of the guesses."""
    limits, budget = tuple(want for want in context.item.exclusions if not want.guessed), context.item.budget
    return replace(
        _opening(patch, one),
        exclude=(*limits, *patch.exclude),
        budget=patch.budget or (budget if budget != Budget() else None),
        others=tuple(replace(other, goes_to=None, opens=True) for other in patch.others),
    )


def _opening(patch: Patch, one: Tagged | None) -> Patch:
    has_a_kind = any(want.attribute == "kind" for want in (*patch.replace, *patch.add))
    kinds = one.term.meanings[:1] if one and not has_a_kind else ()
    return replace(patch, replace=(*kinds, *patch.replace), goes_to=None, opens=True, remove=(), correction=False)
