import streamlit as st

from copilot.ui.frame import start_page

start_page("Chat", wide=True)
st.title("Chat")
