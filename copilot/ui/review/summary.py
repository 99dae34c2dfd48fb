"""The review page's summary."""

from collections.abc import Sequence

import streamlit as st

from copilot.base.text import shortened
from copilot.evaluation.labels import counted
from copilot.evaluation.records import Run
from copilot.evaluation.review.reports import Report
from copilot.evaluation.review.troubles import Troubles, sum_up
from copilot.evaluation.run_files import all_runs
from copilot.ui.common.plain import plain

_COMMONEST = 6


def show_summary(reports: Sequence[Report]) -> None:
    games = [run for run in all_runs()[0] if run.shopper == "people"]
    version = (
        [(report.id, report.correction.changes) for report in reports],
        [(run.id, len(run.outcomes)) for run in games],
    )
    troubles = _summed_up(reports, games, repr(version))
    st.caption(f"From {counted(troubles.conversations, 'conversation')}: reports, cases and shared games.")
    grid = st.grid(3, min_column_width=280)
    for title, caption, counts in (
        ("Words not understood", "In no word list, or missed", troubles.words),
        ("Wants given up", "Set aside because nothing matched", troubles.given_up),
        ("Requests with no result", "No product was shown", troubles.no_result),
    ):
        with grid.card(title, caption=caption):
            lines = [f"{plain(shortened(text, 80))} :gray[× {count:,}]" for text, count in counts.most_common()]
            st.markdown("  \n".join(lines[:_COMMONEST]) or ":gray[None so far]")
            if rest := lines[_COMMONEST:200]:
                st.expander(f"The next {len(rest)}", type="compact").markdown("  \n".join(rest))


@st.cache_data(max_entries=2, show_spinner="Reading the conversations")
def _summed_up(_reports: Sequence[Report], _games: Sequence[Run], version: str) -> Troubles:
    return sum_up(_reports, _games)
