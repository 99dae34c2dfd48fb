"""Two runs on the same sessions: which went better, the same or worse."""

import math

import streamlit as st

from copilot.evaluation import labels
from copilot.evaluation.comparison import VERDICTS, Pair, gain, paired
from copilot.evaluation.records import Run
from copilot.ui.dashboard import charts
from copilot.ui.plain import plain
from copilot.ui.run_widgets import inspector_link, scenario_mark

_ROWS_ON_A_PAGE = 10


def show_sessions(run: Run, other: Run | None) -> None:
    pairs = paired(run, other) if other else []
    if not other or not pairs:
        st.caption("Under “Compared with”, choose a run of the same sessions to see each one side by side.")
        return
    left, right = st.columns([2, 3])
    with left.card("Better, same or worse", caption=f"This run, on {labels.counted(len(pairs), 'shared session')}"):
        st.altair_chart(charts.verdict_chart(pairs), alt="Sessions that went better, the same or worse, by scenario")
        difference = gain(pairs)
        interval = " (95% interval {:+.3f} to {:+.3f})".format(*difference.interval) if difference.interval else ""
        st.markdown(f"Session for session, the score differs by **{difference.mean:+.3f}**{interval}.")
    with right.card("Sessions", caption="Largest difference first. A result opens in the inspector."):
        groups = {verdict: [pair for pair in pairs if pair.verdict == verdict] for verdict in VERDICTS}
        verdict = st.segmented_control(
            "Verdict",
            VERDICTS,
            default=next(verdict for verdict in VERDICTS if groups[verdict]),
            required=True,
            format_func=lambda verdict: f"{verdict} ({len(groups[verdict]):,})",
            label_visibility="collapsed",
        )
        _show_table(
            run, other, sorted(groups[verdict], key=lambda pair: -abs(pair.gain)), f"{run.id}{other.id}{verdict}"
        )


def _show_table(run: Run, other: Run, pairs: list[Pair], key: str) -> None:
    if not pairs:
        st.caption("No session went this way.")
        return
    table, pages = st.container(), math.ceil(len(pairs) / _ROWS_ON_A_PAGE)
    start = (st.pagination(pages, key=key) - 1) * _ROWS_ON_A_PAGE if pages > 1 else 0
    rows = [
        {
            "Session": plain(pair.ours.sample_id),
            "Scenario": scenario_mark(pair.ours.scenario),
            charts.THIS: inspector_link(labels.outcome_label(pair.ours), run, pair.ours.sample_id),
            charts.OTHER: inspector_link(labels.outcome_label(pair.theirs), other, pair.ours.sample_id),
            "Score": f"{pair.gain:+.2f}",
        }
        for pair in pairs[start : start + _ROWS_ON_A_PAGE]
    ]
    table.table(rows, border="horizontal", hide_header=False, alt="Each session's result in both runs")
