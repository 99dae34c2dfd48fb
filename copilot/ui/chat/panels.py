"""Draws a template as one Streamlit element. Ten cards built from widgets would be a hundred, and slow to redraw."""

from functools import cache, lru_cache, partial
from pathlib import Path

import jinja2
import streamlit as st
from markupsafe import Markup

from copilot.base.money import money
from copilot.dialogue.comparison import price_label, rating_label
from copilot.dialogue.offers import availability, is_sold_out, settled_options
from copilot.memory.labels import flipped, look_title
from copilot.ui.chat.desk import Desk
from copilot.ui.chat.drawings import Drawing, drawing_for, print_for
from copilot.ui.chat.rows import bill_for, item_chips, piece_chips, total_chips
from copilot.ui.common.plain import safe_url

ASSETS = Path(__file__).with_name("assets")
# Autoescaping is what keeps shoppers' and catalogs' text as text.
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS.with_name("templates")),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(item_chips=item_chips, piece_chips=piece_chips, total_chips=total_chips, flipped=flipped)
TEMPLATES.globals.update(bill_for=bill_for, look_title=look_title, money=money)
TEMPLATES.filters.update(price=price_label, rating=rating_label, safe_url=safe_url, thousands="{:,}".format)
TEMPLATES.filters.update(availability=availability, sold_out=is_sold_out, settled_options=settled_options)

_SCRIPT = (ASSETS / "panel.js").read_text("utf-8")
_STYLE = "".join((ASSETS / f"{name}.css").read_text("utf-8") for name in ("layout", "talk", "shelf", "items", "sheets"))


@lru_cache(maxsize=4096)
def _svg_for(kind: str | None, title: str) -> Markup:
    return _drawn(drawing_for(kind, title), print_for(title))


@cache
def _drawn(drawing: Drawing, pattern: str | None) -> Markup:
    return Markup(TEMPLATES.get_template("drawing.html").render(drawing=drawing, print=pattern))


@cache
def _icon(name: str) -> Markup:
    """Not a macro, as a shelf has fifty."""
    return Markup('<i data-icon="{}" aria-hidden="true"></i>').format(name)


TEMPLATES.globals.update(svg_for=_svg_for, icon=_icon)


def style_panels() -> None:
    st.html(f"<style>{_STYLE}</style>")


def panel(desk: Desk, key: str, template: str, *, seen: int = 0, **values: object) -> None:
    """A click on anything with `data-verb` reaches the desk's inbox, marked with the `seen` number of turns."""
    html = TEMPLATES.get_template(f"{template}.html").render(values)
    mount = st.components.v2.component("panel", js=_SCRIPT, isolate_styles=False)
    mount(
        key=key,
        data={"html": html, "seen": seen, "page": desk.page, "taken": desk.last_click},
        on_clicks_change=partial(desk.take_clicks, key),
    )
