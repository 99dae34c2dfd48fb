"""A visitor without a browser: it sends and hears the messages that Streamlit's own page would, and draws nothing."""

import asyncio
import html
import json
import re
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import requests
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin, Subprotocol

from copilot import CopilotError

_PATIENCE_SECONDS = 120
_CARD = re.compile(r'class="title" data-verb="show-details" data-value="([^"]*)"')
_REPLY = re.compile(r'class="reply">\s*<p[^>]*>([^<]*)')


@dataclass(frozen=True)
class Answer:
    message: str
    product_ids: tuple[str, ...]


class Visitor:
    def __init__(self, url: str, page: str, socket: ClientConnection) -> None:
        self._url, self._page, self._socket = url, page, socket
        self._session = self._script = self._query = ""
        self._widgets: list[WidgetState] = []
        self._cached: dict[str, ForwardMsg] = {}
        # By the key of each component: its id, its fragment and its data.
        self._panels: dict[str, tuple[str, str, dict[str, Any]]] = {}
        self._drawn: list[Element] = []
        self._polled: dict[str, float] = {}
        self._said = 0

    async def arrive(self) -> None:
        await self._rerun()
        await self.finish()
        secret = json.dumps({"secret": secrets.token_hex(16)})
        self._widgets.append(WidgetState(id=self._panels["visitor"][0], json_value=secret))
        await self._rerun()
        await self.finish()

    async def say(self, text: str) -> None:
        """Returns as soon as this turn's cards have come."""
        talk, fragment, _ = self._panels["talk"]
        click = {"number": self._said + 1, "verb": "say", "value": text, "seen": self._said}
        self._said += 1
        event = json.dumps([{"event": "clicks", "value": [click]}])
        await self._rerun(WidgetState(id=_make_trigger_id(talk, "events"), json_trigger_value=event), fragment=fragment)
        await self._hear_until(lambda _: self._panels["shelf"][2]["taken"] == self._said)

    def answer(self) -> Answer:
        talk, shelf = (self._panels[key][2]["html"] for key in ("talk", "shelf"))
        return Answer(html.unescape(_REPLY.findall(talk)[-1]), tuple(map(html.unescape, _CARD.findall(shelf))))

    async def finish(self) -> None:
        """Hears the rest of the run."""
        early = ForwardMsg.FINISHED_EARLY_FOR_RERUN
        await self._hear_until(lambda heard: heard.HasField("script_finished") and heard.script_finished != early)

    async def start_import(self, file: Path) -> None:
        """On the catalog page: uploads the file, waits for its preview, and clicks to use it."""
        uploader = next(element.file_uploader for element in self._drawn if element.HasField("file_uploader"))
        request = FileURLsRequest(request_id="1", file_names=[file.name], session_id=self._session)
        await self._socket.send(BackMsg(file_urls_request=request).SerializeToString())
        urls = (await self._hear_until(lambda heard: heard.HasField("file_urls_response"))).file_urls_response.file_urls
        await asyncio.to_thread(self._upload, urls[0].upload_url, file)
        chosen = WidgetState(id=uploader.id)
        chosen.file_uploader_state_value.uploaded_file_info.add(
            name=file.name, size=file.stat().st_size, file_id=urls[0].file_id, file_urls=urls[0]
        )
        self._widgets.append(chosen)
        await self._rerun()
        await self.finish()
        button = await self._follow_job(lambda element: element.button.label == "Use this catalog")
        await self._rerun(WidgetState(id=button.button.id, trigger_value=True))
        await self.finish()

    async def finish_import(self) -> None:
        await self._follow_job(lambda element: "Now using" in element.markdown.body)

    def _upload(self, path: str, file: Path) -> None:
        with requests.Session() as web, file.open("rb") as content:
            web.trust_env = False
            token = web.get(f"{self._url}/_stcore/health").cookies["_streamlit_xsrf"] or ""
            web.put(
                urljoin(self._url, path), files={"file": content}, headers={"X-Xsrftoken": token}
            ).raise_for_status()

    async def _follow_job(self, is_awaited: Callable[[Element], bool]) -> Element:
        """Asks for progress as often as the page tells a browser to."""
        while not (found := next(filter(is_awaited, self._drawn), None)):
            if not self._polled:
                alerts = (element.alert.body for element in self._drawn if element.HasField("alert"))
                raise CopilotError(f"The import stopped. {' '.join(alerts)}")
            fragment, seconds = next(iter(self._polled.items()))
            await asyncio.sleep(seconds)
            await self._rerun(fragment=fragment)
            await self.finish()
        return found

    async def _rerun(self, *triggers: WidgetState, fragment: str = "") -> None:
        state: Any = {
            "query_string": self._query,
            "page_name": self._page,
            "page_script_hash": self._script,
            "fragment_id": fragment,
            "widget_states": {"widgets": [*self._widgets, *triggers]},
            "cached_message_hashes": list(self._cached),
            "context_info": {"url": f"{self._url}/{self._page}"},
        }
        await self._socket.send(BackMsg(rerun_script=state).SerializeToString())

    async def _hear_until(self, is_last: Callable[[ForwardMsg], bool]) -> ForwardMsg:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while not is_last(heard := self._take(await self._socket.recv(decode=False))):
                    pass
        except TimeoutError:
            raise CopilotError(f"The server left a visitor waiting for {_PATIENCE_SECONDS} seconds.") from None
        return heard

    def _take(self, frame: bytes) -> ForwardMsg:
        heard = ForwardMsg.FromString(frame)
        if heard.ref_hash:
            heard = self._cached[heard.ref_hash]
        elif heard.metadata.cacheable:
            self._cached[heard.hash] = heard
        match heard.WhichOneof("type"):
            case "new_session":
                self._session = heard.new_session.initialize.session_id or self._session
                self._drawn = []
                if not heard.metadata.run.fragment_ids:
                    self._polled = {}
            case "navigation":
                self._script = heard.navigation.page_script_hash
            case "page_info_changed":
                self._query = heard.page_info_changed.query_string
            case "auto_rerun":
                self._polled[heard.auto_rerun.fragment_id] = heard.auto_rerun.interval
            case "delta":
                self._draw(heard.delta.new_element, heard.delta.fragment_id)
        return heard

    def _draw(self, element: Element, fragment: str) -> None:
        if element.HasField("exception"):
            raise CopilotError("The page failed, so its time would mean nothing.")
        self._drawn.append(element)
        if (panel := element.bidi_component).id:
            self._panels[panel.id.split("-", 2)[-1]] = panel.id, fragment, json.loads(panel.json or panel.mixed.json)


@asynccontextmanager
async def visit(url: str, page: str = "") -> AsyncIterator[Visitor]:
    stream = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    protocols = [Subprotocol("streamlit")]
    async with connect(
        stream, origin=Origin(url), subprotocols=protocols, proxy=None, max_size=None, ping_interval=None
    ) as socket:
        visitor = Visitor(url, page, socket)
        await visitor.arrive()
        yield visitor
