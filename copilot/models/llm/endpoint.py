"""One call to an OpenAI-compatible endpoint, bounded in time and size.

It speaks plain HTTP: OpenAI's own client adds the environment's OPENAI_* settings to every request, whoever the
server is, and reads an error's body to any length.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from copilot.base.limits import LLM_REPLY_BYTES, LLM_SECONDS
from copilot.models.llm.answers import CUT_OFF, Answer, answer_in, failure
from copilot.models.llm.options import Options, names_an_option

if TYPE_CHECKING:
    from httpx2 import AsyncClient, Response

_BAD_REQUEST = (400, 422)
# Some local servers report an option that they lack as a fault of their own.
_MAY_BLAME_AN_OPTION = (*_BAD_REQUEST, 500, 501)
_MOST_REQUESTS = 8
_MOST_REDIRECTS = 3
_TOKENS_FOR_REASONING = 4_000


@dataclass(frozen=True)
class Prompt:
    instructions: str
    # Shoppers' and listings' text travels as JSON, apart from the instructions.
    data: dict[str, Any]
    schema: dict[str, Any]


@dataclass
class Endpoint:
    base_url: str
    model: str
    key: str = field(repr=False)
    seconds: float = LLM_SECONDS
    # The last that the server accepted.
    _options: Options = field(default_factory=Options, init=False)

    def complete(self, prompt: Prompt) -> Answer:
        if not find_spec("httpx2"):
            return Answer(fault="needs the httpx2 library, from requirements-llm.txt or the package's [llm] extra")
        import asyncio

        # The client's own time-out starts again with every byte, so only cancelling stops a slow trickle.
        # The loop gets its own thread, as the caller's may be running one already.
        worker = ThreadPoolExecutor(1)
        try:
            call = asyncio.wait_for(self._call(prompt), self.seconds)
            return worker.submit(asyncio.run, call).result(self.seconds)
        except TimeoutError:
            return Answer(fault=f"did not answer within {self.seconds:g} seconds (COPILOT_LLM_SECONDS)")
        except Exception:  # A bad URL or a broken connection surfaces from any layer under the client.
            return Answer(fault="could not be reached")
        finally:
            worker.shutdown(wait=False)

    async def _call(self, prompt: Prompt) -> Answer:
        from httpx2 import AsyncClient

        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        options = known = self._options
        guesses = known.guesses()
        async with AsyncClient(headers=headers, timeout=None) as client:
            for _ in range(_MOST_REQUESTS):
                answer = await self._post(client, prompt, options)
                if answer.complaint is None or answer.status not in _MAY_BLAME_AN_OPTION:
                    break
                if options == known and (mended := known.mended(answer.complaint)):
                    options = known = mended
                    guesses = known.guesses()
                elif options == known and names_an_option(answer.complaint):
                    break
                elif guesses and answer.status in _BAD_REQUEST:
                    options = guesses.pop(0)
                else:
                    break
        if answer.status == 200:
            # Reasoning counts against the cap, so a model that ran out gets more room from the next call on.
            self._options = replace(options, tokens=_TOKENS_FOR_REASONING) if answer.fault == CUT_OFF else options
        return answer

    async def _post(self, client: "AsyncClient", prompt: Prompt, options: Options) -> Answer:
        messages = [
            {"role": "system", "content": prompt.instructions},
            {"role": "user", "content": json.dumps(prompt.data, ensure_ascii=False)},
        ]
        body = {"model": self.model, "messages": messages} | options.parameters(prompt.schema)
        request = client.build_request("POST", f"{self.base_url.rstrip('/')}/chat/completions", json=body)
        # Left to follow a redirect, the client would read its body to any length.
        for _ in range(_MOST_REDIRECTS + 1):
            async with aclosing(await client.send(request, stream=True)) as response:
                if not response.next_request:
                    return await _answer_from(response)
                request = response.next_request
        return failure(response.status_code)


async def _answer_from(response: "Response") -> Answer:
    if not response.is_success and response.status_code not in _MAY_BLAME_AN_OPTION:
        return failure(response.status_code)
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > LLM_REPLY_BYTES:
            return Answer(fault=f"sent far too long a reply (HTTP {response.status_code})", status=response.status_code)
    return answer_in(bytes(body)) if response.is_success else failure(response.status_code, bytes(body))
