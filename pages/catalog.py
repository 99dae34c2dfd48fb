import streamlit as st

from copilot.ui.catalog.overview import show_overview
from copilot.ui.catalog.products import show_products
from copilot.ui.catalog.shelf import show_own_catalogs
from copilot.ui.catalog.sources import offer_ways_back, show_official, show_semantic
from copilot.ui.catalog.upload import as_uploaded, show_upload
from copilot.ui.common.frame import start_page
from copilot.ui.common.opening import current_copilot
from copilot.ui.common.plain import plain

start_page("Catalog", wide=True)
st.title("Catalog", anchor=False)
copilot = current_copilot()
catalog = as_uploaded(copilot.catalog)

with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown(f"In use: **{plain(catalog.name)}**", width="content")
    if catalog.invented:
        st.badge("Invented products", icon=":material/science:", color="gray")
    offer_ways_back(catalog)
show_overview(copilot, catalog.report)

# A container of its own, so that what is below keeps its place when the list appears.
with st.container():
    show_own_catalogs(catalog)

with st.grid(2, min_column_width=320):
    with st.card("Official catalog", icon=":material/verified:"):
        show_official(copilot)
    with st.card("Semantic matching", icon=":material/neurology:"):
        show_semantic(copilot)

with st.card(
    "Bring your own shop",
    icon=":material/upload_file:",
    caption="Shopify, WooCommerce, Magento, Wix and Etsy exports and Google feeds work as they are."
    " Other visitors keep their own catalog.",
    height="content",
):
    show_upload(catalog)

with st.card("Products", icon=":material/list:", height="content"):
    show_products(copilot)
