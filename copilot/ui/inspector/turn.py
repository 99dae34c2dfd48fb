"""One turn, from the shopper's message to the reply, as its trace recorded it."""

from collections.abc import Sequence

import streamlit as st

from copilot.base.text import joined
from copilot.evaluation.labels import counted
from copilot.memory.labels import chip_changes, chips, describe_patch, topic_label
from copilot.records.state import Item
from copilot.records.trace import Trace
from copilot.records.turn import ASK_ATTRIBUTES, Turn
from copilot.ui.common.plain import plain
from copilot.ui.common.run_widgets import dot
from copilot.ui.inspector import charts
from copilot.ui.inspector.reading import show_reading

# Turns stored by the first release were read by its rules or its classifier.
_READERS = {
    "words": "the trained model",
    "encoder": "the trained model, with the encoder",
    "llm": "the LLM",
    "click": "a click",
    "rules": "the rules",
    "classifier": "the local classifier",
}
_ENGINES = {"memory": "the index in memory", "duckdb": "DuckDB", "sqlite": "SQLite"}
_FILTER_RULE = "A listing that does not say stays in, and ranks lower."
_QUESTIONS = {attribute: topic_label(topic) for topic, attribute in ASK_ATTRIBUTES.items()}
_QUESTIONS["category"] = "kind, or who it is for"


def show_messages(turn: Turn) -> None:
    st.chat_message("user", avatar=":material/person:").markdown(plain(turn.said))
    st.chat_message("assistant", avatar=":material/shopping_bag:").markdown(plain(turn.message) or "*No reply.*")


def show_decisions(turns: Sequence[Turn], milliseconds: float, target_id: str | None, stateless: bool = False) -> None:
    """For the last of the turns."""
    turn, trace = turns[-1], turns[-1].trace
    # A turn on which the agent failed has no reply, and changed nothing.
    before = next((earlier.item for earlier in reversed(turns[:-1]) if earlier.message), Item())
    grid = st.grid(3, min_column_width=300)
    with grid.card("1 · Understand", caption=_reader(trace, stateless)):
        if stateless:
            st.markdown("The baseline searches for the words of this message alone, and remembers nothing.")
        else:
            _show_understanding(turn, before)
    if turn.searched:
        with grid.card("2 · Filter", caption="Products left after each stage, on a log scale"):
            st.altair_chart(charts.stages_chart(trace.stages), alt="Products left after each stage")
            relaxed = f"Nothing matched everything, so it set aside {joined(turn.relaxed)}."
            if not stateless:
                st.caption(f"{_FILTER_RULE} {plain(relaxed) if turn.relaxed else 'No constraint was relaxed.'}")
        engine = _ENGINES.get(trace.keyword_engine, trace.keyword_engine)
        with grid.card("3 · Retrieve", caption=plain(f"Routes and their weight in the fusion, through {engine}")):
            _show_routes(trace)
        with grid.cell(column_span=2, row_span=2).card("4 · Rank", caption=_list_caption(turn)):
            _show_scores(turn, target_id)
        asked = f"It asked about {topic_label(turn.asked)}" if turn.asked else "It asked nothing"
        with grid.card("5 · Ask", caption="It asked an open question" if turn.asked == "other" else asked):
            _show_questions(turn)
    else:
        grid.card("No search", caption="The message asked for no new products").markdown("Nothing was ranked again.")
    with grid.card("Time taken", caption=f"{milliseconds:.1f} ms in all"):
        if trace.milliseconds:
            chart = charts.ranked_bars(trace.milliseconds, "Milliseconds, lower is better", ".2f", None)
            st.altair_chart(chart, alt="Milliseconds for each step")
        if tokens := turn.usage.prompt_tokens + turn.usage.completion_tokens:
            st.caption(f"The LLM used {counted(tokens, 'token')}.")


def _reader(trace: Trace, stateless: bool) -> str:
    return "Keywords only" if stateless else plain(f"Read by {_READERS.get(trace.understood_by, trace.understood_by)}")


def _show_understanding(turn: Turn, before: Item) -> None:
    show_reading(turn)
    came, went = chip_changes(before, turn.item)
    kept = [chip.label for chip in chips(turn.item) if chip.label not in came]
    memory = [
        *(f":green-badge[:material/add: {plain(label)}]" for label in came),
        *(f":red-badge[:material/remove: {plain(label)}]" for label in went),
        *(f":gray-badge[{plain(label)}]" for label in kept),
    ]
    corrections = [f"Read “{typed}” as “{meant}”" for typed, meant in turn.trace.corrections]
    sections = {
        "Intent": turn.item.intent.capitalize(),
        "What the message asks": "  \n".join(
            map(plain, [*corrections, *describe_patch(turn.patch, turn.item.currency)])
        )
        or "Nothing new",
        "Memory after it": " ".join(memory) or "Empty",
    }
    for heading, text in sections.items():
        st.markdown(f":small[:gray[{heading}]]  \n{text}")
    for note in turn.trace.notes:
        st.caption(plain(note))


def _show_routes(trace: Trace) -> None:
    for route in trace.routes:
        with st.container(gap="xxsmall"):
            label = f"**{plain(route.name.capitalize())}** · weight {route.weight:.2f} · {route.found:,} found"
            st.progress(min(max(route.weight, 0.0), 1.0), label)
            st.caption(plain(route.query) or "No search words")


def _show_scores(turn: Turn, target_id: str | None) -> None:
    if top := turn.trace.top:
        if len(turn.shelves) > 1:
            top = tuple(product for product in top if product.product_id in turn.product_ids)
        st.altair_chart(charts.top_ten_chart(top, turn.product_ids, target_id), alt="Parts of each score")
        legend = [
            f"{dot(part.color)} **{plain(charts.capital(name))}** :gray[{part.meaning}]"
            for name, part in charts.score_parts(top).items()
        ]
        st.markdown("  \n".join(f":small[{line}]" for line in legend))


def _show_questions(turn: Turn) -> None:
    ordered = sorted(turn.trace.question_values.items(), key=lambda item: (-item[1], item[0] != turn.ask_attribute))
    if not ordered:
        st.caption("No question was weighed on this turn.")
        return
    values = {_QUESTIONS.get(attribute, attribute): value for attribute, value in ordered}
    chart = charts.ranked_bars(
        values, "Value of asking, higher is better", ".2f", _QUESTIONS.get(turn.ask_attribute or "")
    )
    st.altair_chart(chart, alt="The value of each possible question")


def _list_caption(turn: Turn) -> str:
    ranked, shown = len(turn.trace.top), len(turn.product_ids)
    if not ranked:
        return "No product was left to rank"
    if len(turn.shelves) > 1:
        return "The products shown for the item in focus, and the parts of their scores"
    caption = f"The best {ranked} and the parts of their scores"
    return f"{caption}. It showed {shown}; the pale ones were kept back" if shown < ranked else caption
