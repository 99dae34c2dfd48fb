"""The optional LLM. Whatever goes wrong, the caller gets an Outcome with no value and a note that says why."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from copilot.base.limits import LLM_DAILY_CALLS, LLM_SECONDS, LLM_VISITOR_CALLS
from copilot.models.llm.allowance import Allowance
from copilot.models.llm.answers import Answer
from copilot.models.llm.endpoint import Endpoint, Prompt
from copilot.records.patch import Patch, Topic
from copilot.records.product import Product
from copilot.records.state import Item
from copilot.records.turn import Usage
from copilot.settings import CHAT, Settings

T = TypeVar("T")


@dataclass(frozen=True)
class Outcome(Generic[T]):
    value: T | None
    usage: Usage
    note: str


class Llm:
    """The tasks are imported on first use, because pydantic would slow every start."""

    def __init__(self, endpoint: Endpoint, allowance: Allowance, misconfigured: str = "") -> None:
        self.endpoint, self._allowance, self._misconfigured = endpoint, allowance, misconfigured

    def understand(self, message: str, state: Item, asked: Topic | None) -> Outcome[Patch]:
        from copilot.models.llm.understanding import prompt_for, read_patch

        return self._ask(
            prompt_for(message, state, asked),
            lambda text: read_patch(text, asked),
            "The LLM read the message.",
            "the rules' reading stands",
        )

    def rerank(self, wanted: str, products: Sequence[Product]) -> Outcome[list[int]]:
        """The value holds every place in `products` once, best first."""
        from copilot.models.llm.reranking import prompt_for, read_order

        return self._ask(
            prompt_for(wanted, products),
            lambda text: read_order(text, len(products)),
            f"The LLM reranked the top {len(products)}.",
            "the order stands",
        )

    def _ask(self, prompt: Prompt, read: Callable[[str], T], success: str, fallback: str) -> Outcome[T]:
        barred = self._misconfigured or self._allowance.spend()
        answer = Answer(fault=barred) if barred else self.endpoint.complete(prompt)
        fault = answer.fault
        if not fault:
            try:
                # Some models put a code fence or a sentence around the object.
                text = answer.text[answer.text.find("{") : answer.text.rfind("}") + 1]
                return Outcome(read(text), answer.usage, success)
            except ValueError:
                fault = "did not answer in the JSON that was asked for"
        return Outcome(None, answer.usage, f"The LLM {fault}, so {fallback}.")


def configured_llm() -> Llm | None:
    """Streamlit copies its top-level secrets into the environment as it starts, so they arrive here too."""
    base_url, model, key = (_variable(name) for name in ("BASE_URL", "MODEL", "API_KEY"))
    if not (base_url or model):
        return None
    try:
        if not (base_url and model):
            raise ValueError("needs both COPILOT_LLM_BASE_URL and COPILOT_LLM_MODEL")
        seconds = _number("SECONDS", LLM_SECONDS, 0.1, 3_600)
        visitor_calls = _number("VISITOR_CALLS", LLM_VISITOR_CALLS, 0, 10**9)
        daily_calls = _number("DAILY_CALLS", LLM_DAILY_CALLS, 0, 10**9)
    except ValueError as error:
        # Not raised: the chat and the challenge's agent work without an LLM.
        return Llm(Endpoint(base_url, model, key), Allowance(), misconfigured=str(error))
    return Llm(Endpoint(base_url, model, key, seconds), Allowance(visitor_calls, daily_calls))


def chat_settings() -> Settings:
    """The settings of a person's chat, in the browser or the terminal."""
    return replace(CHAT, llm_rerank=_variable("RERANK") == "1")


def _number(name: str, default: float, least: float, most: float) -> float:
    with suppress(ValueError):
        if least <= (number := float(_variable(name) or default)) <= most:
            return number
    raise ValueError(f"needs COPILOT_LLM_{name} to be a plain number from {least} to {most}")


def _variable(name: str) -> str:
    return os.environ.get(f"COPILOT_LLM_{name}", "").strip()
