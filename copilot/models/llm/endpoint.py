"""One request to an OpenAI-compatible endpoint, bounded in time and size."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from copilot.base.limits import LLM_REPLY_BYTES, LLM_SECONDS
from copilot.records.turn import Usage

if TYPE_CHECKING:
    from openai import AsyncOpenAI

_MOST_TOKENS = 1_000
_STATUS_FAULTS = {
    401: "did not accept the key",
    403: "did not accept the key",
    404: "was not found under that base URL and model name",
    429: "is over its rate limit or quota",
}


@dataclass(frozen=True)
class Prompt:
    instructions: str
    # Shoppers' and listings' text travels as JSON, apart from the instructions.
    data: dict[str, Any]
    schema: dict[str, Any]


@dataclass(frozen=True)
class Answer:
    text: str = ""
    usage: Usage = field(default_factory=Usage)
    # Completes "The LLM ...". It never quotes the server or an exception, since either may repeat the key.
    fault: str = ""


@dataclass
class Endpoint:
    base_url: str
    model: str
    key: str = field(repr=False)
    seconds: float = LLM_SECONDS
    # Set once the server has turned down the optional parameters and answered without them.
    _bare: bool = field(default=False, init=False)

    def complete(self, prompt: Prompt) -> Answer:
        if not (self.base_url and self.model):
            return Answer(fault="needs both COPILOT_LLM_BASE_URL and COPILOT_LLM_MODEL")
        if not find_spec("openai"):
            return Answer(fault="needs the openai library, from requirements-llm.txt or the package's [llm] extra")
        import asyncio

        import openai

        # The client's own time-out starts again with every byte, so only cancelling stops a slow trickle.
        # The loop gets its own thread, as the caller's may be running one already.
        worker = ThreadPoolExecutor(1)
        try:
            request = asyncio.wait_for(self._request(prompt), self.seconds)
            return worker.submit(asyncio.run, request).result(self.seconds)
        except (TimeoutError, openai.APITimeoutError):
            return Answer(fault=f"did not answer within {self.seconds:g} seconds")
        except openai.APIStatusError as error:
            return Answer(fault=f"{_STATUS_FAULTS.get(error.status_code, 'failed')} (HTTP {error.status_code})")
        except Exception:  # A bad URL or a broken connection surfaces from any layer under the client.
            return Answer(fault="could not be reached")
        finally:
            worker.shutdown(wait=False)

    async def _request(self, prompt: Prompt) -> Answer:
        import openai

        # With no key of ours, the client would send OPENAI_API_KEY to whichever server this is.
        async with openai.AsyncOpenAI(base_url=self.base_url, api_key=self.key or "none", max_retries=0) as client:
            if self._bare:
                return await self._post(client, prompt, {})
            schema = {"name": "answer", "strict": True, "schema": prompt.schema}
            options = {
                "temperature": 0,
                "max_completion_tokens": _MOST_TOKENS,
                "response_format": {"type": "json_schema", "json_schema": schema},
            }
            try:
                return await self._post(client, prompt, options)
            except (openai.BadRequestError, openai.UnprocessableEntityError):
                answer = await self._post(client, prompt, {})
                self._bare = True
                return answer

    async def _post(self, client: "AsyncOpenAI", prompt: Prompt, options: dict[str, Any]) -> Answer:
        body = bytearray()
        async with client.chat.completions.with_streaming_response.create(
            model=self.model,
            messages=[
                {"role": "system", "content": prompt.instructions},
                {"role": "user", "content": json.dumps(prompt.data, ensure_ascii=False)},
            ],
            **options,
        ) as response:
            async for chunk in response.iter_bytes():
                body += chunk
                if len(body) > LLM_REPLY_BYTES:
                    return Answer(fault="sent far too long a reply")
        return _answer_in(body)


def _answer_in(body: bytearray) -> Answer:
    try:
        completion = json.loads(body)
        counts = completion.get("usage") or {}
        usage = Usage(*(max(0, int(counts.get(name) or 0)) for name in ("prompt_tokens", "completion_tokens")))
        choice = completion["choices"][0]
        if choice["message"].get("refusal") or choice.get("finish_reason") == "content_filter":
            return Answer(usage=usage, fault="refused to answer")
        return Answer(str(choice["message"].get("content")), usage)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return Answer(fault="sent something other than a chat completion")
