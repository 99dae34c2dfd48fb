"""Which question to ask: the one that best splits what is left, weighted by how likely an answer is."""

from dataclasses import dataclass

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.memory.labels import budget_label
from copilot.records.patch import Attribute, Budget, Patch, Topic, Want
from copilot.records.state import Item
from copilot.records.turn import Choice

# How likely a shopper is to have an answer: few name a brand.
ANSWER_LIKELIHOOD: dict[Attribute, float] = {
    "kind": 1.0,
    "audience": 1.0,
    "budget": 0.75,
    "color": 0.6,
    "material": 0.45,
    "use": 0.3,
    "style": 0.3,
    "feature": 0.25,
    "size": 0.15,
    "brand": 0.15,
}
# The open question splits nothing that can be counted, so it has a set value: high until it has been asked twice.
_OPEN_VALUES = (0.62, 0.62, 0.2)
# An assistant first finds out who it is for. The budget soon gets a question of its own, and should not come up twice.
_AS_A_SUGGESTION = {"audience": 2.0, "budget": 0.1}
_LEAST_VALUE = 0.05
_OPTIONS = 4
_SAMPLE = 150


@dataclass(frozen=True)
class Split:
    value: float
    options: tuple[Want, ...] = ()


@dataclass(frozen=True)
class Question:
    topic: Topic | None
    # What the answer buttons are about. An open question borrows those of the best particular one.
    about: Attribute | None = None
    answers: tuple[Choice, ...] = ()


def weigh_questions(index: Index, item: Item, candidates: np.ndarray, asked: list[Topic]) -> dict[Topic, Split]:
    known = {want.attribute for want in item.wants if not want.soft} - {"style", "feature"}
    known |= {"budget"} if item.budget != Budget() else set()
    if set(item.values("kind")) & {"clothing", "shoes", "jewelry", "accessories"}:
        known.discard("kind")
    if item.values("audience") == ["kids"]:
        known.discard("audience")
    sample = candidates[:_SAMPLE]
    splits: dict[Topic, Split] = {}
    for attribute, likelihood in ANSWER_LIKELIHOOD.items():
        if len(sample) and attribute not in known and attribute not in item.settled and attribute not in asked:
            split = _split(index, item, attribute, sample)
            if split.value * likelihood >= _LEAST_VALUE:
                splits[attribute] = Split(split.value * likelihood, split.options)
    # Until the kind of product is known, no other answer is worth much.
    if not item.values("kind", firm=True) and "kind" not in (*item.settled, *asked):
        if hinted := tuple(Want("kind", name) for name in item.values("kind")):
            splits["kind"] = Split(1.0, hinted)
        elif "kind" in splits:
            splits["kind"] = Split(1.0, splits["kind"].options)
    if "other" not in item.settled and len(sample) > 1:
        splits["other"] = Split(_OPEN_VALUES[min(asked.count("other"), len(_OPEN_VALUES) - 1)])
    return splits


def pose(
    index: Index, splits: dict[Topic, Split], topic: Topic | None, candidates: np.ndarray, matching: np.ndarray
) -> Question:
    if topic is None:
        return Question(None)
    particular = [name for name in ANSWER_LIKELIHOOD if name in splits and topic in (name, "other")]
    about = max(particular, key=lambda name: splits[name].value * _AS_A_SUGGESTION.get(name, 1), default=None)
    answers: list[Choice] = []
    if about == "budget":
        answers = _price_answers(index.prices[candidates[:_SAMPLE]], index.prices[matching])
    elif about:
        for want in splits[about].options:
            if count := np.count_nonzero(index.facets.matches(want) & matching):
                answers.append(Choice(want.value[0].upper() + want.value[1:], Patch(replace=(want,)), int(count)))
    answers.sort(key=lambda choice: 0 if about == "budget" else -(choice.count or 0))
    declined = tuple(dict.fromkeys([topic, about or topic]))
    return Question(
        topic, about if answers else None, (*answers, Choice("No preference", Patch(no_preference=declined)))
    )


def _split(index: Index, item: Item, attribute: Attribute, rows: np.ndarray) -> Split:
    """(1 - share of the commonest value) x (share that have a value)."""
    if attribute == "budget":
        prices = index.prices[rows]
        prices = prices[prices > 0]
        return Split(
            _spread(np.bincount((3 * np.log(prices / prices.min())).astype(int)), len(rows)) if len(prices) else 0.0
        )
    if attribute == "size":
        return _size_split(index, rows)
    values = index.facets.main_values(attribute)[rows]
    numbers, counts = np.unique(values[values >= 0], return_counts=True)
    ruled_out = {want.value for want in (*item.wants, *item.exclusions)}
    names = [index.facets.value_name(attribute, number) for number in numbers]
    if attribute == "audience" and {"boys", "girls"} & set(names):
        ruled_out.add("kids")
    open_axes = np.array([name not in ruled_out and not _axis_is_known(name, item) for name in names], bool)
    order = [place for place in np.argsort(-counts, kind="stable") if open_axes[place]]
    return Split(
        _spread(counts[open_axes], len(rows)), tuple(Want(attribute, names[place]) for place in order[:_OPTIONS])
    )


def _axis_is_known(name: str, item: Item) -> bool:
    concept = lexicon.concepts().get(name)
    if not concept or not concept.axis or concept.attribute not in ("style", "feature"):
        return False
    return any(other and other.axis == concept.axis for other in (lexicon.concept_of(*want.key) for want in item.wants))


def _size_split(index: Index, rows: np.ndarray) -> Split:
    sized = rows[index.arrays["size_counts"][rows] > 0]
    if len(sized) < len(rows) / 2:
        return Split(0.0)
    common = sorted(index.facets.sizes, key=lambda size: -len(index.facets.sizes[size]))[:24]
    counts = {size: int(index.facets.matches(Want("size", size))[sized].sum()) for size in common}
    options = [size for size in sorted(counts, key=lambda size: -counts[size]) if counts[size]][:_OPTIONS]
    return Split(
        (1 - min((counts[size] for size in options), default=len(sized)) / len(sized)) * len(sized) / len(rows),
        tuple(Want("size", size) for size in options),
    )


def _spread(counts: np.ndarray, total: int) -> float:
    return float((counts.sum() - counts.max()) / total) if len(counts) else 0.0


def _price_answers(sample: np.ndarray, matching: np.ndarray) -> list[Choice]:
    prices = np.sort(sample[sample > 0])
    step = 5 if prices[len(prices) // 2] < 100 else 25
    limits = sorted({float(step * np.ceil(prices[len(prices) * quarter // 4] / step)) for quarter in (1, 2, 3)})
    choices = [(Budget(high=limit), int(np.count_nonzero(matching <= limit))) for limit in limits]
    return [
        Choice(budget_label(budget).capitalize(), Patch(budget=budget), count) for budget, count in choices if count
    ]
