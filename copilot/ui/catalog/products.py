"""Searching and paging through the products."""

import math

import pandas as pd
import streamlit as st

from copilot import Copilot
from copilot.engine.browsing import rows_found, table_of

_PAGE_ROWS = 10
_QUERY_CHARACTERS = 200


@st.fragment
def show_products(copilot: Copilot) -> None:
    fingerprint = copilot.catalog.fingerprint
    query = st.text_input(
        "Search the products",
        key=f"products {fingerprint}",
        placeholder="Words or a SKU",
        icon=":material/search:",
        max_chars=_QUERY_CHARACTERS,
        label_visibility="collapsed",
    )
    rows = rows_found(copilot.index, query)
    if not len(rows):
        st.caption("No product has all of those words, or that SKU.")
        return
    table = st.container()
    start = _PAGE_ROWS * (st.pagination(math.ceil(len(rows) / _PAGE_ROWS), key=f"page {fingerprint} {query}") - 1)
    shown = pd.DataFrame(table_of(copilot.index, rows[start : start + _PAGE_ROWS]))
    table.caption(f"{start + 1:,} to {start + len(shown):,} of {len(rows):,}")
    table.dataframe(shown.loc[:, shown.any()], hide_index=True, height="content", alt="The catalog's products")
