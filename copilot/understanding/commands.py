"""What a message says about the list or the search as a whole: undo, more, an order, a budget, "you pick"."""

import math
import statistics
from dataclasses import replace
from itertools import pairwise
from typing import cast, get_args

from copilot.index.catalog_index import Index
from copilot.records.patch import Attribute, Budget, Command, Patch, Sort, Topic, Want
from copilot.records.state import Item
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context
from copilot.understanding.tagger import AVOIDED, WANTED, Tagged
from copilot.understanding.wanting import SURE

_COMMANDS: dict[str, Command] = {"restart": "start_over", "undo": "undo", "reject": "reject", "more": "more"}
_SORTS: dict[str, Sort] = {
    "cheapest": "price_low",
    "dearest": "price_high",
    "best-rated": "rating",
    "popular": "popularity",
}
_EARLIER = {"earlier", "previous", "first", "original", "before", "said", "told"}
_FURTHER = {"additional", "other", "further", "more"}
_SAME = {"that", "this"}
_BUYING = {"need", "needs", "must", "buy", "order", "requirement"}
_LEAST_ROUNDED = 10
_STRETCH = 1.25
# A limit is not lifted on a doubtful reading.
_MAY_STILL_HOLD = 0.2


def with_commands(patch: Patch, parse: Parse, context: Context, index: Index) -> Patch:
    sort = max(_SORTS, key=parse.acts.__getitem__)
    floors = [float(one.term.value) for one in parse.having("rating", "stars", "must", "avoid")]
    command = _COMMANDS.get(parse.act)
    patch = replace(
        patch,
        command=command,
        sort=_SORTS[sort] if parse.has(sort) and not floors else patch.sort,
        least_rating=max(floors) if floors else 0 if _topics(parse.terms, "drop", among=("rating",)) else None,
        dismiss=tuple(index.ids[row] for row in context.shown) if command == "reject" else patch.dismiss,
        intent="browsing" if parse.has("browse") else "buying" if parse.words & _BUYING else None,
    )
    if parse.has("retract") and not parse.having("kind", "drop"):
        latest = () if parse.words & _EARLIER else tuple(want for want in context.latest if want.attribute != "kind")
        patch = replace(patch, retract=not latest, remove=(*patch.remove, *latest))
    return patch


def with_topics(patch: Patch, terms: list[Tagged], parse: Parse, context: Context) -> Patch:
    """ "Any colour" empties an attribute, "another colour" rules out the one held, "same budget" carries it over."""
    item = context.item
    free = _topics(terms, "drop", *(("none", "mention") if parse.act == "shrug" else ()))
    # "No other preference on colour" leaves the colour that was given.
    cleared = () if parse.words & _FURTHER else tuple(topic for topic in free if topic != context.asked)
    if any(one.term.value == "budget" and one.chance(*WANTED) > _MAY_STILL_HOLD for one in terms):
        cleared = tuple(topic for topic in cleared if topic != "budget")
    pointed = [one for before, one in pairwise(terms) if before.term.text in _SAME or "same" in parse.words]
    # "The lining is another colour" describes; it rules nothing out.
    describes = any(one.term.attribute == "word" and after.term.text in ("is", "are") for one, after in pairwise(terms))
    other = _topics([one for one in terms if one.confidence > SURE and not describes], *AVOIDED)
    same = _topics(pointed, *WANTED, "none", "mention") if patch.opens else ()
    declined: tuple[Topic, ...] = (*get_args(Attribute), "other") if parse.act == "enough" else free
    if parse.act == "shrug":
        declined = (*declined, *(context.topics or ("other",)))
    return replace(
        patch,
        clear=tuple(topic for topic in cleared if topic != "budget" or not patch.budget),
        no_preference=tuple(dict.fromkeys(declined)),
        exclude=(*patch.exclude, *(want for want in item.wants if want.attribute in other)),
        add=(*patch.add, *(want for want in item.wants if want.attribute in same)),
        budget=patch.budget or (item.budget if "budget" in same else None),
    )


def with_moved_budget(patch: Patch, parse: Parse, item: Item, prices: list[float]) -> Patch:
    """ "Cheaper" means below the middle of the prices in view; "a bit more" raises the limit that was given."""
    earlier, prices = item.budget, [price for price in prices if price > 0]
    move = max(("cheaper", "dearer", "stretch"), key=parse.acts.__getitem__)
    if patch.budget or patch.sort or not parse.has(move):
        return patch
    if move == "stretch":
        return (
            replace(patch, budget=replace(earlier, high=float(math.ceil(earlier.high * _STRETCH))))
            if earlier.high
            else patch
        )
    if not prices or patch.opens:
        return replace(
            patch, replace=(*patch.replace, Want("budget", "affordable" if move == "cheaper" else "premium", soft=True))
        )
    middle = statistics.median(prices)
    if move == "cheaper":
        high = float(math.ceil(middle) - 1) if middle > _LEAST_ROUNDED and prices[1:] else round(middle - 0.01, 2)
        budget = Budget(low=earlier.low if earlier.low and earlier.low < high else None, high=high)
    else:
        low = float(math.floor(middle) + 1)
        budget = Budget(low=low, high=earlier.high if earlier.high and earlier.high > low else None)
    return replace(patch, budget=budget, replace=tuple(want for want in patch.replace if want.attribute != "budget"))


def _topics(terms: list[Tagged], *roles: str, among: tuple[str, ...] = get_args(Attribute)) -> tuple[Attribute, ...]:
    named = (one.term.value for one in terms if one.term.attribute == "topic" and one.role in roles)
    return tuple(cast(Attribute, name) for name in named if name in among)
