"""What each stage adds: the same sessions played with it and without it."""

from collections.abc import Sequence

import streamlit as st

from copilot.engine.core import Copilot
from copilot.evaluation import background, labels
from copilot.evaluation.comparison import ablations_of, chat_companion, gain, paired, whole_run
from copilot.evaluation.metrics import measure
from copilot.evaluation.records import Run
from copilot.evaluation.trials import Sample
from copilot.ui.common.plain import plain
from copilot.ui.dashboard.charts import ablation_chart
from copilot.ui.dashboard.overview import FIGURES
from copilot.ui.dashboard.progress import start_runs

_WHAT_IS_LOST = {
    "questions": "never asks",
    "precision_route": "no search on the confirmed constraints",
    "diversity_route": "no search on all that was said",
    "phrase_evidence": "no credit for word-for-word matches",
    "script_evidence": "knows nothing of how the script picks facts",
    "popularity": "no preference for much-rated products",
    "profile": "ignores the shopper's profile",
    "shortlist": "always shows ten",
    "semantic": "no embeddings",
}


def show_ablations(copilot: Copilot, chosen: Run, runs: Sequence[Run]) -> None:
    if chosen.settings is None or chosen.shopper == "people":
        st.caption("Stages can be switched off only for the copilot with simulated shoppers. Choose such a run above.")
        return
    run = whole_run(chosen, runs)
    wholes = filter(None, [run, chat_companion(run, runs)])
    measured = [(whole, ablations) for whole in wholes if (ablations := ablations_of(whole, runs))]
    for whole, ablations in measured:
        _show_gains(whole, ablations)
    note = "Stages cover for each other, so one that adds nothing here may still matter for another shopper."
    if run.agent == "agent":
        note += (
            " The challenge policy's script evidence hides the search's own stages, so the chat policy measures those."
        )
    st.caption(note)
    if background.can_replay(copilot, run):
        _offer_the_rest(copilot, run, [other for _, ablations in measured for other in ablations])
    elif not measured:
        st.caption("To measure the stages of this run, open its catalog on the Catalog page and come back.")


def _show_gains(run: Run, ablations: list[Run]) -> None:
    measured = [(labels.stage_label(other.without or ""), other, gain(paired(run, other))) for other in ablations]
    measured.sort(key=lambda entry: -entry[2].mean)
    left, right = st.columns(2)
    title = f"What each stage adds: {labels.agent_label(run).removeprefix('Copilot, ')}"
    with left.card(title, caption="The score lost when it alone is switched off, with 95% intervals"):
        gains = {stage.capitalize(): difference for stage, _, difference in measured}
        st.altair_chart(ablation_chart(gains), alt="Score that each stage adds")
    with right.card("The runs behind it", caption=plain(labels.sessions_label(run))):
        rows = [_row("**Every stage**", run), *(_row(_row_name(stage, other), other) for stage, other, _ in measured)]
        st.table(rows, border="horizontal", hide_header=False, alt="Figures with each stage switched off")


def _row_name(stage: str, ablation: Run) -> str:
    return f"Without {plain(stage)} :gray[· {_WHAT_IS_LOST.get(ablation.without or '', '')}]"


def _row(name: str, run: Run) -> dict[str, str]:
    metrics = measure(run.outcomes)
    figures = {figure.name: f"{getattr(metrics, field):{figure.number_format}}" for field, figure in FIGURES.items()}
    return {"Agent": name} | figures


def _offer_the_rest(copilot: Copilot, run: Run, ablations: list[Run]) -> None:
    trials = background.ablation_trials(copilot, run)
    missing = {trial.without for trial in trials} - {None, *(other.without for other in ablations)}
    if not missing:
        return
    if any(not job.finished and not job.automatic for job in background.jobs_on(copilot.catalog.fingerprint)):
        st.caption("Runs are being played. Any stage that they measure appears here as it ends.")
        return
    st.caption(f"The same sessions are played again for each of {labels.counted(len(missing), 'stage')}.")
    if st.button("Measure each stage", type="primary", icon=":material/science:"):
        start_runs(copilot, lambda: Sample.of(run), trials, "Ablations")
