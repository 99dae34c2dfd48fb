"""Which conversation and turn to show. The URL holds the choice, so any view can be linked to."""

from collections.abc import Sequence

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.base.text import shortened
from copilot.engine.chats import load_chat
from copilot.evaluation import labels
from copilot.evaluation.comparison import headline_run
from copilot.evaluation.records import Outcome, Run
from copilot.records.saved_chat import SavedChat
from copilot.settings import CHALLENGE_TURNS
from copilot.ui.common.plain import plain
from copilot.ui.common.run_widgets import distinct, run_names, url_choice
from copilot.ui.common.visit import own_chat_ids

_RESULTS = {"all": "Hits and misses", "hit": "Hits", "miss": "Misses"}
_PLACE = ("run", "chat", "session", "turn", "scenario", "result")


def visible_chats() -> list[SavedChat]:
    """The visitor's own, and the one that the URL names."""
    wanted, chats = st.query_params.get("chat"), []
    for chat_id in dict.fromkeys(filter(None, [wanted, *own_chat_ids("chat", "game")])):
        try:
            chats.append(load_chat(chat_id))
        except CopilotError as error:
            if chat_id == wanted:
                st.warning(plain(str(error)), icon=":material/link_off:")
    return [chat for chat in chats if chat.turns]


def choose_source(runs: Sequence[Run], chats: Sequence[SavedChat], fingerprint: str) -> Run | SavedChat:
    sources: dict[str, Run | SavedChat] = {chat.id: chat for chat in chats} | {run.id: run for run in runs}
    names = distinct({chat.id: f"Your chat · {shortened(chat.turns[0].said, 60)}" for chat in chats}) | run_names(runs)
    default = headline_run(runs, fingerprint).id if runs else chats[0].id
    linked = (st.query_params.get(param) for param in ("chat", "run"))
    st.session_state["source"] = next((source for source in linked if source in sources), default)

    def go_to_source() -> None:
        for param in _PLACE:
            st.query_params.pop(param, None)
        chosen = st.session_state["source"]
        st.query_params["run" if isinstance(sources[chosen], Run) else "chat"] = chosen

    chosen = st.selectbox(
        "Run or chat", list(names), format_func=names.__getitem__, key="source", on_change=go_to_source
    )
    if chosen not in st.query_params.to_dict().values():
        # A broken link stays in the URL, with its warning, until the visitor moves on.
        st.query_params.setdefault("run" if isinstance(sources[chosen], Run) else "chat", chosen)
    return sources[chosen]


def filter_sessions(run: Run) -> list[Outcome]:
    present = {outcome.scenario for outcome in run.outcomes}
    scenarios = {"all": "All"} | {name: label for name, label in labels.SCENARIOS.items() if name in present}
    left, right = st.columns(2, wrap=False)
    with left:
        scenario = url_choice("Scenario", "scenario", scenarios, "all", ["session", "turn"])
    with right:
        result = url_choice("Result", "result", _RESULTS, "all", ["session", "turn"])
    return [
        outcome
        for outcome in run.outcomes
        if scenario in ("all", outcome.scenario) and result in ("all", "hit" if outcome.hit else "miss")
    ]


def choose_session(outcomes: Sequence[Outcome]) -> str:
    names = {outcome.sample_id: f"{outcome.sample_id} · {labels.outcome_label(outcome)}" for outcome in outcomes}
    # One that took more than a turn has more to show.
    default = next((outcome for outcome in outcomes if outcome.hit_turn != 1), outcomes[0])
    chosen = url_choice(f"Session ({len(names):,})", "session", names, default.sample_id, ["turn"])
    if st.query_params.setdefault("session", chosen) != chosen:
        st.caption("The link's session is not in this list.")
    return chosen


def current_turn(count: int, default: int) -> int:
    wanted = st.query_params.get("turn", "")
    turn = int(wanted) if wanted in map(str, range(1, count + 1)) else default
    if wanted != str(turn):
        st.query_params["turn"] = str(turn)
    return turn


def show_stepper(turn: int, count: int) -> None:
    key = f"turn-{turn}-of-{count}"

    def go_to_turn() -> None:
        st.query_params["turn"] = str(st.session_state[key])

    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"Turn {turn} of {count}", anchor=False, width="content")
        # Left to size itself, it hides turns that it has room for.
        width = 150 + 42 * min(count, CHALLENGE_TURNS)
        st.pagination(
            count, default=turn, max_visible_pages=CHALLENGE_TURNS, width=width, key=key, on_change=go_to_turn
        )
