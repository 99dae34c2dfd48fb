import streamlit as st

from copilot.base.errors import CopilotError
from copilot.evaluation import labels
from copilot.evaluation.records import Run
from copilot.evaluation.run_files import load_transcript
from copilot.evaluation.standing import deciding_turn
from copilot.ui.common.frame import start_page
from copilot.ui.common.opening import copilot_if_ready, current_copilot
from copilot.ui.common.plain import plain
from copilot.ui.common.run_widgets import show_provenance, show_skipped, visible_runs
from copilot.ui.common.visit import this_visit
from copilot.ui.dashboard.progress import show_progress
from copilot.ui.inspector import selection
from copilot.ui.inspector.contest import ask_why_not
from copilot.ui.inspector.target import show_standing, show_target
from copilot.ui.inspector.turn import show_decisions, show_messages

start_page("Inspector", wide=True)
st.container(horizontal=True).title("Inspector", anchor=False)
# A run or a chat holds all but the listings, so the visitor's catalog need not be open.
fingerprint = this_visit().catalog or current_copilot().catalog.fingerprint

with st.container():
    runs, skipped = visible_runs(fingerprint)
    chats = selection.visible_chats()
    show_skipped(skipped)
if not runs and not chats:
    st.caption("Any turn of a run, or of your own chats, can be taken apart here. The first run is on its way.")
    show_progress(current_copilot(), runs)
    st.stop()

source_column, filter_column, session_column = st.columns([4, 3, 3])
with source_column:
    source = selection.choose_source(runs, chats, fingerprint)

if not isinstance(source, Run):
    number = selection.current_turn(len(source.turns), default=len(source.turns))
    turn = source.turns[number - 1]
    selection.show_stepper(number, len(source.turns))
    show_messages(turn)
    with st.card("Why not this one?", caption="Find any product, to see what kept it off this turn's list"):
        if copilot := copilot_if_ready(source.catalog):
            ask_why_not(copilot, source, number)
        else:
            st.caption("This chat's catalog is not ready here. Open the chat first.")
    show_decisions(source.turns[:number], sum(turn.trace.milliseconds.values()), target_id=None)
    st.stop()

show_provenance(source)
if not source.has_transcripts:
    st.caption(labels.caveat(source))
    st.stop()

with filter_column:
    outcomes = selection.filter_sessions(source)
if not outcomes:
    st.caption("No session of this run fits these filters.")
    st.stop()
with session_column:
    sample_id = selection.choose_session(outcomes)
try:
    transcript = load_transcript(source, sample_id)
except CopilotError as error:
    st.error(plain(str(error)), icon=":material/error:")
    st.stop()

number = selection.current_turn(len(transcript.steps), 1 if transcript.outcome.hit else deciding_turn(transcript))
steps = transcript.steps[:number]
show_target(transcript, number)
selection.show_stepper(number, len(transcript.steps))
show_messages(steps[-1].turn)
show_standing(transcript, number, source.fingerprint)
if not steps[-1].error:
    turns = [step.turn for step in steps]
    show_decisions(turns, steps[-1].milliseconds, transcript.target_id, stateless=source.agent == "baseline")
