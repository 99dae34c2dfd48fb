"""What the dashboard and the inspector share: runs' names and links, and choices that live in the URL."""

from collections import Counter
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.evaluation import labels
from copilot.evaluation.listing import Viewer
from copilot.evaluation.metrics import measure
from copilot.evaluation.records import Run
from copilot.ui.common.own_catalogs import own_catalogs
from copilot.ui.common.plain import plain
from copilot.ui.common.public_catalogs import public_fingerprints
from copilot.ui.common.run_charts import MUTED, SCENARIO_COLORS
from copilot.ui.common.visit import carried_params, is_hosted
from copilot.ui.common.visitor import visitor_store


def this_viewer(fingerprint: str) -> Viewer:
    return Viewer(fingerprint, public_fingerprints() | own_catalogs(visitor_store()).keys() if is_hosted() else None)


def visible_runs(fingerprint: str) -> tuple[list[Run], list[str]]:
    """Those listed for this catalog, and the one that the URL names if the visitor can open its catalog."""
    viewer = this_viewer(fingerprint)
    runs, skipped = viewer.runs()
    if (wanted := st.query_params.get("run")) and all(run.id != wanted for run in runs):
        try:
            runs.insert(0, viewer.open(wanted))
        except CopilotError as error:
            st.warning(plain(f"The link's run could not be opened. {error}"), icon=":material/link_off:")
    return runs, skipped


def show_skipped(skipped: Sequence[str]) -> None:
    if skipped:
        with st.expander(
            f"{labels.counted(len(skipped), 'run file')} skipped and left untouched", icon=":material/warning:"
        ):
            st.markdown("  \n".join(map(plain, skipped)))


def run_names(runs: Sequence[Run]) -> dict[str, str]:
    """By id, with the ablations last."""
    names = {}
    for run in sorted(runs, key=lambda run: run.without is not None):
        where = [labels.shopper_label(run), labels.sessions_label(run), *([run.catalog.name] if run.catalog else [])]
        figures = f"score {measure(run.outcomes).score:.3f}", f"{run.created:%d %b %H:%M} UTC"
        names[run.id] = " · ".join([labels.agent_label(run).removeprefix("Copilot, ").capitalize(), *where, *figures])
    return distinct(names)


def distinct(names: Mapping[str, str]) -> dict[str, str]:
    seen: Counter[str] = Counter()
    numbered = {}
    for key, name in names.items():
        seen[name] += 1
        numbered[key] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return numbered


def url_choice(label: str, param: str, names: Mapping[str, str], default: str, resets: Sequence[str] = ()) -> str:
    """A select box whose value is the URL's. Changing it takes the `resets` parameters out of the URL."""
    key, wanted = f"choice-{param}", st.query_params.get(param)
    st.session_state[key] = wanted if wanted in names else default

    def follow() -> None:
        st.query_params[param] = st.session_state[key]
        for name in resets:
            st.query_params.pop(name, None)

    return st.selectbox(label, list(names), format_func=names.__getitem__, key=key, on_change=follow)


def show_provenance(run: Run) -> None:
    st.markdown(" ".join(f":gray-badge[{plain(fact)}]" for fact in labels.provenance(run)))


def inspector_link(text: str, run: Run, sample_id: str) -> str:
    label, query = _unbroken(plain(text)), urlencode({"run": run.id, "session": sample_id} | carried_params())
    return f"[{label}](inspector?{query})" if run.has_transcripts else label


def scenario_mark(scenario: str) -> str:
    return _unbroken(f"{dot(SCENARIO_COLORS.get(scenario, MUTED))} {plain(labels.scenario_label(scenario))}")


def dot(color: str) -> str:
    return f':color[●]{{foreground="{color}"}}'


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")
