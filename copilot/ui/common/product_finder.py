"""Lets a visitor find one product by its name, id or SKU."""

import streamlit as st

from copilot.base.text import shortened
from copilot.engine.browsing import rows_found
from copilot.index.catalog_index import Index
from copilot.records.product import Product
from copilot.ui.common.plain import plain

_OFFERED = 20


def find_product(index: Index, label: str, key: str) -> Product | None:
    query = st.text_input(
        label, key=key, max_chars=300, placeholder="Words from its name, or its id", icon=":material/search:"
    ).strip()
    if not query:
        return None
    exact = index.row_of(query)
    rows = [exact] if exact is not None else rows_found(index, query).tolist()
    products = list(map(index.product, rows[:_OFFERED]))
    # A whole title is meant, even where longer ones hold all its words.
    products.sort(key=lambda product: product.title.lower() != query.lower())
    if not products:
        st.caption(plain(f"No product has the id or all the words “{query}”."))
        return None
    names = {product.id: f"{shortened(product.title, 110)} · {product.id}" for product in products}
    more = f" (the first {_OFFERED} of {len(rows):,})" * (len(rows) > _OFFERED)
    chosen = st.selectbox(f"Which one?{more}", list(names), format_func=names.__getitem__, key=f"{key} {query}")
    return next(product for product in products if product.id == chosen)
