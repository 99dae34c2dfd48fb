"""Bring your own shop: choose a file, check how it is read, use it."""

from functools import partial

import pandas as pd
import streamlit as st
from streamlit.typing import UploadedFile

from copilot import limits
from copilot.catalog.columns import FIELDS
from copilot.catalog.overview import sample_row
from copilot.catalog.reading import Preview
from copilot.catalog.store import StoredCatalog
from copilot.catalog.uploads import import_upload, preview_upload
from copilot.errors import CopilotError
from copilot.ui.catalog_jobs import follow_switch, is_switching, start_switch
from copilot.ui.plain import plain

_PLACE = "upload"


def show_upload() -> None:
    file = st.file_uploader(
        "A JSONL, Parquet, CSV or TSV file",
        key=f"upload {st.session_state.get('uploads_done', 0)}",
        max_upload_size=limits.UPLOAD_BYTES // limits.MEGABYTE,
        disabled=is_switching(_PLACE),
    )
    if file:
        _show_file(file)
    follow_switch(_PLACE, _forget_file)


def _show_file(file: UploadedFile) -> None:
    found = _preview(file.file_id, None, file)
    if isinstance(found, str):
        st.error(plain(found), title="This file cannot be read", icon=":material/error:")
        return
    st.markdown(f"**Read as** {plain(found.description)}.")
    columns = _choose_columns(file.file_id, found)
    if columns:
        found = _preview(file.file_id, columns, file)
    if isinstance(found, str) or found.problem:
        st.warning(plain(found if isinstance(found, str) else found.problem or ""), icon=":material/warning:")
        return
    st.caption("The first products, as the copilot will see them")
    sample = pd.DataFrame(map(sample_row, found.products))
    st.dataframe(sample.loc[:, sample.any()], hide_index=True, alt="The file's first products")
    if st.button("Use this catalog", type="primary", icon=":material/check:", disabled=is_switching(_PLACE)):
        work = partial(import_upload, file.name, file.getvalue(), columns)
        start_switch(_PLACE, f"upload {file.file_id} {columns}", "Your catalog", work)


@st.cache_data(max_entries=64, show_spinner="Looking at the file")
def _preview(file_id: str, columns: dict[str, str] | None, _file: UploadedFile) -> Preview | str:
    try:
        return preview_upload(_file.name, _file.getvalue(), columns)
    except CopilotError as error:
        return str(error)


def _choose_columns(file_id: str, found: Preview) -> dict[str, str] | None:
    """None until the visitor changes a match."""
    if found.matched is None:
        return None
    st.caption("Check which column holds each fact. Only the title is needed.")
    chosen = {}
    with st.grid(5, min_column_width=140):
        for field, (label, _) in FIELDS.items():
            options = ["", *filter(None, found.columns)]
            chosen[field] = st.selectbox(
                label,
                options,
                options.index(found.matched.get(field, "")),
                format_func=lambda column: column or "—",
                key=f"column {file_id} {field}",
                disabled=is_switching(_PLACE),
            )
    return None if {field: column for field, column in chosen.items() if column} == found.matched else chosen


def _forget_file(catalog: StoredCatalog) -> None:
    # A new key empties the uploader, which frees the file's memory.
    st.session_state.uploads_done = st.session_state.get("uploads_done", 0) + 1
    st.toast(f"Now using {plain(catalog.name)}.", icon=":material/check:")
