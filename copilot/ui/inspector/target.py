"""The product that the shopper had in mind, which only the evaluation knows."""

import streamlit as st

from copilot.base.text import joined
from copilot.evaluation.records import Standing, Transcript
from copilot.evaluation.standing import verdict
from copilot.evaluation.why_not import contest_in_run, search_behind
from copilot.ui.common.opening import copilot_if_ready
from copilot.ui.common.plain import plain
from copilot.ui.common.run_widgets import scenario_mark
from copilot.ui.inspector.charts import rank_chart
from copilot.ui.inspector.contest import show_contest


def show_target(transcript: Transcript, turn: int) -> None:
    card, outcome = st.container(border=True, gap="xsmall"), transcript.outcome
    left, right = card.columns([3, 2], gap="medium")
    with left:
        miss = f":red-badge[:material/close: Miss, lost at: {plain(outcome.lost_at.lower())}]"
        result = ":green-badge[:material/check: Hit]" if outcome.hit else miss
        st.markdown(f"{result} :gray-badge[:material/visibility_off: Target, hidden from the copilot]")
        st.markdown(f"**{plain(transcript.target_title or transcript.target_id)}**")
        st.markdown(plain(verdict(transcript)))
        profile = [f"Profile: {joined(transcript.profile_tags)}"] if transcript.profile_tags else []
        st.caption(" · ".join([scenario_mark(transcript.scenario), *map(plain, [transcript.target_id, *profile])]))
    right.altair_chart(rank_chart(transcript, turn), alt="The target's rank after each turn")
    with card.expander("The whole conversation", icon=":material/forum:", type="compact"):
        _show_conversation(transcript)


def _show_conversation(transcript: Transcript) -> None:
    rows = [
        {
            "Turn": str(number),
            "Shopper": plain(step.turn.said),
            "Copilot": plain(step.turn.message),
            "Target": _in_short(step.standing),
        }
        for number, step in enumerate(transcript.steps, 1)
    ]
    st.table(rows, border="horizontal", hide_header=False, alt="Both messages of each turn, and where the target stood")


def _in_short(standing: Standing) -> str:
    if not standing.lost_at:
        return f"**Shown at number {standing.rank}**"
    return f"Ranked number {standing.rank:,}" if standing.rank else f"Lost at: {plain(standing.lost_at.lower())}"


def show_standing(transcript: Transcript, turn: int, fingerprint: str | None) -> None:
    step = transcript.steps[turn - 1]
    sentence = step.standing.reason or f"It was shown at number {step.standing.rank}."
    if not step.standing.reason and turn < transcript.first_counting_turn:
        sentence += " That does not count, since the shopper has yet to change their mind."
    st.caption(f":material/visibility_off: The target on this turn: {plain(sentence[0].lower() + sentence[1:])}")
    if step.error:
        st.error("The agent failed, which counts as an empty turn. The run file has why.", icon=":material/error:")
    elif step.standing.lost_at:
        turns = [each.turn for each in transcript.steps[:turn]]
        searched = turns[search_behind(turns) - 1]
        contest = contest_in_run(searched, transcript.target_id, transcript.target_title, step.standing)
        with st.card("Why not the target?", caption="Beside the last product that made the list"):
            show_contest(contest, "Target", copilot_if_ready(fingerprint) if fingerprint else None)
