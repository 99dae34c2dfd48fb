"""A request's optional parameters, and what to send next when a server refuses one. The token cap is never left out."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

_FEWEST_TOKENS = 250
_NAMED = re.compile(
    r"(?P<temperature>temperature)|(?P<cap>max_\w*tokens)"
    r"|(?P<format>response.?format|json.?(?:object|mode)|schema|structured.output|grammar)"
)
_TOO_HIGH = re.compile(r"too (?:large|high|big)|exceed|at most|less than|maximum|range|<=")


@dataclass(frozen=True)
class Options:
    format: Literal["json_schema", "json_object"] | None = "json_schema"
    temperature: bool = True
    # The older name goes first: a server that wants the newer says so, while Ollama ignores the newer in silence.
    cap: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    tokens: int = 1_000

    def parameters(self, schema: dict[str, Any]) -> dict[str, Any]:
        parameters: dict[str, Any] = {self.cap: self.tokens}
        if self.temperature:
            parameters["temperature"] = 0
        if self.format:
            parameters["response_format"] = {"type": self.format}
        if self.format == "json_schema":
            parameters["response_format"]["json_schema"] = {"name": "answer", "strict": True, "schema": schema}
        return parameters

    def mended(self, complaint: str) -> "Options | None":
        """One step back from the option that the server names first; None if it names none, or no step is left."""
        named = _NAMED.search(complaint)
        match named and named.lastgroup:
            case "temperature":
                mended = replace(self, temperature=False)
            case "format":
                mended = self._looser_format()
            case "cap" if _TOO_HIGH.search(complaint):
                mended = replace(self, tokens=max(self.tokens // 2, _FEWEST_TOKENS))
            case "cap":
                mended = replace(self, cap="max_completion_tokens")
            case _:
                return None
        return None if mended == self else mended

    def guesses(self) -> list["Options"]:
        """For a refusal that names nothing, least loss first. The same again tells a passing fault from a refusal."""
        warm, renamed = replace(self, temperature=False), replace(self, cap="max_completion_tokens")
        singly = [self, self._looser_format(), warm, renamed, replace(self, format=None)]
        return list(dict.fromkeys([*singly, replace(renamed, temperature=False), replace(warm, format=None)]))

    def _looser_format(self) -> "Options":
        return replace(self, format="json_object" if self.format == "json_schema" else None)


def names_an_option(complaint: str) -> bool:
    return bool(_NAMED.search(complaint))
