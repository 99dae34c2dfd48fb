"""Saying what was meant: the visitor's dialog, whose fields the host can use too."""

from dataclasses import replace

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.base.limits import REPORTS_OF_ONE_VISITOR
from copilot.engine.core import Copilot
from copilot.evaluation.review import reports
from copilot.evaluation.review.corrections import terms_of, with_missed
from copilot.evaluation.review.reports import Correction, Stance
from copilot.records.saved_chat import SavedChat
from copilot.records.turn import Turn
from copilot.ui.common.plain import plain
from copilot.ui.common.product_finder import find_product
from copilot.ui.common.visitor import visitor_store

_STANCES: dict[Stance, str] = {"wanted": "Want it", "excluded": "Rule it out", "absent": "Neither"}
_LIMITS = ("budget", "total", "rating", "sort", "like")


def report_reply(copilot: Copilot, chat: SavedChat, number: int) -> None:
    turn, key = chat.turns[number - 1], f"report-{chat.id}-{number}"
    st.markdown(f":gray[You said] {plain(turn.said)}  \n:gray[The reply] {plain(turn.message)}")
    correction = ask_what_was_meant(copilot, turn, key)
    note = st.text_input("Anything else? (optional)", key=f"{key}-note", max_chars=500)
    agreed = st.checkbox("Share this turn and those before it with the host of this app", key=f"{key}-agreed")
    st.caption("The host may keep them as a test, and teach the copilot with them. Other visitors cannot see them.")
    if st.button("Send", type="primary", icon=":material/send:", disabled=not agreed):
        try:
            _send(reports.new_report(chat, number, copilot.catalog.name, correction, note.strip()))
        except CopilotError as error:
            st.error(plain(str(error)), icon=":material/error:")
        else:
            st.success("Thank you. It is on the host's review page.", icon=":material/check:")


def ask_what_was_meant(copilot: Copilot, turn: Turn, key: str) -> Correction:
    terms = []
    for place, term in enumerate(terms_of(turn)):
        options = [stance for stance in _STANCES if stance != "excluded" or term.attribute not in _LIMITS]
        with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
            st.markdown(f"**{plain(term.name)}**", width="content")
            meant = st.segmented_control(
                plain(term.name), options, default=term.read, required=True, format_func=_STANCES.__getitem__,
                key=f"{key}-term-{place}", label_visibility="collapsed",
            )  # fmt: skip
        terms.append(replace(term, meant=meant))
    left, right = st.columns(2)
    wanted = left.text_input("It missed that I want", key=f"{key}-want", max_chars=200, placeholder="wool, under $60")
    excluded = right.text_input("It missed that I don't want", key=f"{key}-not", max_chars=200, placeholder="suede")
    terms = with_missed(copilot, with_missed(copilot, terms, wanted, "wanted"), excluded, "excluded")
    if added := [term for term in terms if term.read == "absent"]:
        st.markdown(" ".join(f":gray-badge[{'no ' * (term.meant == 'excluded')}{plain(term.name)}]" for term in added))
    product = find_product(copilot.index, "It should have shown", f"{key}-product")
    return Correction(tuple(terms), product.id, product.title) if product else Correction(tuple(terms))


def _send(report: reports.Report) -> None:
    store = visitor_store()
    waiting = [sent for sent in store.recall("reports") if sent != report.id and reports.is_waiting(sent)]
    if len(waiting) >= REPORTS_OF_ONE_VISITOR:
        raise CopilotError(f"{REPORTS_OF_ONE_VISITOR} of your reports are waiting for the host; send more later.")
    store.remember("reports", report.id, most=REPORTS_OF_ONE_VISITOR)
    reports.send(report)
