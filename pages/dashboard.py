import streamlit as st

from copilot.evaluation.background import fetch_and_play_official
from copilot.evaluation.comparison import headline_run, natural_reference
from copilot.evaluation.labels import caveat
from copilot.ui.catalog.official_offer import offer_official
from copilot.ui.common.frame import start_page
from copilot.ui.common.opening import current_copilot
from copilot.ui.common.run_widgets import run_names, show_skipped, url_choice, visible_runs
from copilot.ui.dashboard import actions
from copilot.ui.dashboard.ablations import show_ablations
from copilot.ui.dashboard.overview import show_headline, show_overview
from copilot.ui.dashboard.progress import show_progress, take_up_own_runs
from copilot.ui.dashboard.sessions import show_sessions

start_page("Dashboard", wide=True)
toolbar = st.container(horizontal=True, vertical_alignment="center")
toolbar.title("Dashboard", anchor=False)
copilot = current_copilot()

# One container for all that comes and goes, so that what is below keeps its place.
with st.container():
    take_up_own_runs(copilot.catalog.fingerprint)
    runs, skipped = visible_runs(copilot.catalog.fingerprint)
    show_progress(copilot, runs)
    show_skipped(skipped)

run = other = None
if runs:
    by_id, names = {run.id: run for run in runs}, run_names(runs)
    left, right = st.columns(2)
    with left:
        run = by_id[url_choice("Run", "run", names, headline_run(runs, copilot.catalog.fingerprint).id, ["against"])]
    with right:
        others = {"none": "Nothing"} | {run_id: name for run_id, name in names.items() if run_id != run.id}
        reference = natural_reference(run, runs)
        other = by_id.get(url_choice("Compared with", "against", others, reference.id if reference else "none"))

with toolbar:
    actions.offer_new_run(copilot, run)
    actions.offer_results_upload(copilot)
    if run:
        actions.offer_downloads(run)

if run is None:
    st.caption("Simulated shoppers each look for one product that the copilot cannot see. Their scores appear here.")
    st.stop()

with st.container():
    show_headline(run, other)
    with st.container(horizontal=True, vertical_alignment="center"):
        if note := caveat(run):
            st.caption(f":material/info: {note}", width="content")
        if copilot.catalog.invented:
            offer_official(fetch_and_play_official)

overview, sessions, ablations = st.tabs(
    ["Overview", "Session by session", "Ablations"], key="view", on_change="rerun", bind="query-params"
)
if overview.open:
    with overview:
        show_overview(run, other, runs)
if sessions.open:
    with sessions:
        show_sessions(run, other)
if ablations.open:
    with ablations:
        show_ablations(copilot, run, runs)
