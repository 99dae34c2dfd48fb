"""A run session by session: beside another on the same sessions, or alone."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.base.text import shortened
from copilot.evaluation import labels
from copilot.evaluation.comparison import VERDICTS, Pair, gain, paired
from copilot.evaluation.metrics import session_score
from copilot.evaluation.records import Outcome, Run
from copilot.evaluation.run_files import load_transcript
from copilot.ui.common.plain import plain
from copilot.ui.common.run_widgets import inspector_link, scenario_mark
from copilot.ui.dashboard import charts

T = TypeVar("T")

_ROWS_ON_A_PAGE = 10
_LINKS = " A result opens in the inspector."


def show_sessions(run: Run, other: Run | None) -> None:
    if other and (pairs := paired(run, other)):
        _show_beside(run, other, pairs)
        return
    with st.card("Sessions", caption="Lowest score first." + _LINKS * run.has_transcripts):
        _show_table(sorted(run.outcomes, key=session_score), partial(_row_alone, run), run.id)
    st.caption("Under “Compared with”, choose a run of the same sessions to see each one side by side.")


def _show_beside(run: Run, other: Run, pairs: list[Pair]) -> None:
    left, right = st.columns([2, 5])
    with left.card("Better, same or worse", caption=f"This run, on {labels.counted(len(pairs), 'shared session')}"):
        st.altair_chart(charts.verdict_chart(pairs), alt="Sessions that went better, the same or worse, by scenario")
        difference = gain(pairs)
        interval = " (95% interval {:+.3f} to {:+.3f})".format(*difference.interval) if difference.interval else ""
        st.markdown(f"Session for session, the score differs by **{difference.mean:+.3f}**{interval}.")
    linked = run.has_transcripts or other.has_transcripts
    with right.card("Sessions", caption="Largest difference first." + _LINKS * linked):
        groups = {verdict: [pair for pair in pairs if pair.verdict == verdict] for verdict in VERDICTS}
        verdict = st.segmented_control(
            "Verdict",
            VERDICTS,
            default=next(verdict for verdict in VERDICTS if groups[verdict]),
            required=True,
            format_func=lambda verdict: f"{verdict} ({len(groups[verdict]):,})",
            label_visibility="collapsed",
        )
        ordered = sorted(groups[verdict], key=lambda pair: -abs(pair.gain))
        _show_table(ordered, partial(_row_beside, run, other), f"{run.id}{other.id}{verdict}")


def _show_table(entries: Sequence[T], row: Callable[[T], dict[str, str]], key: str) -> None:
    if not entries:
        st.caption("No session went this way.")
        return
    table, pages = st.container(), math.ceil(len(entries) / _ROWS_ON_A_PAGE)
    start = (st.pagination(pages, key=key) - 1) * _ROWS_ON_A_PAGE if pages > 1 else 0
    rows = list(map(row, entries[start : start + _ROWS_ON_A_PAGE]))
    table.table(rows, border="horizontal", hide_header=False, alt="Each session's result")


def _row_alone(run: Run, outcome: Outcome) -> dict[str, str]:
    return _first_cells(run, outcome) | {"Score": f"{session_score(outcome):.2f}"}


def _row_beside(run: Run, other: Run, pair: Pair) -> dict[str, str]:
    return _first_cells(run, pair.ours) | {charts.OTHER: _result(other, pair.theirs), "Change": f"{pair.gain:+.2f}"}


def _first_cells(run: Run, outcome: Outcome) -> dict[str, str]:
    return {
        "Session": f"{plain(outcome.sample_id)}  \n:small[{scenario_mark(outcome.scenario)}]",
        **_story(run, outcome),
        charts.THIS: _result(run, outcome),
    }


def _story(run: Run, outcome: Outcome) -> dict[str, str]:
    if not run.has_transcripts:
        return {}
    try:
        transcript = load_transcript(run, outcome.sample_id)
    except CopilotError:
        opening, product = "Its transcript cannot be read.", outcome.target_id or ""
    else:
        opening, product = transcript.steps[0].turn.said, transcript.target_title or transcript.target_id
    return {"Opening request": plain(shortened(opening, 90)), "Product": plain(shortened(product, 70))}


def _result(run: Run, outcome: Outcome) -> str:
    return inspector_link(labels.outcome_label(outcome), run, outcome.sample_id)
