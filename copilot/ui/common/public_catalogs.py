"""The catalogs that every visitor can open."""

import os

import streamlit as st

from copilot.base.errors import CopilotError
from copilot.base.progress import if_ready
from copilot.catalog.store import StoredCatalog, import_catalog
from copilot.engine.core import DEMO_CATALOG
from copilot.engine.official import downloaded


def servers_catalog() -> StoredCatalog | None:
    """The one named in COPILOT_CATALOG."""
    path = os.environ.get("COPILOT_CATALOG")
    return _imported(path) if path else None


@st.cache_resource(show_spinner=False)
def demo_catalog() -> StoredCatalog | None:
    """Small enough to import while the page waits."""
    try:
        return import_catalog(DEMO_CATALOG)
    except CopilotError:
        return None


def official_catalog() -> StoredCatalog | None:
    """None also where a worker must first import it again."""
    try:
        official = if_ready(downloaded)
    except CopilotError:
        return None
    return official.catalog if official else None


@st.cache_data(ttl=60, show_spinner=False)
def public_fingerprints() -> set[str]:
    return {catalog.fingerprint for catalog in (servers_catalog(), demo_catalog(), official_catalog()) if catalog}


@st.cache_resource(show_spinner=False, validate=bool)
def _imported(path: str) -> StoredCatalog | None:
    try:
        return if_ready(lambda progress: import_catalog(path, progress=progress))
    except CopilotError:
        return None
