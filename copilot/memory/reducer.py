"""Applies a Patch to a Item as one transaction. Pure: undo is just going back to an earlier Item."""

from collections.abc import Iterable

from copilot import lexicon
from copilot.records.patch import Budget, Intent, Patch, Topic, Want
from copilot.records.state import Item

# These hold one value, or a few alternatives; styles and features conflict only along an axis such as sleeve length.
_ONE_CHOICE = ("kind", "audience", "color", "material", "size", "brand", "budget")
# Exclusions that are about the shopper rather than about one item.
_LASTING_EXCLUSIONS = ("material", "brand", "color", "kind")
# The oldest loose words are forgotten, so that a long chat costs no more per turn than a short one.
_MOST_WANTS = 60


def reduce(item: Item, patch: Patch) -> Item:
    if patch.command == "start_over":
        item = Item()
    switching = is_switch(item, patch)
    if switching:
        item = _after_switch(item, patch)
    incoming = _worth_adding(item, patch)
    dropped = {want.key for want in (*patch.remove, *patch.exclude)} - {want.key for want in incoming}
    kept = [
        want
        for want in item.wants
        if want.attribute not in patch.clear
        and not _is_covered(want, dropped)
        and not any(conflicts(want, new) for new in patch.replace if new in incoming)
    ]
    if patch.retract and len(kept) == len(item.wants):
        kept = _without_earliest_preference(kept, incoming)
    wants = _bounded(_unique([*kept, *incoming]))
    lifting = [*patch.remove, *(want for want in incoming if want.attribute != "word" or not want.soft)]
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
        sort=patch.sort or item.sort,
        like=None
        if patch.like == ""
        else patch.like or patch.pin or (item.like if not item.pin or not changed else None),
        pin=patch.pin or (None if changed or patch.command or patch.like or patch.sort else item.pin),
        dismissed=tuple(name for name in dismissed if name != patch.pin),
    )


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
    """True when the shopper has moved on to another kind of product, rather than narrowed or corrected this one."""
    old = item.values("kind", firm=True)
    new = [want.value for want in patch.replace if want.attribute == "kind"]
    return bool(old and new) and not patch.correction and not any(_same_search(a, b) for a in old for b in new)


def is_shrug(patch: Patch, before: Item, after: Item) -> bool:
    unchanged = (before.wants, before.exclusions, before.budget) == (after.wants, after.exclusions, after.budget)
    return bool(patch.no_preference) and unchanged


def _same_search(old: str, new: str) -> bool:
    known = lexicon.concepts()
    return old in known and new in known and lexicon.related(old, new)


def _after_switch(item: Item, patch: Patch) -> Item:
    kinds = [want.value for want in patch.replace if want.attribute == "kind"]
    named = (*patch.add, *patch.replace)
    wearers = [want.value for want in named if want.attribute == "audience"]
    for_another = bool(wearers) and set(wearers).isdisjoint(item.values("audience"))
    new_purpose = for_another or any(want.attribute == "use" for want in named)

    def still_applies(want: Want) -> bool:
        concept = lexicon.concept_of(*want.key)
        if want.attribute == "use" and new_purpose:
            return False
        if concept and concept.axis == "activity":
            return any(_same_search(suited, kind) for suited in concept.suits for kind in kinds)
        return want.attribute in ("audience", "use")

    return Item(
        wants=tuple(filter(still_applies, item.wants)),
        exclusions=tuple(want for want in item.exclusions if want.attribute in _LASTING_EXCLUSIONS and not for_another),
        settled=tuple(topic for topic in item.settled if topic in ("audience", "use")),
        intent=item.intent,
        dismissed=item.dismissed,
    )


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
    firm = {want.key for want in held}
    return [
        want
        for want in (*patch.replace, *patch.add)
        if want.key not in excluded and want.value not in broader and not (want.soft and want.key in firm)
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
