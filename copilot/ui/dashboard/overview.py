"""The headline figures, and the charts that break them down."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import streamlit as st

from copilot.base.text import joined
from copilot.evaluation import labels
from copilot.evaluation.comparison import mismatches, natural_reference
from copilot.evaluation.metrics import intervals, measure
from copilot.evaluation.records import Run
from copilot.ui.common.plain import plain
from copilot.ui.common.run_widgets import distinct, run_names, show_provenance, url_choice
from copilot.ui.common.visit import carried_params
from copilot.ui.dashboard import charts
from copilot.ui.dashboard.shopper_charts import losses_chart

_MOST_RUNS_CHARTED = 12
_CARD_WIDTH = 300
_GLOSSARY = (
    "The **challenge policy** plays for the score, and shows few products until it is sure. The **chat policy** is "
    "what a person gets, ten at a time. The **scripted shopper** quotes the target's listing, as the organizer's "
    "does; the **reworded** one gives the same facts in other sentences."
)


class Figure(NamedTuple):
    name: str
    number_format: str
    meaning: str


FIGURES = {
    "score": Figure("Score", ".3f", "The challenge's score: 50% hit rate, 30% MRR and 20% for finding it early."),
    "hit_rate": Figure("Hit rate", ".1%", "The share of sessions in which the target was shown within ten turns."),
    "mrr": Figure("MRR", ".3f", "Mean reciprocal rank: 1 for a hit in first place, ½ for second, 0 for a miss."),
    "mttc": Figure("MTTC", ".2f", "Mean turns to conversion: the turn of the hit, with 11 for a miss."),
}
_AXES = {
    "hit_rate": "Sessions found, higher is better",
    "mrr": "1 ÷ rank, higher is better",
    "mttc": "Turns, lower is better",
}


def choose_runs(run: Run, runs: Sequence[Run]) -> Run | None:
    """Both pickers. It returns the run compared with."""
    names, reference = run_names(runs), natural_reference(run, runs)
    left, right = st.columns(2)
    with left:
        url_choice("Run", "run", names, run.id, ["against"])
    with right:
        others = {"none": "Nothing"} | {run_id: name for run_id, name in names.items() if run_id != run.id}
        chosen = url_choice("Compared with", "against", others, reference.id if reference else "none")
    return next((other for other in runs if other.id == chosen), None)


def show_losses(run: Run) -> None:
    losses = Counter(outcome.lost_at for outcome in run.outcomes if not outcome.hit)
    if not losses or not run.has_transcripts:
        st.caption("A results file does not say." if losses else "No target was missed.")
        return
    st.altair_chart(losses_chart(losses), alt="Misses by the stage that lost the target")
    place = carried_params() | {"run": run.id, "result": "miss"}
    label = f"Inspect {losses.total():,} {'miss' if losses.total() == 1 else 'misses'}"
    st.page_link("pages/inspector.py", label=label, icon=":material/troubleshoot:", query_params=place)


def show_headline(run: Run, other: Run | None) -> None:
    show_provenance(run)
    ours, spread = measure(run.outcomes), intervals(run.outcomes)
    theirs = measure(other.outcomes) if other else None
    against = "vs baseline" if other and other.agent == "baseline" else "vs other run" if other else None
    grid = st.grid(4, min_column_width=150)
    for metric, (name, form, meaning) in FIGURES.items():
        value, interval = getattr(ours, metric), spread[metric]
        change = f"{value - getattr(theirs, metric):+{form}}".replace("%", " pts") if theirs else None
        with grid.container(border=True, gap="xxsmall", height="stretch"):
            good: Literal["normal", "inverse"] = "inverse" if metric == "mttc" else "normal"
            st.metric(name, f"{value:{form}}", change, good, help=meaning, delta_description=against)
            st.caption(
                f"95% interval {interval[0]:{form}} to {interval[1]:{form}}"
                if interval
                else "Too few sessions for an interval"
            )
    _show_caveats(run, other)


def _show_caveats(run: Run, other: Run | None) -> None:
    if other and (reasons := mismatches(run, other)):
        st.warning(plain(f"These runs may not be comparable: {joined(reasons)}."), icon=":material/balance:")
    if errors := sum(outcome.errors for outcome in run.outcomes):
        st.warning(f"The agent failed on {labels.counted(errors, 'turn')}, counted as empty.", icon=":material/error:")


def show_overview(run: Run, other: Run | None, runs: Sequence[Run]) -> None:
    both = {charts.THIS: run} | ({charts.OTHER: other} if other else {})
    if other:
        st.caption(plain(f"In colour: {_short_name(run, other)}. In grey: {_short_name(other, run)}."))
    grid = st.grid(3, min_column_width=_CARD_WIDTH)
    for metric, axis in _AXES.items():
        name, form, _ = FIGURES[metric]
        title = f"{name} by scenario"
        grid.card(title).altair_chart(
            charts.by_scenario_chart(both, metric, axis, form.replace(".1%", ".0%")), alt=title
        )
    card = grid.card("Found by turn", caption="Higher and earlier is better")
    card.altair_chart(charts.found_by_turn_chart(both), alt="Share of sessions found by each turn")
    card = grid.card("Rank at the hit", caption="Further left is better")
    card.altair_chart(charts.rank_chart(both), alt="Share of sessions that end at each rank")
    with grid.card("Time for a turn", caption="As measured during the run; lower is better"):
        if any(each.has_transcripts for each in both.values()):
            st.altair_chart(charts.latency_chart(both), alt="Milliseconds for a turn, by percentile")
        else:
            st.caption("A results file has no timings.")
    with st.card("Where missed targets were lost", caption="The stage that had lost the target when the session ended"):
        show_losses(run)
    _show_all_scores(run, runs)


def _show_all_scores(run: Run, runs: Sequence[Run]) -> None:
    peers = [peer for peer in runs if peer.id != run.id and not peer.without and peer.fingerprint == run.fingerprint]
    peers = [run, *sorted(peers, key=lambda peer: peer.shopper != "people")][:_MOST_RUNS_CHARTED]
    if len(peers) < 2:
        return
    names = distinct({peer.id: _short_name(peer, run) for peer in peers})
    caption = plain(
        f"Latest runs on {labels.catalog_label(run)}, with 95% intervals" if run.catalog else "Results files"
    )
    with st.card("Agents and shoppers side by side", caption=caption):
        st.altair_chart(charts.scores_chart({names[peer.id]: peer for peer in peers}, run), alt="Score of each run")
        st.caption(_GLOSSARY)
        if all(peer.shopper != "people" for peer in runs):
            invitation = "Play the shopper, and share your games to add real people here"
            st.page_link("pages/play.py", label=invitation, icon=":material/casino:", query_params=carried_params())


def _short_name(run: Run, beside: Run) -> str:
    """The agent and the shopper, and whatever else tells it from the other run."""
    parts = [labels.agent_label(run), labels.shopper_label(run) if run.catalog else run.source]
    if run.catalog and run.fingerprint != beside.fingerprint:
        parts.append(run.catalog.name)
    if run.catalog and labels.sessions_label(run) != labels.sessions_label(beside):
        parts.append(labels.sessions_label(run))
    return " · ".join(parts)
