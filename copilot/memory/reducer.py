"""Applies a Patch to a Item as one transaction. Pure: undo is just going back to an earlier Item."""

from collections.abc import Iterable
from dataclasses import replace

from copilot import lexicon
from copilot.records.patch import Budget, Intent, Look, Patch, Topic, Want
from copilot.records.state import Item, State
from copilot.records.turn import Turn

# These hold one value, or a few alternatives; styles and features conflict only along an axis such as sleeve length.
_ONE_CHOICE = ("kind", "audience", "color", "material", "size", "brand", "budget")
# These mean little of a product from another department.
_OF_ONE_DEPARTMENT = ("size", "style", "measure")
# The oldest loose words are forgotten, so that a long chat costs no more per turn than a short one.
_MOST_WANTS = 60
_MOST_ITEMS = 20


def reduce_state(state: State, patch: Patch) -> tuple[State, dict[int, Patch]]:
    """The new state, and for each item that the patch named or changed, its place and its part of the patch."""
    if patch.command == "start_over":
        state = State()
    if patch.look and patch.look.is_proposed and patch.opens and not patch.look.places:
        state = _ready_for(state, patch.look)
    parts = (patch, *patch.others)
    forgotten = max(0, len(state.items) + sum(part.opens for part in parts) - _MOST_ITEMS) * all(
        part.opens for part in parts
    )
    forgotten *= not (patch.look and patch.look.places)
    items, changed = list(state.items[forgotten:]), dict[int, Patch]()
    for part in parts:
        place = state.focus - forgotten if part.goes_to is None or part.goes_to >= len(items) else part.goes_to
        # A search with no kind yet is where the first new item was heading.
        if part.opens and (changed or place < 0 or items[place].values("kind", firm=True)):
            place = len(items)
            items.append(
                Item(tuple(want for want in state.shared if _is_shared_with(want, part)), intent=state.item.intent)
            )
        items[place], changed[place] = reduce(items[place], part), part
    focus = next(iter(changed))
    shared = tuple(want for want in items[focus].wants if want.attribute in ("audience", "use") and not want.guessed)
    look, total = (None, None) if forgotten else (state.look, state.total)
    if patch.look:
        total = total if look and patch.look.places and set(look.places) & set(patch.look.places) else None
        opened = (place for place, part in changed.items() if part.opens or not patch.look.places)
        look = replace(patch.look, places=tuple(dict.fromkeys([*patch.look.places, *opened])))
    total = total if patch.total is None else patch.total or None
    return State(tuple(items), focus, shared, total, look), changed


def _ready_for(state: State, look: Look) -> State:
    """A look's patches hold all that carries over. The same look, put together anew, takes the place of the old."""
    outdated = state.look.places if state.look and state.look.is_for_the_same(look) else ()
    kept = tuple(
        item for place, item in enumerate(state.items) if item.values("kind", firm=True) and place not in outdated
    )
    return State(kept, len(kept) - 1) if kept else State()


def with_choice(turn: Turn, product_id: str) -> State:
    """The product goes to the item on whose shelf it stands."""
    places = {shelf.item for shelf in turn.shelves if product_id in shelf.product_ids}
    items = (
        replace(item, chosen=product_id) if place in places else item for place, item in enumerate(turn.state.items)
    )
    return replace(turn.state, items=tuple(items))


def reduce(item: Item, patch: Patch) -> Item:
    if patch.command == "start_over":
        item = Item()
    if is_switch(item, patch):
        item = _after_switch(item, patch)
    incoming = _worth_adding(item, patch)
    dropped = {want.key for want in (*patch.remove, *patch.exclude)} - {want.key for want in incoming}
    kept = [
        want
        for want in item.wants
        if want.attribute not in patch.clear
        and not _is_covered(want, dropped)
        and not (_is_sku(want) and any(new.attribute == "kind" or _is_sku(new) for new in incoming))
        and not any(conflicts(want, new) for new in patch.replace if new in incoming)
    ]
    if patch.retract and len(kept) == len(item.wants):
        kept = _without_earliest_preference(kept, incoming)
    wants = _bounded(_unique([*kept, *incoming]))
    lifting = [*patch.remove, *(want for want in incoming if not want.guessed)]
    exclusions = _unique(
        [old for old in item.exclusions if not any(lifts(want, old) for want in lifting)] + list(patch.exclude)
    )
    budget = Budget() if "budget" in patch.clear else patch.budget or item.budget
    remaining = {want.key for want in wants}
    gone = [want for want in item.wants if want.key not in remaining]
    reopened = {want.attribute for want in gone} | ({"other"} if gone else set())
    settled: list[Topic] = [topic for topic in item.settled if topic not in reopened]
    changed = (wants, exclusions, budget) != (item.wants, item.exclusions, item.budget)
    dismissed = dict.fromkeys([*(() if patch.retract else item.dismissed), *patch.dismiss])
    return Item(
        wants=wants,
        exclusions=exclusions[-_MOST_WANTS:],
        budget=budget,
        withdrawn=_unique(
            want for want in (*item.withdrawn, *gone) if want.key not in remaining and want not in exclusions
        )[-_MOST_WANTS:],
        settled=tuple(dict.fromkeys([*settled, *patch.no_preference])),
        intent=_intent(item, patch, wants, budget),
        least_rating=item.least_rating if patch.least_rating is None else patch.least_rating or None,
        chosen=patch.choose or item.chosen,
        reason=patch.reason or item.reason,
        formality=item.formality if patch.formality is None else patch.formality,
        sort=patch.sort or item.sort,
        like=None
        if patch.like == ""
        else patch.like or patch.pin or (item.like if not item.pin or not changed else None),
        pin=patch.pin or (None if changed or patch.command or patch.like or patch.sort else item.pin),
        dismissed=tuple(name for name in dismissed if name != patch.pin),
    )


def _is_sku(want: Want) -> bool:
    """It names one product, so asking for another ends it."""
    return want.attribute == "word" and want.must and not want.said


def conflicts(old: Want, new: Want) -> bool:
    if old.attribute != new.attribute or old.key == new.key:
        return False
    if old.attribute in _ONE_CHOICE:
        return True
    first, second = lexicon.concept_of(*old.key), lexicon.concept_of(*new.key)
    if not (first and second):
        return {old.value, new.value} in lexicon.opposite_words()
    return (
        (first.axis is not None and first.axis == second.axis)
        or old.value == second.opposite
        or new.value == first.opposite
    )


def is_switch(item: Item, patch: Patch) -> bool:
    """True when the shopper wants another kind of product instead, rather than narrowed or corrected this one."""
    old = item.values("kind", firm=True)
    new = [want.value for want in patch.replace if want.attribute == "kind"]
    return bool(old and new) and not patch.correction and not any(lexicon.are_near(a, b) for a in old for b in new)


def is_shrug(patch: Patch, before: Item, after: Item) -> bool:
    unchanged = (before.wants, before.exclusions, before.budget) == (after.wants, after.exclusions, after.budget)
    return bool(patch.no_preference) and unchanged


def _after_switch(item: Item, patch: Patch) -> Item:
    """Keeps the budget, the exclusions and all else that still applies."""
    kinds = [want.value for want in patch.replace if want.attribute == "kind"]
    same_department = not _departments(kinds).isdisjoint(_departments(item.values("kind")))

    def still_applies(want: Want) -> bool:
        if want.attribute in ("kind", "word", "quote") or want.guessed:
            return False
        concept = lexicon.concept_of(*want.key)
        travels = same_department or want.attribute not in _OF_ONE_DEPARTMENT or (concept and concept.axis == "pattern")
        return bool(travels) and (want.attribute != "use" or _is_shared_with(want, patch))

    settled = tuple(topic for topic in item.settled if topic in ("audience", "use", "budget"))
    wants = tuple(filter(still_applies, item.wants))
    return replace(
        item, wants=wants, withdrawn=(), settled=settled, like=None, pin=None, chosen=None, reason="", formality=0
    )


def _is_shared_with(want: Want, patch: Patch) -> bool:
    """The wearer and the occasion carry over to another kind, unless it is for another person or purpose."""
    named = [other for other in (*patch.add, *patch.replace) if not other.guessed]
    if want.attribute == "audience":
        return True
    concept, kinds = lexicon.concept_of(*want.key), [other.value for other in named if other.attribute == "kind"]
    if any(other.attribute in ("use", "audience") for other in named):
        return False
    return (
        not concept
        or concept.axis != "activity"
        or any(lexicon.are_near(suited, kind) for suited in concept.suits for kind in kinds)
    )


def _departments(kinds: list[str]) -> set[str]:
    return {lexicon.ancestry(kind)[-1] for kind in kinds if kind in lexicon.concepts()}


def _worth_adding(item: Item, patch: Patch) -> list[Want]:
    """Leaves out what the patch itself excludes, and "shoes" from someone who has already said "boots"."""
    excluded = {want.key for want in patch.exclude}
    dropped = excluded | {want.key for want in patch.remove}
    held = [want for want in item.wants if not want.soft and want.key not in dropped]
    broader = {
        name
        for want in held
        if want.attribute in ("kind", "audience") and lexicon.concept_of(*want.key)
        for name in lexicon.ancestry(want.value)[1:]
    }
    stated = {want.key for want in item.wants if not want.guessed and want.key not in dropped}
    return [
        want
        for want in (*patch.replace, *patch.add)
        if want.key not in excluded and want.value not in broader and not (want.guessed and want.key in stated)
    ]


def _is_covered(want: Want, dropped: set[tuple[str, str]]) -> bool:
    """ "Forget blue" also takes back navy."""
    names = lexicon.ancestry(want.value) if lexicon.concept_of(*want.key) else (want.value,)
    return any((want.attribute, name) in dropped for name in names)


def lifts(want: Want, exclusion: Want) -> bool:
    """Asking for navy lifts "no blue", since both cannot hold."""
    return _is_covered(want, {exclusion.key})


def _without_earliest_preference(kept: list[Want], incoming: list[Want]) -> list[Want]:
    preferences = [want for want in kept if want.attribute not in ("kind", "audience", "word") and want not in incoming]
    return [want for want in kept if want not in preferences[:1]]


def _unique(wants: Iterable[Want]) -> tuple[Want, ...]:
    return tuple({want.key: want for want in wants}.values())


def _bounded(wants: tuple[Want, ...]) -> tuple[Want, ...]:
    spare = sorted(wants, key=lambda want: (want.attribute != "word", want.attribute in ("kind", "audience")))
    forgotten = spare[: max(0, len(wants) - _MOST_WANTS)]
    return tuple(want for want in wants if want not in forgotten)


def _intent(item: Item, patch: Patch, wants: tuple[Want, ...], budget: Budget) -> Intent:
    firm = {want.attribute for want in wants if not want.soft}
    particulars = len(firm - {"kind", "audience", "use", "word"}) + (budget != Budget()) + bool(patch.exclude)
    if patch.intent == "browsing" and particulars < 2:
        return "browsing"
    if patch.pin or patch.like or particulars >= (1 if "kind" in firm or patch.intent == "buying" else 2):
        return "buying"
    if "kind" not in firm:
        return "browsing"
    return "buying" if patch.intent == "buying" or len(firm) > 1 else item.intent
