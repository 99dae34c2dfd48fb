"""A JSON document or an XML feed as a table, read piece by piece."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import ijson
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.catalog.lines import text_chunks, unpacked_chunks
from copilot.catalog.table import Packed, Row, Table, keys_of

# Where a document keeps its list of products, the likeliest first.
_LIST_NAMES = ("products", "items", "data", "results", "listings", "product", "records", "rows", "catalog")
_ITEM_TAGS = ("item", "entry", "product")
_DEEPEST_LIST = 3
_DEEPEST = 64


def json_table(path: Path) -> Table:
    try:
        return _table(path, "JSON", _json_items(path))
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        raise CopilotError(f"{path.name} is not valid JSON; it may be cut short.") from error


def xml_table(path: Path) -> Table:
    try:
        return _table(path, "XML", _xml_items(path))
    except DefusedXmlException as error:
        raise CopilotError(f"{path.name} defines XML entities, which are not read; export it without them.") from error
    except ParseError as error:
        raise CopilotError(f"{path.name}, line {error.position[0]}: not valid XML.") from error
    except (LookupError, ValueError) as error:
        raise CopilotError(f"{path.name} names an encoding that cannot be read; save it as UTF-8.") from error


def _table(path: Path, kind: str, items: Iterable[object]) -> Table:
    packed = Packed(items)
    if not packed.size:
        raise CopilotError(f"{path.name} is {kind}, but holds no list of products.")

    def rows() -> Iterator[tuple[str, Row | CopilotError]]:
        for number, item in enumerate(packed, 1):
            yield f"item {number}", item if isinstance(item, dict) else CopilotError("not a JSON object")

    return Table(path, kind, keys_of(path, rows, None), packed.size, rows)


def _too_long(path: Path) -> CopilotError:
    return CopilotError(f"{path.name} has an item longer than the limit of {limits.ITEM_BYTES:,} characters.")


def _too_deep(path: Path) -> CopilotError:
    return CopilotError(f"{path.name} has a value that is nested too deeply.")


def _json_events(path: Path) -> Iterator[tuple[str, Any]]:
    events = ijson.sendable_list()
    parser, unfinished = ijson.basic_parse_coro(events, multiple_values=True), 0
    for text in text_chunks(path):
        parser.send(text.encode())
        unfinished = 0 if events else unfinished + len(text)
        if unfinished > limits.ITEM_BYTES:
            raise _too_long(path)
        yield from events
        events.clear()
    parser.close()
    yield from events


def _json_items(path: Path) -> Iterator[object]:
    """The members of the outermost list: the document itself, or one under a name such as "products"."""
    keys: list[str | None] = []
    chosen, builder, depth, length = None, None, 0, 0
    for event, value in _json_events(path):
        opens, closes = event.startswith("start"), event.startswith("end")
        if builder is None and keys == chosen and not closes:
            builder, length = ijson.ObjectBuilder(), 0
        if builder is not None:
            is_fraction = event == "number" and not isinstance(value, int)
            builder.event(event, float(value) if is_fraction else value)
            depth += opens - closes
            length += len(value) + 1 if isinstance(value, str) else 4
            if length > limits.ITEM_BYTES or depth > _DEEPEST:
                raise _too_deep(path) if depth > _DEEPEST else _too_long(path)
            if not depth:
                yield builder.value
                builder = None
        elif event == "map_key":
            keys[-1] = value.lower()
        elif closes:
            keys.pop()
        elif opens:
            is_list = event == "start_array" and None not in keys and len(keys) <= _DEEPEST_LIST
            is_chosen = chosen is None and is_list and (not keys or keys[-1] in _LIST_NAMES)
            keys.append(None if event == "start_array" else "")
            chosen = list(keys) if is_chosen else chosen
            if len(keys) > _DEEPEST:
                raise _too_deep(path)


class _FeedItems:
    """Takes the parser's events. An item's children are its cells; theirs, such as a shipping price, are not."""

    def __init__(self, path: Path) -> None:
        self.finished: list[Row] = []
        self.unfinished = 0
        self._path, self._depth, self._item_depth = path, 0, 0
        self._row: Row = {}
        self._text: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise _too_deep(self._path)
        if not self._item_depth and _local(tag) in _ITEM_TAGS:
            self._item_depth, self._row = self._depth, dict(attributes)
        elif self._item_depth and self._depth == self._item_depth + 1:
            # Atom gives a link as an attribute.
            self._text = [attributes.get("href", "")]
        elif self._item_depth:
            self._text.append(" ")

    def data(self, text: str) -> None:
        if self._item_depth:
            self._text.append(text)

    def end(self, tag: str) -> None:
        if self._depth == self._item_depth:
            self.finished.append(self._row)
            self._item_depth = 0
        elif self._item_depth and self._depth == self._item_depth + 1 and (text := "".join(self._text).strip()):
            self._row.setdefault(_local(tag), text)
        if not self._item_depth:
            self.unfinished = 0
        self._depth -= 1

    def close(self) -> None:
        pass


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def _xml_items(path: Path) -> Iterator[Row]:
    items = _FeedItems(path)
    parser = DefusedXMLParser(target=items)
    for number, chunk in enumerate(unpacked_chunks(path)):
        items.unfinished += len(chunk)
        if items.unfinished > limits.ITEM_BYTES:
            raise _too_long(path)
        # A shop's template often prints a blank line before the declaration.
        parser.feed(chunk if number else chunk.lstrip())
        yield from items.finished
        items.finished.clear()
    parser.close()
    yield from items.finished
