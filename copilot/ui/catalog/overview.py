"""What is loaded."""

from itertools import islice

import altair as alt
import pandas as pd
import streamlit as st

from copilot import Copilot
from copilot.base.limits import OPEN_CATALOGS
from copilot.base.money import money
from copilot.catalog.report import Report
from copilot.engine.overview import Overview, overview_of
from copilot.ui.common.plain import plain

_KINDS_SHOWN = 10
_CHART_HEIGHT = 290


def show_overview(copilot: Copilot, report: Report) -> None:
    catalog = copilot.catalog
    overview = _overview(catalog.fingerprint, copilot)
    lowest, median, highest = (money(price, copilot.index.currency) for price in overview.prices or (0, 0, 0))
    with st.grid(4, min_column_width=150):
        st.metric("Products", f"{catalog.size:,}", border=True)
        st.metric("Kinds of product", f"{len(overview.kinds):,}", border=True)
        st.metric("Brands", f"{overview.brands:,}", border=True)
        st.metric("Median price", plain(median) if overview.prices else "None", border=True)
    _show_report(report)
    with st.grid(3, min_column_width=290):
        recognised = f"Recognised for {sum(overview.kinds.values()):,} of {catalog.size:,}"
        with st.card("Commonest kinds", caption=recognised):
            _bars(dict(islice(overview.kinds.items(), _KINDS_SHOWN)), "Kind", "Products")
        with st.card("Prices", caption=plain(f"From {lowest} to {highest}") if overview.prices else "None listed"):
            _bars(overview.price_bands, "Price", "Products")
        with st.card("How full each field is", caption="Fuller listings give better answers"):
            _bars(overview.filled, "Field", "Share of products", shares=True)


@st.cache_data(max_entries=4 * OPEN_CATALOGS, show_spinner="Counting the products")
def _overview(fingerprint: str, _copilot: Copilot) -> Overview:
    return overview_of(_copilot.index)


def _show_report(report: Report) -> None:
    for remark in report.remarks():
        st.caption(f":material/info: {plain(remark)}")
    if report.bad_rows:
        with st.expander(f"Bad rows left out: {report.bad_rows:,}", icon=":material/warning:", expanded=True):
            st.markdown("\n".join(f"- {plain(problem)}" for problem in report.problems))
            if more := report.bad_rows - len(report.problems):
                st.caption(f"And {more:,} more.")


def _bars(values: dict[str, int] | dict[str, float], name: str, measure: str, *, shares: bool = False) -> None:
    if not values:
        return
    number = ".0%" if shares else ",d"
    # The room past the longest bar is for its label.
    scale = alt.Scale(domain=[0, 1.2 * (1 if shares else max(values.values()))], nice=False)
    ticks = [0, 0.5, 1] if shares else alt.Undefined
    axis = alt.Axis(format=number, values=ticks, tickCount=3, tickMinStep=0.5 if shares else 1, labelBound=True)
    base = alt.Chart(pd.DataFrame({name: list(values), measure: list(values.values())})).encode(
        y=alt.Y(f"{name}:N", sort=None, title=None, axis=alt.Axis(labelOverlap=False, labelLimit=130)),
        x=alt.X(f"{measure}:Q", scale=scale, axis=axis),
        tooltip=[name, alt.Tooltip(measure, format=number)],
    )
    labels = base.mark_text(align="left", dx=4, color="#7b8683").encode(text=alt.Text(measure, format=number))
    bars = base.mark_bar(cornerRadiusEnd=3, size=15)
    st.altair_chart(bars + labels, height=_CHART_HEIGHT, alt=f"{measure} by {name.lower()}")
