"""What the model is told about each token, beside the word itself: its term, and how that stands to the chat."""

import numpy as np

from copilot import lexicon
from copilot.records.patch import Budget, Want
from copilot.understanding.reading import Context
from copilot.understanding.terms import Term
from copilot.understanding.tokens import Token

_CLASSES = "kind audience color material style feature use brand budget person topic number word filler mark"
_TOPICS = "kind audience color material size style brand budget feature use other"
_FACTS = (
    "opens_term capital all_capitals plural part pattern trouble small_number middle_number long_number decimal "
    "wanted excluded rival near_focus earlier_item answers shown has_kind has_budget has_exclusion has_earlier"
)
NAMES = (*_CLASSES.split(), *_FACTS.split(), *(f"asked_{topic}" for topic in _TOPICS.split()))
_COLUMNS = {name: column for column, name in enumerate(NAMES)}


def features_of(tokens: list[Token], terms: list[Term], context: Context) -> np.ndarray:
    table = np.zeros((len(tokens), len(NAMES)), np.float32)
    table[:, _columns(_of_the_chat(context))] = 1
    cells = []
    for term in terms:
        columns = _columns(_of_a_term(term, context))
        cells += [place * len(NAMES) + column for place in range(term.first, term.last) for column in columns]
        cells += [term.first * len(NAMES) + column for column in _columns(_of_its_opening(tokens, term.first))]
    table.put(cells, 1)
    return table


def _columns(facts: dict[str, object]) -> list[int]:
    return [_COLUMNS[name] for name, holds in facts.items() if holds and name in _COLUMNS]


def _of_the_chat(context: Context) -> dict[str, object]:
    item = context.item
    return {
        "shown": item.wants or context.shown,
        "has_kind": item.values("kind", firm=True),
        "has_budget": item.budget != Budget(),
        "has_exclusion": item.exclusions,
        "has_earlier": len(context.state.items) > 1,
        **{f"asked_{topic}": True for topic in context.topics},
    }


def _of_its_opening(tokens: list[Token], place: int) -> dict[str, object]:
    text = tokens[place].text
    inside_a_sentence = place > 0 and tokens[place - 1].word not in ".!?"
    facts: dict[str, object] = {"opens_term": True, "capital": inside_a_sentence and text.istitle() and len(text) > 1}
    facts["all_capitals"] = text.isupper() and text != "I"
    if text.isascii() and text.isdigit():
        facts["long_number" if len(text) > 3 else "small_number" if int(text) <= 16 else "middle_number"] = True
    return facts | {"decimal": tokens[place].is_number and "." in text}


def _of_a_term(term: Term, context: Context) -> dict[str, object]:
    facts: dict[str, object] = {term.attribute: True}
    if not term.is_content or term.attribute == "number":
        return facts
    item, meanings = context.item, term.meanings or (Want("word", term.text),)
    concept, topic = lexicon.concept_of(*meanings[0].key), term.value if term.attribute == "topic" else term.attribute
    kind = term.kind.value if term.kind else ""
    wanted = any(_is_among(want, item.wants) for want in meanings)
    others = (name for other in context.other_items.values() for name in other.values("kind"))
    return facts | {
        "plural": kind and term.text.endswith("s") and not term.text.endswith("ss"),
        "part": concept and concept.part,
        "pattern": concept and concept.axis == "pattern",
        "trouble": is_a_trouble(term),
        "wanted": wanted,
        "excluded": any(_is_among(want, item.exclusions) for want in meanings),
        "rival": not wanted and topic != "word" and any(want.attribute == topic for want in item.wants),
        "near_focus": kind and any(lexicon.are_near(kind, held) for held in item.values("kind")),
        "earlier_item": kind and any(lexicon.are_near(kind, name) for name in others),
        "answers": ("audience" if topic == "person" else topic) in context.topics,
    }


def _is_among(want: Want, held: tuple[Want, ...]) -> bool:
    return any(want.key == other.key for other in held)


def is_a_trouble(term: Term) -> bool:
    """ "Itchy" asks for something soft, negated or not."""
    concepts = (lexicon.concept_of(*want.key) for want in term.meanings)
    return any(concept and {term.text, term.text.removesuffix("s")} & set(concept.against) for concept in concepts)
