"""The message with its spans marked, each with its role and the model's confidence."""

import streamlit as st

from copilot.records.span import Span
from copilot.records.turn import Turn
from copilot.ui.common.plain import plain

ROLE_LABELS = {
    "none": "not about the product", "want": "wanted", "must": "must have", "nice": "nice to have", "avoid": "avoided",
    "less": "not too much", "drop": "withdrawn", "mention": "only mentioned", "card": "points at a card",
    "ask": "asked about", "max": "at most", "min": "at least", "around": "around", "total": "in all", "size": "size",
    "stars": "rating floor",
}  # fmt: skip
ACT_LABELS = {
    "search": "search or refine", "instead": "replace the item", "also": "add an item", "back": "go back to an item",
    "question": "ask about a product", "compare": "compare products", "advice": "ask for advice",
    "knowledge": "ask a general question", "range": "ask what there is", "choose": "choose a product",
    "similar": "more like one", "dismiss": "turn one down", "reject": "turn all down", "more": "see more",
    "restart": "start over", "shrug": "no preference", "yes": "agree", "enough": "no more questions",
    "chat": "small talk", "service": "ask about orders", "goods": "other goods", "need": "tell of a need",
    "match": "go with something", "stretch": "stretch the budget", "undo": "undo a step", "recap": "ask for a recap",
    "greeting": "greet", "thanks": "thank", "goodbye": "say goodbye", "help": "ask what it can do",
}  # fmt: skip
_COLORS = {
    "avoid": "red",
    "less": "red",
    "drop": "orange",
    "none": "gray",
    "mention": "gray",
    "card": "blue",
    "ask": "blue",
}


def show_reading(turn: Turn) -> None:
    if turn.trace.spans:
        st.markdown(
            f":small[:gray[The message, with each role and its confidence]]  \n{marked(turn.said, turn.trace.spans)}"
        )
    if acts := sorted(turn.trace.acts.items(), key=lambda pair: -pair[1]):
        named = ", ".join(f"{plain(ACT_LABELS.get(act, act))} ({chance:.0%})" for act, chance in acts)
        st.markdown(f":small[:gray[What it does]]  \n{named[0].upper()}{named[1:]}")


def marked(message: str, spans: tuple[Span, ...]) -> str:
    pieces, done = [], 0
    several = any(span.item for span in spans)
    for span in sorted(spans, key=lambda span: span.start):
        if span.start >= done:
            note = f"{ROLE_LABELS[span.role]}{f', item {span.item + 1}' * several}, {span.confidence:.0%}"
            text = plain(message[span.start : span.end])
            pieces += [
                plain(message[done : span.start]),
                f":{_COLORS.get(span.role, 'green')}-background[**{text}** :small[{note}]]",
            ]
            done = span.end
    return " ".join([*pieces, plain(message[done:])]).strip()
