"""A description's HTML as lines of text, in time that grows only with its length."""

from lxml import etree

from copilot.base import limits
from copilot.catalog.report import BadRow

_BLOCKS = {"p", "div", "br", "hr", "li", "ul", "ol", "dt", "table", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5"}
_CELLS = {"td", "th", "dd"}
_UNSEEN = {"script", "style", "template"}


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


def html_lines(source: str) -> list[str]:
    """A list item starts with "• "."""
    parser = etree.HTMLParser(target=_Lines())
    parser.feed(source.replace("\0", ""))
    return list(parser.close())
