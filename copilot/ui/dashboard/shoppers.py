"""The first screen: the three kinds of shopper side by side, each against the baseline."""

from collections.abc import Sequence

import streamlit as st

from copilot.engine.core import Copilot
from copilot.evaluation import background, labels
from copilot.evaluation.first_runs import SIDE_BY_SIDE, Side, is_glimpse, side_of
from copilot.evaluation.metrics import intervals, measure
from copilot.evaluation.records import Run
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import carried_params
from copilot.ui.dashboard.overview import FIGURES, show_losses
from copilot.ui.dashboard.shopper_charts import scenario_figures_chart
from copilot.ui.dashboard.views import open_run

_SHOPPERS = {
    "scripted": ("Scripted", "Quotes the target's listing, as the organizer's shopper does"),
    "reworded": ("Reworded", "Gives the same quotations in other sentences"),
    "written": ("Own words", "Describes the product as a person would, without quoting it"),
}
_POLICIES = {"agent": "Challenge policy", "chat": "Chat policy"}


def show_shoppers(copilot: Copilot, runs: Sequence[Run]) -> None:
    catalog = copilot.catalog
    with st.container(horizontal=True, vertical_alignment="center"):
        agent = st.segmented_control(
            "Policy", list(_POLICIES), default="agent", required=True, format_func=_POLICIES.__getitem__,
            key="policy", label_visibility="collapsed",
        )  # fmt: skip
        about = f"On {catalog.name} ({catalog.size:,} {'invented ' * catalog.invented}products)."
        caveat = " These are not the challenge's scores." * catalog.invented
        st.caption(plain(f"{about} In colour, the copilot; in grey, the organizer's baseline.{caveat}"))
    sides = {shopper: side_of(runs, catalog.fingerprint, agent, shopper) for shopper in SIDE_BY_SIDE}
    is_playing = any(not job.finished for job in background.jobs_on(catalog.fingerprint))
    grid = st.grid(3, min_column_width=330)
    for shopper, side in sides.items():
        title, caption = _SHOPPERS[shopper]
        with grid.card(title, caption=caption):
            if side.ours:
                _show_side(side.ours, side)
            else:
                _show_absence(shopper, is_playing and (shopper != "written" or catalog.invented))
    grid = st.grid(3, min_column_width=330)
    for shopper, side in sides.items():
        if side.ours:
            with grid.card(f"{_SHOPPERS[shopper][0]}: where misses were lost"):
                show_losses(side.ours)


def _show_side(run: Run, side: Side) -> None:
    score, interval = measure(run.outcomes).score, intervals(run.outcomes)["score"]
    theirs = measure(side.baseline.outcomes).score if side.baseline else None
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.metric("Score", f"{score:.3f}", help=FIGURES["score"].meaning)
        st.metric("Baseline", "–" if theirs is None else f"{theirs:.3f}")
        st.button(
            "Open",
            key=f"open-{run.shopper}",
            type="tertiary",
            icon=":material/arrow_forward:",
            on_click=open_run,
            args=[run],
        )
    st.altair_chart(scenario_figures_chart(run, side.baseline), alt="Hit rate, MRR and MTTC by scenario")
    facts = [labels.sessions_label(run), *["with semantic matching"] * run.semantic]
    if interval:
        facts.append(f"score {interval[0]:.3f} to {interval[1]:.3f} at 95%")
    st.caption(":material/hourglass_top: " * is_glimpse(run) + plain("; ".join(facts)))


def _show_absence(shopper: str, is_coming: bool) -> None:
    if is_coming:
        st.caption("Being played. The figures appear here.")
    elif shopper == "written":
        st.caption("None has been played on this catalog. Upload written shoppers under “New run”, or be one yourself.")
        st.page_link("pages/play.py", label="Play the shopper", icon=":material/casino:", query_params=carried_params())
    else:
        st.caption("Not played yet. Choose this shopper and policy under “New run”.")
