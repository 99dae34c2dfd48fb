"""How well messages are read, as measured when the shipped weights were fitted."""

import json
from collections.abc import Mapping

import streamlit as st

from copilot.ui.dashboard.shopper_charts import tally_chart
from copilot.ui.inspector.reading import ACT_LABELS, ROLE_LABELS
from copilot.understanding.word_vectors import WEIGHTS

_READERS = {"words_alone": "Words alone", "with_encoder": "With the encoder"}
_WHOLE = (
    "Of the messages that name a kind, colour, material or style, those with each read as wanted, avoided or neither."
)

Tallies = Mapping[str, tuple[int, int]]


def show_reading_quality() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        reader = st.segmented_control(
            "Reader", list(_READERS), default="words_alone", required=True, format_func=_READERS.__getitem__,
            label_visibility="collapsed",
        )  # fmt: skip
        figures = json.loads((WEIGHTS / f"{reader}.json").read_bytes())
        st.caption(
            f"On {figures['kept_aside']:,} model-written, model-labelled messages, in voices that the reader was not "
            f"fitted on. It was fitted on {figures['fitted_on']:,} others. The catalog plays no part."
        )
    grid = st.grid(3, min_column_width=150)
    grid.metric("Whole messages", _share(figures["messages"]), help=_WHOLE, border=True)
    grid.metric("Terms given the right role", _share(figures["roles"]), border=True)
    grid.metric("Messages given the right act", _share(figures["acts"]), border=True)
    grid = st.grid(2, min_column_width=340)
    for title, caption, tallies, names in (
        ("By role", "What the shopper means by each term", figures["roles"], ROLE_LABELS),
        ("By act", "What the message does", figures["acts"], ACT_LABELS),
    ):
        named = {names.get(label, label).capitalize(): tally for label, tally in tallies.items()}
        grid.card(title, caption=f"{caption}, commonest first").altair_chart(tally_chart(named), alt=title)


def _share(tallies: Tallies) -> str:
    right, tried = map(sum, zip(*tallies.values(), strict=True))
    return f"{right / tried:.1%}"
