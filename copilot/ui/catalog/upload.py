"""Bring your own shop: choose a file, check how it is read, use it."""

from functools import partial
from typing import cast

import pandas as pd
import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.catalog.columns import FIELDS
from copilot.catalog.reading import Preview
from copilot.catalog.store import StoredCatalog
from copilot.engine.overview import sample_row
from copilot.engine.uploads import import_upload, preview_upload
from copilot.ui.catalog.jobs import follow_switch, is_switching, start_switch
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import carried_params

_PLACE = "upload"
_UPLOADED = "uploaded catalog"


def as_uploaded(catalog: StoredCatalog) -> StoredCatalog:
    """With the name and report of this visitor's file: the host may have stored the same products first."""
    uploaded = st.session_state.get(_UPLOADED)
    return uploaded if uploaded and uploaded.fingerprint == catalog.fingerprint else catalog


def show_upload(in_use: StoredCatalog) -> None:
    file = st.file_uploader(
        "A JSONL, Parquet, CSV or TSV file",
        key=f"upload {st.session_state.get('uploads_done', 0)}",
        max_upload_size=limits.UPLOAD_BYTES // limits.MEGABYTE,
        disabled=is_switching(_PLACE),
    )
    _release_all_but(file)
    if file:
        _show_file(file)
    elif in_use is st.session_state.get(_UPLOADED):
        _show_success(in_use)
    follow_switch(_PLACE, _finish)


def _release_all_but(file: UploadedFile | None) -> None:
    """Streamlit keeps an upload in memory until the visit ends, even once its widget is gone."""
    earlier, current = st.session_state.get("held_file"), file.file_id if file else None
    if earlier and earlier != current and (context := get_script_run_ctx()):
        cast(MemoryUploadedFileManager, context.uploaded_file_mgr).remove_file(context.session_id, earlier)
    # Last, because a rerun can interrupt at any use of the session's state.
    st.session_state.held_file = current


def _show_success(catalog: StoredCatalog) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":material/check: Now using **{plain(catalog.name)}**.", width="content")
        st.page_link(
            "streamlit_app.py", label="Shop in it", icon=":material/arrow_forward:", query_params=carried_params("chat")
        )
    st.caption(plain(catalog.report.summary()))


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


def _finish(catalog: StoredCatalog) -> None:
    st.session_state[_UPLOADED] = catalog
    # A new key empties the uploader.
    st.session_state.uploads_done = st.session_state.get("uploads_done", 0) + 1
