"""What visitors marked as wrong, for the host alone."""

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.evaluation.review.reports import load_all
from copilot.evaluation.review.training_lines import training_file, training_line
from copilot.ui.common.frame import start_page
from copilot.ui.common.host import ask_for_key, is_host
from copilot.ui.common.plain import plain
from copilot.ui.review.lists import show_cases, show_reports
from copilot.ui.review.summary import show_summary

start_page("Review", wide=True)
toolbar = st.container(horizontal=True, vertical_alignment="center")
toolbar.title("Review", anchor=False)
if not is_host():
    ask_for_key()
    st.stop()

try:
    (reports, bad_reports), (cases, bad_cases) = load_all("reports"), load_all("cases")
except CopilotError as error:
    st.error(plain(str(error)), icon=":material/error:")
    st.stop()
toolbar.download_button(
    "Training messages",
    training_file(cases),
    "corrected.txt",
    "text/plain",
    help="The corrected reading of each case, in the format that the reader is fitted on",
    icon=":material/download:",
    on_click="ignore",
    disabled=not any(map(training_line, cases)),
)
with st.container():
    for sentence in (*bad_reports, *bad_cases):
        st.warning(plain(f"{sentence} It was skipped and left as it is."), icon=":material/warning:")
show_summary([*reports, *cases])
left, right = st.columns(2, gap="medium")
with left:
    st.subheader(f"Reports ({len(reports):,})", anchor=False)
    show_reports(reports)
with right:
    st.subheader(f"Cases ({len(cases):,})", anchor=False)
    show_cases(cases)
