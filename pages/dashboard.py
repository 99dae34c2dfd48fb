import streamlit as st

from copilot.evaluation.background import fetch_and_play_official
from copilot.evaluation.labels import caveat
from copilot.ui.catalog.official_offer import offer_official
from copilot.ui.common.frame import start_page
from copilot.ui.common.opening import current_copilot
from copilot.ui.common.run_widgets import show_skipped, visible_runs
from copilot.ui.dashboard import actions, views
from copilot.ui.dashboard.ablations import show_ablations
from copilot.ui.dashboard.overview import choose_runs, show_headline, show_overview
from copilot.ui.dashboard.progress import show_progress, take_up_own_runs
from copilot.ui.dashboard.reading import show_reading_quality
from copilot.ui.dashboard.sessions import show_sessions
from copilot.ui.dashboard.shoppers import show_shoppers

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
with st.container():
    if copilot.catalog.invented:
        offer_official(fetch_and_play_official)

run, view = views.run_on_show(runs, copilot.catalog.fingerprint), views.current_view()
with toolbar:
    actions.offer_new_run(copilot, run)
    actions.offer_results_upload(copilot)
    if run:
        actions.offer_downloads(run)
        if view not in (views.SHOPPERS, views.READING):
            actions.offer_deletion(run)

with views.open_tab():
    if view == views.SHOPPERS:
        show_shoppers(copilot, runs)
    elif view == views.READING:
        show_reading_quality()
    elif run is None:
        st.caption(
            "Simulated shoppers each look for one product that the copilot cannot see. Their scores appear here."
        )
    else:
        other = choose_runs(run, runs)
        with st.container():
            show_headline(run, other)
            if note := caveat(run):
                st.caption(f":material/info: {note}")
        if view == views.ONE_RUN:
            show_overview(run, other, runs)
        elif view == views.SESSIONS:
            show_sessions(run, other)
        else:
            show_ablations(copilot, run, runs)
