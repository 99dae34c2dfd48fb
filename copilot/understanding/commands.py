"""Things said about the conversation or the list rather than about a product: undo, more, cheaper, "you pick"."""

import math
import re
import statistics
from dataclasses import replace
from typing import get_args

import numpy as np

from copilot.index.catalog_index import Index
from copilot.records.patch import Attribute, Budget, Patch, Topic, Want
from copilot.understanding import phrases
from copilot.understanding.reading import Context

_TOPICS: dict[str, Attribute] = {
    "color": "color", "colour": "color", "material": "material", "fabric": "material", "size": "size", "brand": "brand",
    "style": "style", "price": "budget", "budget": "budget", "cost": "budget", "money": "budget", "feature": "feature",
    "use_case": "use", "occasion": "use",
}  # fmt: skip
_LEAST_ROUNDED = 10
_STRETCH = 1.25
_TOPIC = re.compile("|".join(_TOPICS))


def take_commands(text: str, context: Context, index: Index) -> tuple[Patch, str]:
    command, text = phrases.take("commands", text)
    sort, text = phrases.take("sorts", text)
    level, text = phrases.take("price_levels", text)
    move, text = phrases.take("price_moves", text)
    budget = _moved_budget(move, context, index) if move else None
    if move in ("down", "up") and not budget:
        level = "affordable" if move == "down" else "premium"
    levels = (Want("budget", level, soft=True),) if level else ()
    patch = Patch(command=command, sort=sort, budget=budget, replace=levels)
    if command == "reject":
        patch = replace(patch, dismiss=tuple(index.ids[row] for row in context.shown))
    patch, text = _take_retraction(patch, text, context)
    indifference = phrases.table("replies")["indifference"]
    topics = [_TOPICS[_TOPIC.findall(said)[0]] for said in indifference.findall(text)]
    # "No other preference on colour" leaves the colour that was given.
    beyond = re.search(r"\b(?:additional|other|further|more)\b", text)
    cleared = () if beyond else tuple(topic for topic in topics if topic != context.asked)
    cleared += tuple(_TOPICS[said] for said in re.findall(rf"\bany ({_TOPIC.pattern}) (?:but|except)\b", text))
    no_preference: tuple[Topic, ...] = (*get_args(Attribute), "other") if is_reply("enough", text) else tuple(topics)
    return replace(patch, no_preference=no_preference, clear=cleared), indifference.sub(" , ", text)


def is_reply(sort: str, text: str) -> bool:
    """Whether the text is a "yes", a "shrug" or another of the replies in phrases.toml."""
    return bool(phrases.table("replies")[sort].search(text))


def _take_retraction(patch: Patch, text: str, context: Context) -> tuple[Patch, str]:
    latest = tuple(want for want in context.latest if want.attribute != "kind")
    for name, named in (("retract_earlier", ()), ("retract_latest", latest)):
        text, found = phrases.table("replies")[name].subn(" actually , ", text)
        if found:
            return replace(patch, retract=not named, remove=named), text
    return patch, text


def _moved_budget(move: str, context: Context, index: Index) -> Budget | None:
    """ "Cheaper" means below the middle of what is on show; "a bit more" raises the limit that was given."""
    earlier = context.item.budget
    if move == "stretch":
        return replace(earlier, high=float(math.ceil(earlier.high * _STRETCH))) if earlier.high else None
    prices = [float(price) for price in index.prices[list(context.shown)] if not np.isnan(price)]
    if not prices:
        return None
    middle = statistics.median(prices)
    if move == "down":
        high = float(math.ceil(middle) - 1) if middle > _LEAST_ROUNDED else round(middle - 0.01, 2)
        return Budget(low=earlier.low if earlier.low and earlier.low < high else None, high=high)
    low = float(math.floor(middle) + 1)
    return Budget(low=low, high=earlier.high if earlier.high and earlier.high > low else None)
