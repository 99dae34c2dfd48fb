"""The inspector's charts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import altair as alt

from copilot.base.text import shortened
from copilot.evaluation.records import Transcript
from copilot.records.trace import Scored, Stage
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


class Part(NamedTuple):
    color: str
    meaning: str


# A part keeps its colour from turn to turn.
_PARTS = {
    "script": Part(ACCENT, "how likely the challenge's shopper was to say this about the product"),
    "keywords": Part("#5b7fe0", "the search words in the listing (BM25)"),
    "title": Part("#3f5aa8", "the search words in the title"),
    "facets": Part("#e5972b", "kind, colour, material and the like, as asked for"),
    "suitability": Part("#8a8f3c", "how well it suits the wearer and the occasion"),
    "phrases": Part("#cf5d8f", "what the listing says word for word"),
    "fusion": Part("#9470c8", "its place in the routes"),
    "popularity": Part("#76a23c", "many ratings, and not poor ones"),
    "price": Part("#4fb3e0", "fit to the budget"),
    "profile": Part("#b07d55", "fit to the shopper's profile"),
    "meaning": Part("#d1584a", "closeness in meaning, by embeddings"),
    "likeness": Part("#d9c13f", "resemblance to a product that the shopper liked"),
}
_OTHER_PART = Part(MUTED, "added by another reranker")


def score_parts(top: Sequence[Scored]) -> dict[str, Part]:
    """Those that count for any of these products, in a fixed order."""
    present = {name for product in top for name, value in product.parts.items() if value}
    known = {name: part for name, part in _PARTS.items() if name in present}
    return known | dict.fromkeys(sorted(present - known.keys()), _OTHER_PART)


def rank_chart(transcript: Transcript, turn: int) -> alt.LayerChart:
    """A turn on which the target was no candidate is marked "out", below the worst rank."""
    ranks = [step.standing.rank for step in transcript.steps]
    out = 4 * max([*filter(None, ranks), LIST_LENGTH])
    rows = [
        {
            "Turn": number,
            "Rank": rank,
            "place": rank or out,
            "label": str(rank or "out"),
            "Target": step.standing.reason or "It was shown.",
            "colour": SCENARIO_COLORS.get(transcript.scenario, ACCENT) if rank else LOSS,
            "size": 190 if number == turn else 70,
        }
        for number, (step, rank) in enumerate(zip(transcript.steps, ranks, strict=True), 1)
    ]
    scale = alt.Scale(type="log", domain=[0.45, 1.4 * out], reverse=True, nice=False)
    axis = alt.Axis(values=[rank for rank in (1, 10, 100, 1000) if rank < out / 2], format="d")
    base = chart_of(rows).encode(x=alt.X("Turn:O", axis=alt.Axis(labelAngle=0)), tooltip=["Turn", "Target"])
    placed = base.encode(y=alt.Y("place:Q", title="Rank, 1 is best", scale=scale, axis=axis))
    points = placed.mark_circle(opacity=1).encode(
        color=alt.Color("colour:N", scale=None), size=alt.Size("size:Q", scale=None)
    )
    text = placed.mark_text(dy=-14, fontSize=12, color="currentColor").encode(text="label:N")
    return (placed.mark_line(color=MUTED, strokeWidth=1.5) + points + text).properties(height=190)


def top_ten_chart(top: Sequence[Scored], shown: Sequence[str], target_id: str | None) -> alt.LayerChart:
    parts = score_parts(top)
    names, pieces = [], []
    # Numbered as the list was shown, where several items may have shared it.
    listed = list(dict.fromkeys([*shown, *(product.product_id for product in top)]))
    for product in top:
        rank = listed.index(product.product_id) + 1
        is_target, opacity = product.product_id == target_id, 1 if product.product_id in shown else 0.45
        title = shortened(product.title, 200) or product.product_id
        row = {"Rank": rank, "Product": title, "Score": sum(product.parts.values()), "opacity": opacity}
        names.append(row | {"label": f"{rank}. {'★ Target · ' * is_target}{title}"})
        pieces += [
            row | {"Part": capital(part), "Adds": product.parts.get(part, 0.0), "order": order}
            for order, part in enumerate(parts)
        ]
    y = alt.Y("Rank:O", axis=None)
    text = chart_of(names).encode(y=y, tooltip=["Product", alt.Tooltip("Score", format=".2f")])
    colors = alt.Scale(domain=list(map(capital, parts)), range=[part.color for part in parts.values()])
    bars = (
        chart_of(pieces)
        .mark_bar(size=12, yOffset=8)
        .encode(
            x=alt.X(
                "Adds:Q",
                title="Score, higher is better",
                scale=alt.Scale(nice=False),
                axis=alt.Axis(tickCount=6, grid=False),
            ),
            y=y,
            color=alt.Color("Part:N", scale=colors, legend=None),
            opacity=alt.Opacity("opacity:Q", scale=None),
            order="order:Q",
            tooltip=["Product", "Part", alt.Tooltip("Adds", format="+.3f"), alt.Tooltip("Score", format=".2f")],
        )
    )
    return captioned([bars] if pieces else [], text, "Score:Q", ".2f", 40)


def stages_chart(stages: Sequence[Stage]) -> alt.LayerChart:
    rows = [{"step": step, "label": stage.name, "Left": stage.survivors} for step, stage in enumerate(stages)]
    tooltip = [alt.Tooltip("label", title="Stage"), alt.Tooltip("Left", format=",")]
    base = chart_of(rows).encode(y=alt.Y("step:O", axis=None), tooltip=tooltip)
    bars = base.mark_bar(size=8, yOffset=7, cornerRadiusEnd=3, color=ACCENT).encode(
        x=alt.X("Left:Q", scale=alt.Scale(type="symlog", nice=False), axis=None)
    )
    return captioned([bars], base, "Left:Q", ",", 33)


def ranked_bars(values: Mapping[str, float], title: str, number_format: str, marked: str | None) -> alt.LayerChart:
    rows = [
        {"Name": capital(name), "Value": value, "colour": ACCENT if name == marked else MUTED}
        for name, value in values.items()
    ]
    scale = alt.Scale(domain=[0, 1.25 * max(values.values()) or 1], nice=False)
    base = chart_of(rows).encode(
        x=alt.X("Value:Q", title=title, scale=scale, axis=alt.Axis(tickCount=4)),
        y=alt.Y("Name:N", title=None, scale=in_order(map(capital, values))),
        tooltip=["Name", alt.Tooltip("Value", format=number_format)],
    )
    bars = base.mark_bar(size=14, cornerRadiusEnd=3).encode(color=alt.Color("colour:N", scale=None))
    return (bars + value_labels(base, "Value:Q", number_format)).properties(height=alt.Step(25))


def capital(name: str) -> str:
    return name[:1].upper() + name[1:]
