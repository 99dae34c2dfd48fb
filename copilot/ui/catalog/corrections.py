"""The menus with which an owner corrects how a file is read: its header, its currency and its columns."""

from dataclasses import replace

import streamlit as st
from streamlit.typing import UploadedFile

from copilot.base.money import currency_names
from copilot.catalog.choices import Choices
from copilot.catalog.columns import FIELDS
from copilot.catalog.reading import Preview
from copilot.ui.catalog import previews
from copilot.ui.common.plain import plain


def correct_reading(file: UploadedFile, *, disabled: bool) -> tuple[Choices, Preview | None]:
    """What the visitor has changed, and the preview with those changes once it has products."""
    choices, found = Choices(), previews.preview_of(file, Choices())
    if isinstance(found, str):
        st.error(plain(found), title=previews.UNREADABLE, icon=":material/error:")
    if not isinstance(found, Preview):
        return choices, None
    description, key = st.empty(), file.file_id
    if found.is_remembered and not st.toggle("Use my earlier corrections", True, key=f"again {key}", disabled=disabled):
        choices, key = Choices(afresh=True), f"{key} afresh"
        if not (found := _preview(file, choices)):
            return choices, None
    with st.container(horizontal=True):
        header, currency = _choose_header(key, found, disabled), _choose_currency(key, found, disabled)
    if not found.is_currency_known and not currency:
        st.caption(":material/info: The file names no currency. Choose yours; prices are not converted.")
    choices = replace(choices, header=header)
    if not (found := _preview(file, choices)):
        return choices, None
    description.markdown(f"**Read as** {plain(found.description)}.")
    choices = replace(choices, columns=_choose_columns(f"{key} {header}", found, disabled), currency=currency)
    found = _preview(file, choices)
    if found and found.problem:
        st.warning(plain(found.problem), icon=":material/warning:")
    return choices, found if found and not found.problem else None


def _preview(file: UploadedFile, choices: Choices) -> Preview | None:
    found = previews.preview_of(file, choices)
    if isinstance(found, str):
        st.warning(plain(found), icon=":material/warning:")
    return found if isinstance(found, Preview) else None


def _choose_header(key: str, found: Preview, disabled: bool) -> int | None:
    """None until the visitor changes it, as with the others."""
    if not found.header:
        return None
    rows = list(dict.fromkeys([*found.top, found.header]))
    chosen = st.selectbox(
        "Row with the column names",
        rows,
        rows.index(found.header),
        format_func=lambda number: f"{number}: {found.top.get(number, '…')}",
        key=f"header {key}",
        disabled=disabled,
    )
    return None if chosen == found.header else chosen


def _choose_currency(key: str, found: Preview, disabled: bool) -> str | None:
    names = {found.currency: found.currency} | currency_names()
    chosen = st.selectbox(
        "The catalog's currency",
        names,
        format_func=lambda code: f"{code}: {names[code]}",
        key=f"currency {key}",
        disabled=disabled,
        width=300,
    )
    return None if chosen == found.currency else chosen


def _choose_columns(key: str, found: Preview, disabled: bool) -> dict[str, str]:
    if found.matched is None:
        return {}
    st.caption("Check which column holds each fact. Only the title is needed. Corrections are remembered.")
    chosen, options = {}, ["", *filter(None, found.columns)]
    with st.grid(5, min_column_width=140):
        for field, (label, _) in FIELDS.items():
            chosen[field] = st.selectbox(
                label,
                options,
                options.index(found.matched.get(field, "")),
                format_func=lambda column: column or "—",
                key=f"column {key} {field}",
                disabled=disabled,
            )
    return {} if {field: column for field, column in chosen.items() if column} == found.matched else chosen
