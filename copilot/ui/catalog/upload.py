"""Bring your own shop: choose a file, check how it is read, use it."""

from dataclasses import replace
from functools import partial
from typing import cast

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from copilot.base import limits
from copilot.base.jobs import Job
from copilot.catalog.store import StoredCatalog
from copilot.engine.job_kinds import IMPORT
from copilot.engine.uploads import remove_leftovers
from copilot.ui.catalog import previews
from copilot.ui.catalog.corrections import correct_reading
from copilot.ui.catalog.embedding import embed_in_background
from copilot.ui.common.job_progress import follow_own, is_under_way, start_again
from copilot.ui.common.own_catalogs import import_own, own_catalogs
from copilot.ui.common.plain import plain
from copilot.ui.common.visit import carried_params, switch_catalog
from copilot.ui.common.visitor import visitor_id, visitor_store

_TOPIC = "upload"
_UPLOADED = "uploaded catalog"


def as_uploaded(catalog: StoredCatalog) -> StoredCatalog:
    """With the name and report of this visitor's file: the host may have stored the same products first."""
    uploaded = st.session_state.get(_UPLOADED)
    if uploaded and uploaded.fingerprint == catalog.fingerprint:
        return uploaded
    return replace(catalog, name=own_catalogs(visitor_store()).get(catalog.fingerprint, catalog.name))


def show_upload(in_use: StoredCatalog) -> None:
    file = st.file_uploader(
        "A CSV, Excel, JSON, XML or Parquet file",
        key=f"upload {st.session_state.get('uploads_done', 0)}",
        max_upload_size=limits.UPLOAD_BYTES // limits.MEGABYTE,
        disabled=is_under_way(_TOPIC),
    )
    _release_all_but(file)
    with st.container():
        if file:
            _show_file(file)
        elif in_use is st.session_state.get(_UPLOADED):
            _show_success(in_use)
        else:
            previews.show_earlier_preview()
    follow_own(_TOPIC, "Your catalog is unchanged", _finish)


def _release_all_but(file: UploadedFile | None) -> None:
    """Streamlit keeps an upload in memory until the visit ends, even once its widget is gone."""
    earlier, current = st.session_state.get("held_file"), file.file_id if file else None
    if earlier and earlier != current and (context := get_script_run_ctx()):
        cast(MemoryUploadedFileManager, context.uploaded_file_mgr).remove_file(context.session_id, earlier)
    if earlier != current:
        previews.drop_previews()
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
    choices, found = correct_reading(file, disabled=is_under_way(_TOPIC))
    if not found:
        return
    previews.show_products(found)
    if st.button("Use this catalog", type="primary", icon=":material/check:", disabled=is_under_way(_TOPIC)):
        previews.dismiss_previews()
        work = partial(
            import_own, visitor_store(), file.name, file.getvalue(), choices, owner=previews.corrections_owner()
        )
        start_again(Job(f"Importing {file.name}", work, IMPORT, _TOPIC, visitor_id(), tidy=remove_leftovers))


def _finish(catalog: StoredCatalog) -> None:
    switch_catalog(catalog)
    embed_in_background(catalog)
    st.session_state[_UPLOADED] = catalog
    # A new key empties the uploader.
    st.session_state.uploads_done = st.session_state.get("uploads_done", 0) + 1
