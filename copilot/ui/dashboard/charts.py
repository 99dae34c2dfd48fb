"""The dashboard's charts. A scenario keeps its colour on all of them, and the run compared with is always grey."""

from collections import Counter
from collections.abc import Mapping, Sequence

import altair as alt

from copilot.evaluation import labels
from copilot.evaluation.comparison import VERDICTS, Gain, Pair
from copilot.evaluation.metrics import MISS_TURN, by_scenario, found_by_turn, intervals, latency, measure
from copilot.evaluation.records import Run
from copilot.settings import LIST_LENGTH
from copilot.ui.common.run_charts import (
    ACCENT,
    LOSS,
    MUTED,
    SCENARIO_COLORS,
    captioned,
    chart_of,
    in_order,
    value_labels,
)

THIS, OTHER = "This run", "Compared with"
_HEIGHT = 230
_PERCENTILES = {"Median": 50, "90th": 90, "95th": 95, "99th": 99}
_RUN_COLOR = alt.Color("Run:N", scale=alt.Scale(domain=[THIS, OTHER], range=[ACCENT, MUTED]), legend=None)
_SHARE_AXIS = alt.Axis(format="%", tickCount=4)


def by_scenario_chart(runs: Mapping[str, Run], metric: str, title: str, number_format: str) -> alt.LayerChart:
    rows = [
        {
            "Scenario": labels.scenario_label(scenario),
            "Run": role,
            "Value": getattr(figures[scenario], metric),
            "Sessions": figures[scenario].count,
            "colour": color if role == THIS else MUTED,
        }
        for figures, role in [(by_scenario(run.outcomes), role) for role, run in runs.items()]
        for scenario, color in SCENARIO_COLORS.items()
        if scenario in figures
    ]
    top, ticks = (MISS_TURN, [0, 5, 10]) if metric == "mttc" else (1, [0, 0.5, 1])
    axis = alt.Axis(values=ticks, format="%" if "%" in number_format else "~f", grid=True)
    base = chart_of(rows).encode(
        x=alt.X("Value:Q", title=title, scale=alt.Scale(domain=[0, 1.17 * top], nice=False), axis=axis),
        y=alt.Y("Scenario:N", title=None, scale=in_order([row["Scenario"] for row in rows], padding=0.28)),
        yOffset=alt.YOffset("Run:N", scale=in_order(runs)),
        tooltip=["Run", "Scenario", alt.Tooltip("Value", format=number_format), "Sessions"],
    )
    bars = base.mark_bar(cornerRadiusEnd=3).encode(color=alt.Color("colour:N", scale=None))
    return (bars + value_labels(base, "Value:Q", number_format)).properties(height=_HEIGHT + 10)


def found_by_turn_chart(runs: Mapping[str, Run]) -> alt.Chart:
    rows = [
        {"Run": role, "Turn": turn, "Found": share}
        for role, run in reversed(list(runs.items()))
        for turn, share in enumerate(found_by_turn(run.outcomes), 1)
    ]
    lines = chart_of(rows).mark_line(point=alt.OverlayMarkDef(size=45), strokeWidth=2.5)
    return lines.properties(height=_HEIGHT).encode(
        x=alt.X("Turn:O", title="Turn", axis=alt.Axis(labelAngle=0)),
        y=alt.Y("Found:Q", title="Sessions found so far", scale=alt.Scale(domain=[0, 1]), axis=_SHARE_AXIS),
        color=_RUN_COLOR,
        tooltip=["Run", "Turn", alt.Tooltip("Found", format=".1%")],
    )


def rank_chart(runs: Mapping[str, Run]) -> alt.Chart:
    rows = []
    for role, run in runs.items():
        counts = Counter(outcome.rank for outcome in run.outcomes)
        rows += [
            {"Run": role, "Rank": str(rank or "Miss"), "Sessions": counts[rank], "Share": counts[rank] / counts.total()}
            for rank in (*range(1, LIST_LENGTH + 1), None)
        ]
    bars = chart_of(rows).mark_bar(cornerRadiusEnd=2)
    return bars.properties(height=_HEIGHT).encode(
        x=alt.X("Rank:N", title="Rank", sort=None, axis=alt.Axis(labelAngle=0, labelOverlap=False)),
        xOffset=alt.XOffset("Run:N", scale=in_order(runs)),
        y=alt.Y("Share:Q", title="Sessions", scale=alt.Scale(domain=[0, 1]), axis=_SHARE_AXIS),
        color=_RUN_COLOR,
        tooltip=["Run", "Rank", "Sessions", alt.Tooltip("Share", format=".1%")],
    )


def latency_chart(runs: Mapping[str, Run]) -> alt.LayerChart:
    rows = [
        {"Run": role, "Percentile": name, "Milliseconds": time}
        for role, run in runs.items()
        for name, time in zip(_PERCENTILES, latency(run.outcomes, list(_PERCENTILES.values())), strict=False)
    ]
    base = chart_of(rows).encode(
        x=alt.X("Percentile:N", title="Percentile of turns", sort=None, axis=alt.Axis(labelAngle=0)),
        xOffset=alt.XOffset("Run:N", scale=in_order(runs)),
        y=alt.Y("Milliseconds:Q", axis=alt.Axis(tickCount=4)),
        tooltip=["Run", "Percentile", alt.Tooltip("Milliseconds", format=".1f")],
    )
    text = base.mark_text(dy=-8, fontSize=12, color="currentColor").encode(text=alt.Text("Milliseconds", format=".1f"))
    return (base.mark_bar(cornerRadiusEnd=3).encode(color=_RUN_COLOR) + text).properties(height=_HEIGHT)


def scores_chart(runs: Mapping[str, Run], chosen: Run) -> alt.LayerChart:
    scores = {name: measure(run.outcomes).score for name, run in runs.items()}
    rows = []
    for place, name in enumerate(sorted(scores, key=scores.__getitem__, reverse=True)):
        run, score = runs[name], scores[name]
        low, high = intervals(run.outcomes)["score"] or (score, score)
        figures = {"Score": score, "From": low, "To": high, "Sessions": len(run.outcomes)}
        rows.append({"place": place, "label": name, "colour": ACCENT if run.id == chosen.id else MUTED, **figures})
    tooltip = [alt.Tooltip(name, format=".3f") for name in ("Score", "From", "To")]
    base = chart_of(rows).encode(
        y=alt.Y("place:O", axis=None), tooltip=[alt.Tooltip("label", title="Run"), *tooltip, "Sessions"]
    )
    axis = alt.Axis(values=[0, 0.25, 0.5, 0.75, 1], format=".2~f", grid=False)
    x = alt.X("Score:Q", title="Score, higher is better", scale=alt.Scale(domain=[0, 1], nice=False), axis=axis)
    bars = base.mark_bar(size=12, cornerRadiusEnd=3, yOffset=8).encode(x=x, color=alt.Color("colour:N", scale=None))
    whiskers = base.mark_rule(color="currentColor", yOffset=8).encode(x="From:Q", x2="To:Q")
    return captioned([bars, whiskers], base, "Score:Q", ".3f", 44)


def verdict_chart(pairs: Sequence[Pair]) -> alt.Chart:
    counts = Counter((pair.verdict, pair.ours.scenario) for pair in pairs)
    rows = [
        {"Verdict": verdict, "Scenario": labels.scenario_label(scenario), "Sessions": count, "order": order}
        for verdict in VERDICTS
        for order, scenario in enumerate(SCENARIO_COLORS)
        if (count := counts[verdict, scenario])
    ]
    present = [scenario for scenario in SCENARIO_COLORS if any(pair.ours.scenario == scenario for pair in pairs)]
    colors = alt.Scale(
        domain=list(map(labels.scenario_label, present)), range=[SCENARIO_COLORS[name] for name in present]
    )
    bars = chart_of(rows).mark_bar(size=34)
    return bars.properties(height=alt.Step(60)).encode(
        x=alt.X("Sessions:Q", axis=alt.Axis(tickCount=5, tickMinStep=1)),
        y=alt.Y("Verdict:N", title=None, scale=alt.Scale(domain=list(VERDICTS))),
        color=alt.Color("Scenario:N", scale=colors, legend=alt.Legend(orient="bottom", title=None, columns=2)),
        order="order:Q",
        tooltip=["Verdict", "Scenario", "Sessions"],
    )


def ablation_chart(gains: Mapping[str, Gain]) -> alt.LayerChart:
    rows = []
    for stage, gain in gains.items():
        low, high = gain.interval or (gain.mean, gain.mean)
        color = ACCENT if low > 0 else LOSS if high < 0 else MUTED
        rows.append({"Stage": stage, "Adds": gain.mean, "From": low, "To": high, "end": max(high, 0), "colour": color})
    base = chart_of(rows).encode(
        y=alt.Y("Stage:N", title=None, scale=in_order(gains)),
        tooltip=["Stage", *(alt.Tooltip(name, format="+.3f") for name in ("Adds", "From", "To"))],
    )
    x = alt.X("Adds:Q", title="Score added, higher is better", axis=alt.Axis(tickCount=5, grid=True))
    bars = base.mark_bar(size=20, cornerRadiusEnd=3).encode(x=x, color=alt.Color("colour:N", scale=None))
    whiskers = base.mark_rule(color="currentColor").encode(x="From:Q", x2="To:Q")
    return (bars + whiskers + value_labels(base.encode(x="end:Q"), "Adds:Q", "+.3f")).properties(height=alt.Step(37))
