"""The product that the shopper had in mind, which only the evaluation knows."""

import streamlit as st

from copilot.evaluation.records import Transcript
from copilot.evaluation.standing import verdict
from copilot.text import joined
from copilot.ui.inspector.charts import rank_chart
from copilot.ui.plain import plain
from copilot.ui.run_widgets import scenario_mark


def show_target(transcript: Transcript, turn: int) -> None:
    with st.container(border=True):
        left, right = st.columns([3, 2], gap="large")
    with left:
        result = ":green-badge[:material/check: Hit]" if transcript.outcome.hit else ":red-badge[:material/close: Miss]"
        st.markdown(f"{result} :gray-badge[:material/visibility_off: Target, hidden from the copilot]")
        st.markdown(f"**{plain(transcript.target_title or transcript.target_id)}**")
        st.markdown(plain(verdict(transcript)))
        profile = [f"Profile: {joined(transcript.profile_tags)}"] if transcript.profile_tags else []
        st.caption(" · ".join([scenario_mark(transcript.scenario), *map(plain, [transcript.target_id, *profile])]))
    right.altair_chart(rank_chart(transcript, turn), alt="The target's rank after each turn")


def show_standing(transcript: Transcript, turn: int) -> None:
    step = transcript.steps[turn - 1]
    sentence = step.standing.reason or f"It was shown at number {step.standing.rank}."
    if not step.standing.reason and turn < transcript.first_counting_turn:
        sentence += " That does not count, since the shopper has yet to change their mind."
    st.caption(f":material/visibility_off: The target on this turn: {plain(sentence[0].lower() + sentence[1:])}")
    if step.error:
        st.error(plain(step.error), title="The agent failed, which counts as an empty turn", icon=":material/error:")
