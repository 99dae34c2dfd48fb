"""The review page's reports and cases."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.base.text import shortened
from copilot.evaluation.review import reports
from copilot.evaluation.review.cases import faults_of
from copilot.evaluation.review.corrections import described
from copilot.evaluation.review.reports import Report
from copilot.evaluation.review.training_lines import training_line
from copilot.ui.common.opening import copilot_if_ready
from copilot.ui.common.plain import plain
from copilot.ui.review.correcting import ask_what_was_meant

_ON_A_PAGE = 8


def show_reports(waiting: Sequence[Report]) -> None:
    if not waiting:
        st.caption("No report is waiting. Under each reply in the chat, “Wrong reply?” sends one here.")
    for report in _one_page(waiting, "reports"):
        with st.container(border=True, gap="xsmall"):
            _show(report)
            if not report.correction.can_be_checked and (copilot := copilot_if_ready(report.catalog)):
                with st.expander("Say what was meant, to make it a case", type="compact"):
                    report = replace(report, correction=ask_what_was_meant(copilot, report.turns[-1], report.id))
            with st.container(horizontal=True):
                ready = report.correction.can_be_checked
                if st.button("Make it a case", f"case-{report.id}", type="primary", disabled=not ready):
                    _do(reports.make_case, report)
                _offer_deletion("reports", report)


def show_cases(cases: Sequence[Report]) -> None:
    st.caption("`shopping-copilot check` replays every case against the current code, as this page does for these.")
    for case in _one_page(cases, "cases"):
        with st.container(border=True, gap="xsmall"):
            if not (copilot := copilot_if_ready(case.catalog)):
                st.markdown(":gray-badge[Not replayed] Its catalog is not ready here.")
            elif faults := faults_of(copilot, case):
                st.markdown(f":red-badge[:material/close: Fails] {plain(' '.join(faults))}")
            else:
                st.markdown(":green-badge[:material/check: Passes]")
            _show(case)
            _offer_deletion("cases", case)


def _show(report: Report) -> None:
    turn, correction = report.turns[-1], report.correction
    st.markdown(f"**{plain(turn.said)}**  \n:gray[{plain(turn.message)}]")
    meant = list(map(described, correction.changes))
    if correction.product_id:
        meant.append(f"“{shortened(correction.product_title, 80)}” should be shown")
    if meant:
        st.markdown(" ".join(f":orange-badge[{plain(each)}]" for each in meant))
    if report.note:
        st.markdown(f":gray[Their note] {plain(report.note)}")
    if line := training_line(report):
        st.code(line, language=None, wrap_lines=True)
    st.caption(
        plain(f"Turn {len(report.turns)} · {report.catalog_name} · {report.created:%d %b %H:%M} UTC · {report.id}")
    )
    if earlier := report.turns[:-1]:
        rows = [{"Shopper": plain(one.said), "Copilot": plain(one.message)} for one in earlier]
        st.expander("The turns before it", type="compact").table(
            rows, border="horizontal", hide_header=False, alt="The earlier turns"
        )


def _offer_deletion(folder: reports.Folder, report: Report) -> None:
    with st.popover("Delete", type="tertiary", icon=":material/delete:", key=f"deleting-{folder}-{report.id}"):
        if st.button("Delete it for good", f"delete-{folder}-{report.id}"):
            _do(lambda report: reports.delete(folder, report.id), report)


def _do(change: Callable[[Report], None], report: Report) -> None:
    try:
        change(report)
    except CopilotError as error:
        st.error(plain(str(error)), icon=":material/error:")
    else:
        st.rerun()


def _one_page(entries: Sequence[Report], name: str) -> Sequence[Report]:
    pages = math.ceil(len(entries) / _ON_A_PAGE)
    start = (st.pagination(pages, key=f"{name}-{pages}") - 1) * _ON_A_PAGE if pages > 1 else 0
    return entries[start : start + _ON_A_PAGE]
