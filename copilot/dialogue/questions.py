"""Which question to ask: the one that best splits what is left, weighted by how likely an answer is."""

from dataclasses import dataclass, replace

import numpy as np

from copilot.base.text import capitalized
from copilot.dialogue.splits import Split, by_price, splits_of
from copilot.index.catalog_index import Index
from copilot.memory.labels import budget_label
from copilot.records.patch import Attribute, Budget, Patch, Topic, Want
from copilot.records.state import Item
from copilot.records.turn import Choice
from copilot.search.filters import Filtered

# How likely a shopper is to have an answer: few name a brand.
ANSWER_LIKELIHOOD: dict[Attribute, float] = {
    "kind": 1.0,
    "audience": 1.0,
    "color": 0.7,
    "budget": 0.5,
    "style": 0.55,
    "material": 0.45,
    "feature": 0.35,
    "use": 0.3,
    "size": 0.15,
    "brand": 0.15,
}
# The open question splits nothing that can be counted, so it has a set value: high until it has been asked twice.
_OPEN_VALUES = (0.62, 0.62, 0.2)
# Beside an open question, an assistant finds out who it is for and what is particular to these products. The colour
# and the budget get questions of their own, and should not come up twice.
_AS_A_SUGGESTION = {"audience": 3.0, "color": 0.1, "budget": 0.1}
# A shop records an attribute because its buyers choose by it.
_OWN_PREFERRED = 2.0
_LEAST_VALUE = 0.05
_DEPARTMENTS = {"clothing", "shoes", "jewelry", "accessories"}


@dataclass(frozen=True)
class Question:
    topic: Topic | None
    # What the answer buttons are about. An open question borrows those of the best particular one.
    about: Attribute | None = None
    answers: tuple[Choice, ...] = ()
    # As in a Split.
    subject: str = ""
    # Its whole wording, where that is not the topic's usual one.
    text: str = ""


def weigh_questions(
    index: Index, item: Item, rows: np.ndarray, asked: list[Topic], *, gift: bool = False
) -> dict[Topic, Split]:
    known = {want.attribute for want in item.wants if not want.soft} - {"style", "feature"}
    known |= {"budget"} if item.budget != Budget() else set()
    if set(item.values("kind")) & _DEPARTMENTS:
        known.discard("kind")
    if item.values("audience") == ["kids"]:
        known.discard("audience")
    splits: dict[Topic, Split] = {}
    for attribute, likelihood in ANSWER_LIKELIHOOD.items():
        if len(rows) and attribute not in known and attribute not in item.settled and attribute not in asked:
            found = [by_price(index.prices[rows])] if attribute == "budget" else splits_of(index, item, attribute, rows)
            split = max(found, key=_preference)
            if split.value * likelihood >= _LEAST_VALUE:
                splits[attribute] = replace(split, value=split.value * likelihood)
    # Until the kind of product is known, no other answer is worth much.
    if not item.values("kind", firm=True) and "kind" not in (*item.settled, *asked):
        if hinted := tuple(Want("kind", name) for name in item.values("kind")):
            splits["kind"] = Split(1.0, hinted)
        elif "kind" in splits and not item.values("word", firm=True):
            splits["kind"] = Split(1.0, splits["kind"].options)
    # Someone buying a gift may not know the colour or the size, but knows what they want to spend.
    if gift and "budget" in splits:
        splits["budget"] = Split(1.1)
    if "other" not in item.settled and len(rows) > 1:
        splits["other"] = Split(_OPEN_VALUES[min(asked.count("other"), len(_OPEN_VALUES) - 1)])
    return splits


def pose(
    index: Index, splits: dict[Topic, Split], topic: Topic | None, rows: np.ndarray, filtered: Filtered
) -> Question:
    if topic is None:
        return Question(None)
    particular = [name for name in ANSWER_LIKELIHOOD if name in splits and topic in (name, "other")]
    about = max(particular, key=lambda name: _preference(splits[name]) * _AS_A_SUGGESTION.get(name, 1), default=None)
    answers: list[Choice] = []
    if about == "budget":
        answers = _price_answers(filtered.prices[rows], filtered.prices[filtered.matching], index.currency)
    elif about:
        for want in splits[about].options:
            if count := np.count_nonzero(index.facets.matches(want) & filtered.matching):
                label = want.value.rpartition(": ")[2] if splits[about].own else want.value
                answers.append(Choice(label[0].upper() + label[1:], Patch(replace=(want,)), int(count)))
        answers.sort(key=lambda choice: -(choice.count or 0))
    shrug = Choice("No preference", Patch(no_preference=tuple(dict.fromkeys([topic, about or topic]))))
    if not about or not answers:
        return Question(topic, None, (shrug,))
    return Question(topic, about, (*answers, shrug), splits[about].subject)


def _preference(split: Split) -> float:
    return split.value * (_OWN_PREFERRED if split.own else 1)


def _price_answers(sample: np.ndarray, matching: np.ndarray, currency: str) -> list[Choice]:
    prices = np.sort(sample[sample > 0])
    if not len(prices):
        return []
    step = 5 if prices[len(prices) // 2] < 100 else 25
    limits = sorted({float(step * np.ceil(prices[len(prices) * quarter // 4] / step)) for quarter in (1, 2, 3)})
    choices = [(Budget(high=limit), int(np.count_nonzero(matching <= limit))) for limit in limits]
    return [
        Choice(capitalized(budget_label(budget, currency)), Patch(budget=budget), count)
        for budget, count in choices
        if count
    ]
