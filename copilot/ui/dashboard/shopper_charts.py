"""Small charts: a shopper's figures, where its misses were lost, and how well words are read."""

from collections import Counter
from collections.abc import Mapping

import altair as alt

from copilot.evaluation import labels
from copilot.evaluation.metrics import MISS_TURN, by_scenario, measure
from copilot.evaluation.records import Run
from copilot.ui.common.run_charts import ACCENT, LOSS, MUTED, SCENARIO_COLORS, chart_of, in_order, value_labels

# Each with its heading, its format and its largest value.
_COLUMNS = {"hit_rate": ("Hit rate ↑", ".0%", 1), "mrr": ("MRR ↑", ".2f", 1), "mttc": ("MTTC ↓", ".1f", MISS_TURN)}
# The share of a column that its longest bar takes. The figure has the rest.
_BAR = 0.55


def scenario_figures_chart(run: Run, baseline: Run | None) -> alt.LayerChart:
    rows = []
    for role, each in {"Copilot": run, "Baseline": baseline}.items():
        groups = {"All": measure(each.outcomes), **by_scenario(each.outcomes)} if each else {}
        rows += [
            {
                "Run": role,
                "Scenario": labels.scenario_label(scenario),
                "Sessions": groups[scenario].count,
                "Figure": heading,
                "Value": f"{(value := getattr(groups[scenario], metric)):{form}}",
                "start": column,
                "end": column + _BAR * value / most,
                "colour": color if role == "Copilot" else MUTED,
            }
            for scenario, color in ({"All": ACCENT} | SCENARIO_COLORS).items()
            if scenario in groups
            for column, (metric, (heading, form, most)) in enumerate(_COLUMNS.items())
        ]
    headings = [heading for heading, _, _ in _COLUMNS.values()]
    axis = alt.Axis(
        orient="top", values=[0, 1, 2], labelExpr=f"{headings}[datum.value]", labelAlign="left", labelFlush=False,
        grid=True, title=None,
    )  # fmt: skip
    base = chart_of(rows).encode(
        x=alt.X("end:Q", scale=alt.Scale(domain=[0, len(_COLUMNS)], nice=False), axis=axis),
        y=alt.Y("Scenario:N", title=None, scale=in_order([row["Scenario"] for row in rows], padding=0.3)),
        yOffset=alt.YOffset("Run:N", scale=in_order(row["Run"] for row in rows)),
        tooltip=["Run", "Scenario", "Figure", "Value", "Sessions"],
    )
    bars = base.mark_bar(cornerRadius=2).encode(x2="start:Q", color=alt.Color("colour:N", scale=None))
    text = base.mark_text(align="left", dx=3, fontSize=11, color="currentColor").encode(text="Value:N")
    return (bars + text).properties(height=250)


def losses_chart(losses: Counter[str]) -> alt.LayerChart:
    rows = [{"Lost at": stage, "Misses": count} for stage, count in losses.most_common()]
    scale = alt.Scale(domain=[0, 1.15 * max(losses.values())], nice=False)
    base = chart_of(rows).encode(
        x=alt.X(
            "Misses:Q",
            title="Misses, fewer is better",
            scale=scale,
            axis=alt.Axis(tickMinStep=1, tickCount=4, format="d"),
        ),
        y=alt.Y("Lost at:N", title=None, scale=in_order(row["Lost at"] for row in rows)),
        tooltip=["Lost at", "Misses"],
    )
    bars = base.mark_bar(size=16, cornerRadiusEnd=3, color=LOSS)
    return (bars + value_labels(base, "Misses:Q")).properties(height=alt.Step(28))


def tally_chart(tallies: Mapping[str, tuple[int, int]]) -> alt.LayerChart:
    rows = [
        {"Label": name, "Right": right / tried, "Count": f"{right:,} of {tried:,}"}
        for name, (right, tried) in tallies.items()
    ]
    axis = alt.Axis(values=[0, 0.5, 1], format="%", grid=True)
    base = chart_of(rows).encode(
        x=alt.X(
            "Right:Q", title="Read rightly, higher is better", scale=alt.Scale(domain=[0, 1.25], nice=False), axis=axis
        ),
        y=alt.Y("Label:N", title=None, scale=in_order(tallies), axis=alt.Axis(labelLimit=200)),
        tooltip=["Label", alt.Tooltip("Right", format=".1%"), "Count"],
    )
    bars = base.mark_bar(size=13, cornerRadiusEnd=3, color=ACCENT)
    return (bars + value_labels(base, "Count:N")).properties(height=alt.Step(23))
