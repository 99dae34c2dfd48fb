"""States and patches in plain words, for chips, replies and the inspector."""

import re
from dataclasses import dataclass
from typing import Literal

from copilot import lexicon
from copilot.base.text import joined, money, shortened
from copilot.records.patch import Budget, Patch, Sort, Topic, Want
from copilot.records.state import State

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
    label: str
    role: Literal["want", "exclusion", "budget", "sort"]
    # Takes the chip away.
    patch: Patch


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


def budget_label(budget: Budget) -> str:
    if budget.low is not None and budget.high is not None:
        return f"{money(budget.low)} to {money(budget.high)}"
    bounds = (("around", budget.around), ("up to", budget.high), ("from", budget.low))
    return ", ".join(f"{word} {money(amount)}" for word, amount in bounds if amount is not None)


def topic_label(topic: Topic) -> str:
    return TOPIC_LABELS.get(topic, topic)


def chips(state: State) -> list[Chip]:
    loose = tuple(want for want in state.wants if want.attribute == "word" and want.soft)
    found = [Chip(want_label(want), "want", Patch(remove=(want,))) for want in state.wants if want not in loose]
    if loose:
        found.append(
            Chip(
                shortened("also: " + ", ".join(want.value for want in loose), _QUOTE_CHARACTERS),
                "want",
                Patch(remove=loose),
            )
        )
    if state.like:
        found.append(Chip("similar to your pick", "want", Patch(like="")))
    found += [Chip(exclusion_label(want), "exclusion", Patch(remove=(want,))) for want in state.exclusions]
    if state.budget != Budget():
        found.append(Chip(budget_label(state.budget), "budget", Patch(budget=Budget())))
    if state.sort != "relevance":
        found.append(Chip(SORT_LABELS[state.sort], "sort", Patch(sort="relevance")))
    return found


def state_changes(before: State, after: State) -> tuple[list[str], list[str]]:
    """The chips that came, and those that went."""
    old, new = ([chip.label for chip in chips(state)] for state in (before, after))
    return [label for label in new if label not in old], [label for label in old if label not in new]


def describe_patch(patch: Patch) -> list[str]:
    parts = {
        "Add": joined(map(want_label, patch.add)),
        "Set": joined(map(want_label, patch.replace)),
        "Remove": joined(map(want_label, patch.remove)),
        "Exclude": joined(map(want_label, patch.exclude)),
        "Budget": (budget_label(patch.budget) or "none") if patch.budget else "",
        "Clear": joined(map(topic_label, patch.clear)),
        "No preference": joined(map(topic_label, patch.no_preference)),
        "Order": SORT_LABELS[patch.sort] if patch.sort else "",
        "More like": patch.like,
        "Put first": patch.pin,
        "Hide": joined(patch.dismiss),
    }
    lines = [f"{name}: {text}" for name, text in parts.items() if text]
    lines += ["Withdraw an earlier preference"] * patch.retract
    return [_COMMAND_LABELS[patch.command], *lines] if patch.command else lines


def search_text(state: State) -> str:
    """What is wanted, as a phrase for a model to read. Exclusions stay out of it."""
    ordered = sorted(
        state.wants,
        key=lambda want: (
            ("audience", "color", "kind").index(want.attribute)
            if want.attribute in ("audience", "color", "kind")
            else 3
        ),
    )
    return " ".join(
        dict.fromkeys(want.said or want.value for want in ordered if want.attribute not in ("size", "budget"))
    )
