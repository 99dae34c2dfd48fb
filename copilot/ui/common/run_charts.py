"""Colours and chart parts that the dashboard and the inspector share."""

from collections.abc import Iterable, Mapping, Sequence

import altair as alt
import pandas as pd

# Mid-tones, which read on the light theme and the dark.
ACCENT, MUTED, LOSS = "#14998c", "#828e8aa6", "#d1584a"
SCENARIO_COLORS = {
    "buying": "#5b7fe0",
    "browsing": "#e5972b",
    "intent_override": "#cf5d8f",
    "boundary": "#9470c8",
    "own_words": "#76a23c",
}


def chart_of(rows: Sequence[Mapping[str, object]]) -> alt.Chart:
    return alt.Chart(pd.DataFrame(rows))


def value_labels(chart: alt.Chart, field: str, number_format: str = "") -> alt.Chart:
    """The figure at the end of each horizontal bar."""
    text = chart.mark_text(align="left", dx=5, fontSize=12, color="currentColor")
    return text.encode(text=alt.Text(field, format=number_format))


def in_order(values: Iterable[object], padding: float = 0.1) -> alt.Scale:
    """Stated outright, because a chart that is redrawn with new rows would keep its old ones first."""
    return alt.Scale(domain=list(dict.fromkeys(map(str, values))), paddingInner=padding)


def captioned(marks: list[alt.Chart], rows: alt.Chart, figure: str, number_format: str, step: int) -> alt.LayerChart:
    """Each row's `label` and figure above its bar, so that a long label has the whole width, even on a phone."""
    label = rows.mark_text(align="left", x=0, dy=-8, fontSize=13, color="currentColor", limit=alt.expr("width - 55"))
    number = rows.mark_text(align="right", x="width", dy=-8, fontSize=13, fontWeight=600, color="currentColor")
    layers = [*marks, label.encode(text="label:N"), number.encode(text=alt.Text(figure, format=number_format))]
    return alt.LayerChart(layer=layers, height=alt.Step(step))
