"""The optional LLM. Whatever goes wrong, the caller gets an Outcome with no value and a note that says why."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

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

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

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
        answer = self.endpoint.complete(prompt)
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
    return Llm(Endpoint(base_url, model, key)) if base_url or model else None


def chat_settings() -> Settings:
    """The settings of a person's chat, in the browser or the terminal."""
    return replace(CHAT, llm_rerank=_variable("RERANK") == "1")


def _variable(name: str) -> str:
    return os.environ.get(f"COPILOT_LLM_{name}", "").strip()
