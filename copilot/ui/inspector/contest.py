"""A product that was not shown, beside the last that made the list: both listings, and the parts of both scores."""

import streamlit as st

from copilot.base.text import shortened
from copilot.dialogue.comparison import price_label, rating_label
from copilot.engine.core import Copilot
from copilot.evaluation.why_not import Contest, why_not
from copilot.records.product import Product
from copilot.records.saved_chat import SavedChat
from copilot.records.trace import Scored
from copilot.ui.common.plain import plain
from copilot.ui.common.product_finder import find_product
from copilot.ui.common.run_widgets import dot
from copilot.ui.inspector.charts import capital, score_parts

_LINES, _LINE_CHARACTERS = 5, 160


def ask_why_not(copilot: Copilot, chat: SavedChat, number: int) -> None:
    if not (product := find_product(copilot.index, "The product that you expected", f"why-not-{chat.id}")):
        return
    contest = why_not(copilot, chat, number, product.id)
    standing = contest.standing
    if not standing.lost_at:
        st.markdown(f":green-badge[:material/check: Shown] It is number {standing.rank} in the list.")
        return
    st.markdown(f":red-badge[Lost at: {plain(standing.lost_at.lower())}] {plain(standing.reason)}")
    show_contest(contest, "This one", copilot)


def show_contest(contest: Contest, name: str, copilot: Copilot | None) -> None:
    """With no copilot, the listings are only their titles."""
    rank = contest.standing.rank
    sides = {f"{name}, number {rank:,}" if rank else f"{name}, not ranked": contest.product}
    if contest.last:
        sides[f"Number {contest.last_rank}"] = contest.last
    grid = st.grid(3, min_column_width=260)
    for heading, scored in sides.items():
        with grid.container(gap="xxsmall"):
            st.markdown(f":small[:gray[{heading}]]  \n**{plain(shortened(scored.title, 200) or scored.product_id)}**")
            if product := copilot and copilot.product(scored.product_id):
                _show_listing(product)
    if any(scored.parts for scored in sides.values()):
        rows = _score_rows(dict(zip((name, f"No. {contest.last_rank}"), sides.values(), strict=False)))
        grid.table(rows, border="horizontal", hide_header=False, alt="The parts of each score")
    if not copilot:
        st.caption("The listings are in this run's catalog, which is not stored here.")


def _show_listing(product: Product) -> None:
    facts = [price_label(product), rating_label(product), product.brand, *product.categories[-1:], product.id]
    st.caption(plain(" · ".join(filter(None, facts))))
    details = "; ".join(f"{name}: {value}" for name, value in product.details.items() if value)
    lines = [*(*product.features, *product.description)[:_LINES], details]
    st.markdown("\n".join(f"- :small[{plain(shortened(line, _LINE_CHARACTERS))}]" for line in lines if line.strip()))


def _score_rows(sides: dict[str, Scored]) -> list[dict[str, str]]:
    """The part in which the product fell furthest behind comes first."""
    ours, *others = sides.values()
    parts = score_parts(list(sides.values()))
    ordered = sorted(parts, key=lambda part: ours.parts.get(part, 0) - sum(one.parts.get(part, 0) for one in others))

    def row(label: str, names: list[str]) -> dict[str, str]:
        totals = {side: sum(one.parts.get(name, 0) for name in names) for side, one in sides.items() if one.parts}
        return {"Score part": label} | {side: f"{totals[side]:.2f}" if side in totals else "–" for side in sides}

    return [
        *(row(f"{dot(parts[name].color)} {plain(capital(name))}", [name]) for name in ordered),
        row("**In all**", ordered),
    ]
