"""States and patches in plain words, for chips, replies and the inspector."""

import re
from dataclasses import dataclass, replace

from copilot import lexicon
from copilot.base.money import money
from copilot.base.text import joined, shortened
from copilot.lexicon.styling import situations
from copilot.records.patch import Budget, Look, Patch, Sort, Topic, Want
from copilot.records.state import Item, State
from copilot.records.turn import Turn

SORT_LABELS: dict[Sort, str] = {
    "relevance": "best match first",
    "rating": "best rated first",
    "popularity": "most reviewed first",
    "price_low": "cheapest first",
    "price_high": "dearest first",
}
TOPIC_LABELS: dict[Topic, str] = {
    "kind": "kind of product",
    "audience": "who it is for",
    "color": "colour",
    "use": "occasion",
    "other": "anything else",
}
_COMMAND_LABELS = {"undo": "Undo", "start_over": "Start over", "more": "Show more", "reject": "None of these"}
_QUOTE_CHARACTERS = 48


@dataclass(frozen=True)
class Chip:
    """One thing that was understood."""

    attribute: str
    value: str
    label: str
    # Takes the chip away.
    patch: Patch
    excluded: bool = False

    @property
    def role(self) -> str:
        return "exclusion" if self.excluded else self.attribute if self.attribute in ("budget", "sort") else "want"


def name_as_said(want: Want) -> str:
    """Someone who asked for maroon should not be told about burgundy."""
    color = lexicon.concept_of("color", want.value)
    return want.said if color and want.said in color.listed else want.value


def want_label(want: Want) -> str:
    if want.attribute == "quote":
        return f"“{shortened(want.said or want.value, _QUOTE_CHARACTERS)}”"
    if want.attribute == "size":
        return f"size {want.value}"
    return f"for {want.value}" if want.attribute == "audience" else name_as_said(want)


def exclusion_label(want: Want) -> str:
    concept = lexicon.concept_of(*want.key)
    if want.soft:
        by_degree = want.attribute in ("style", "feature", "word") and (not concept or concept.axis in (None, "fit"))
        return f"{'not too' if by_degree else 'ideally not'} {want_label(want)}"
    is_noun = re.search("(?:(?<!s)s|heel)$", want.value) or (concept and concept.suffix)
    is_adjective = want.attribute == "audience" or (want.attribute in ("style", "feature") and not is_noun)
    return f"{'not' if is_adjective or want.value.endswith('-toned') else 'no'} {want_label(want)}"


def budget_label(budget: Budget, currency: str) -> str:
    if budget.low is not None and budget.high is not None:
        return f"{money(budget.low, currency)} to {money(budget.high, currency)}"
    bounds = (("around", budget.around), ("up to", budget.high), ("from", budget.low))
    return ", ".join(f"{word} {money(amount, currency)}" for word, amount in bounds if amount is not None)


def rating_floor_label(stars: float) -> str:
    return f"{stars:g} stars or more"


def topic_label(topic: Topic) -> str:
    return TOPIC_LABELS.get(topic, topic)


def chips(item: Item) -> list[Chip]:
    found = [Chip(*want.key, want_label(want), Patch(remove=(want,))) for want in item.wants if not want.guessed]
    if item.like:
        found.append(Chip("like", item.like, "similar to your pick", Patch(like="")))
    avoided = (want for want in item.exclusions if not want.guessed)
    found += [Chip(*want.key, exclusion_label(want), Patch(remove=(want,)), True) for want in avoided]
    if price := budget_label(item.budget, item.currency):
        found.append(Chip("budget", price, price, Patch(budget=Budget())))
    if item.least_rating:
        found.append(
            Chip("rating", f"{item.least_rating:g}", rating_floor_label(item.least_rating), Patch(least_rating=0))
        )
    if item.sort != "relevance":
        found.append(Chip("sort", item.sort, SORT_LABELS[item.sort], Patch(sort="relevance")))
    return found


def guesses(item: Item) -> list[Chip]:
    """What only ranks, though the shopper did not plainly ask for it: one chip, or none."""
    loose = tuple(want for want in item.wants if want.guessed)
    named = ", ".join(want.value for want in loose)
    return [Chip("word", named, shortened(f"also: {named}", _QUOTE_CHARACTERS), Patch(remove=loose))] * bool(loose)


def understood_in(turn: Turn) -> tuple[Chip, ...]:
    """The chips of the items that a turn shows."""
    places = [shelf.item for shelf in turn.shelves] or [turn.state.focus]
    found = [chip for place in places for chip in chips_at(turn.state, place)]
    if turn.look and turn.state.total:
        total = money(turn.state.total, turn.item.currency)
        found.append(Chip("total", total, f"{total} in all", Patch(total=0)))
    return tuple(found)


def chips_at(state: State, place: int) -> list[Chip]:
    """One item's chips, whose clicks go to it whichever item is in focus."""
    found = chips(state.items[place])
    return (
        found if place == state.focus else [replace(chip, patch=replace(chip.patch, goes_to=place)) for chip in found]
    )


def flipped(chip: Chip) -> Patch | None:
    """Turns a want into an exclusion, or the other way round."""
    wants = tuple(replace(want, soft=False, must=False, guessed=False) for want in chip.patch.remove)
    if len(wants) != 1 or chip.attribute in ("kind", "budget", "quote"):
        return None
    return replace(chip.patch, remove=(), replace=wants * chip.excluded, exclude=wants * (not chip.excluded))


def item_label(item: Item) -> str:
    return joined(item.values("kind"), "or").capitalize() or "Ideas"


def look_title(look: Look) -> str:
    about = f" for {situations()[look.situation].about}" if look.situation in situations() else ""
    return ("Outfit" if look.outfit else "Ideas" if look.is_proposed else "Together") + about


def chip_changes(before: Item, after: Item) -> tuple[list[str], list[str]]:
    """The chips that came, and those that went."""
    old, new = ([chip.label for chip in (*chips(item), *guesses(item))] for item in (before, after))
    return [label for label in new if label not in old], [label for label in old if label not in new]


def describe_patch(patch: Patch, currency: str) -> list[str]:
    parts = {
        "Add": joined(map(want_label, patch.add)),
        "Set": joined(map(want_label, patch.replace)),
        "Remove": joined(map(want_label, patch.remove)),
        "Exclude": joined(map(want_label, patch.exclude)),
        "Budget": (budget_label(patch.budget, currency) or "none") if patch.budget else "",
        "Rating": rating_floor_label(patch.least_rating) if patch.least_rating else "",
        "Total": money(patch.total, currency) if patch.total else "",
        "Take": patch.choose,
        "Clear": joined(map(topic_label, patch.clear)),
        "No preference": joined(map(topic_label, patch.no_preference)),
        "Order": SORT_LABELS[patch.sort] if patch.sort else "",
        "More like": patch.like,
        "Put first": patch.pin,
        "Hide": joined(patch.dismiss),
    }
    lines = [f"{name}: {text}" for name, text in parts.items() if text]
    lines += ["Withdraw an earlier preference"] * patch.retract
    opening = ["Open a new item"] * patch.opens + ["Go to another item"] * (patch.goes_to is not None)
    opening += [_COMMAND_LABELS[patch.command]] if patch.command else []
    return [*opening, *lines, *(line for other in patch.others for line in describe_patch(other, currency))]


def search_text(item: Item) -> str:
    """What is wanted, as a phrase for a model to read. Exclusions stay out of it."""
    ordered = sorted(
        item.wants,
        key=lambda want: (
            ("audience", "color", "kind").index(want.attribute)
            if want.attribute in ("audience", "color", "kind")
            else 3
        ),
    )
    return " ".join(
        dict.fromkeys(want.said or want.value for want in ordered if want.attribute not in ("size", "budget"))
    )
