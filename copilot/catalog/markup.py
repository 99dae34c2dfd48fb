"""A description's HTML and shortcodes as lines of text, in time that grows only with its length."""

import re

from lxml import etree

from copilot.base import limits
from copilot.catalog.report import BadRow

_BLOCKS = {"p", "div", "br", "hr", "li", "ul", "ol", "dt", "table", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5"}
_CELLS = {"td", "th", "dd"}
_UNSEEN = {"script", "style", "template"}
_SHORTCODE = re.compile(r"\[(/?)([a-z][\w-]*+)(\s[^\[\]]*+)?/?\]|\{\{[a-z]++ [^{}]*+\}\}", re.IGNORECASE)
# What these enclose is code or an address.
_ENCODED = re.compile(r"\[(vc_raw_html|vc_raw_js|embed|video|audio)\b[^\[\]]*+\][^\[]*+\[/\1\]")
_BARE_SHORTCODES = {"gallery", "products", "video", "audio", "playlist", "divider", "gap", "toc", "sizechart"}


class _Lines:
    """Takes the parser's events, so that no tree is built."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._depth, self._unseen, self._at_bullet = 0, 0, False

    def start(self, tag: str, _attributes: object) -> None:
        self._depth += 1
        # Every HTML parser looks through all the open tags for each stray closing one.
        if self._depth > limits.NESTING:
            raise BadRow(f"HTML that is nested more than {limits.NESTING} deep")
        self._unseen += tag in _UNSEEN
        if tag == "li":
            self._pieces.append("\0• ")
            self._at_bullet = True
        elif tag in _CELLS:
            self._pieces.append(" ")
        else:
            self._break_at(tag)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._unseen -= tag in _UNSEEN
        self._at_bullet &= tag != "li"
        self._break_at(tag)

    def data(self, text: str) -> None:
        if not self._unseen:
            self._pieces.append(text)
            self._at_bullet &= text.isspace()

    def close(self) -> list[str]:
        return "".join(self._pieces).split("\0")

    def _break_at(self, tag: str) -> None:
        if tag in _BLOCKS and not self._at_bullet:
            self._pieces.append("\0")


def without_shortcodes(source: str) -> str:
    """WordPress's [vc_btn color="red"] and Magento's {{widget ...}} go. "[100% linen]" and "[new]" are text."""
    if "[" not in source and "{{" not in source:
        return source
    source = _ENCODED.sub(" ", source)
    closed = {found[2] for found in _SHORTCODE.finditer(source) if found[1]} | _BARE_SHORTCODES

    def kept(found: re.Match[str]) -> str:
        is_code = not found[2] or found[2] in closed or "_" in found[2] or re.search(r"\w=", found[3] or "")
        return " " if is_code else found[0]

    return _SHORTCODE.sub(kept, source)


def html_lines(source: str) -> list[str]:
    """A list item starts with "• "."""
    parser = etree.HTMLParser(target=_Lines())
    parser.feed(source.replace("\0", ""))
    return list(parser.close())
