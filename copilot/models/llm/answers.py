"""What an endpoint's response amounts to: the model's text, or a fault in our own words."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from copilot.records.turn import Usage

CUT_OFF = "ran out of tokens before it finished its answer"
_STATUS_FAULTS = {
    401: "did not accept the key",
    402: "has no credit left",
    403: "forbade the request, by its moderation or its access rules",
    404: "was not found under that base URL and model name",
    429: "is over its rate limit or quota",
}
# Servers report these as a bad request too, and no change of options would mend them.
_WORDED_FAULTS = {
    r"context.(?:length|window|size)": "was sent more text than its model can read",
    r"content.(?:filter|policy|management)|moderation": _STATUS_FAULTS[403],
    r"api.?key": _STATUS_FAULTS[401],
    r"credit balance": _STATUS_FAULTS[402],
    r"model.not.(?:found|exist)|(?:invalid|unknown|not a valid) model": _STATUS_FAULTS[404],
}
_COMPLAINT_CHARACTERS = 2_000
_THOUGHT = "(?:think|thinking|thought|reasoning)>"


@dataclass(frozen=True)
class Answer:
    text: str = ""
    usage: Usage = field(default_factory=Usage)
    # Completes "The LLM ...". It never quotes the server or an exception, since either may repeat the key.
    fault: str = ""
    # The HTTP status, or the one that an error inside a 200 gives.
    status: int = 200
    # The server's words, in lower case, if the options may be to blame. Never shown.
    complaint: str | None = field(default=None, repr=False)


def failure(status: int, body: bytes = b"") -> Answer:
    try:
        error = json.loads(body)
    except (ValueError, RecursionError):
        error = body.decode(errors="replace")
    return _failure(status, error, f"HTTP {status}", Usage())


def answer_in(body: bytes) -> Answer:
    try:
        completion = json.loads(body)
        usage = _usage(completion.get("usage") or {})
        if completion.get("error"):
            return _inner_failure(completion["error"], usage)
        choice = completion["choices"][0]
        ending = choice.get("finish_reason")
        if choice.get("error") or ending == "error":
            return _inner_failure(choice.get("error"), usage)
        if choice["message"].get("refusal") or ending == "content_filter":
            return Answer(usage=usage, fault="refused to answer")
        # Some chat templates supply the opening tag themselves, so only the closing one arrives.
        text = re.split(f"</{_THOUGHT}", _text(choice["message"].get("content")))[-1]
        if re.search(f"<{_THOUGHT}", text) or (ending == "length" and not _is_json(text)):
            return Answer(usage=usage, fault=CUT_OFF)
        return Answer(text, usage)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        return Answer(fault="sent something other than a chat completion")


def _usage(counts: dict[str, Any]) -> Usage:
    prompt, completion, total = (
        max(0, int(counts.get(f"{name}_tokens") or 0)) for name in ("prompt", "completion", "total")
    )
    # Gemini counts its reasoning only in the total, and bills it as output.
    return Usage(prompt, max(completion, total - prompt))


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return str(content or "")


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def _inner_failure(error: Any, usage: Usage) -> Answer:
    code = str(error.get("code")) if isinstance(error, dict) else ""
    if re.fullmatch("[45][0-9][0-9]", code):
        return _failure(int(code), error, f"error {code} inside an HTTP 200", usage)
    return _failure(500, error, "an error inside an HTTP 200", usage)


def _failure(status: int, error: Any, label: str, usage: Usage) -> Answer:
    words = _words_of(error)[:_COMPLAINT_CHARACTERS].lower()
    worded = (fault for pattern, fault in _WORDED_FAULTS.items() if status < 500 and re.search(pattern, words))
    cause = _STATUS_FAULTS.get(status) or next(worded, None)
    return Answer("", usage, f"{cause or 'failed'} ({label})", status, None if cause else words)


def _words_of(error: Any, depth: int = 5) -> str:
    """Only the fields that say what is wrong, as others may echo the whole request."""
    if isinstance(error, dict):
        error = [error.get(name) for name in ("param", "loc", "code", "message", "msg", "error", "detail")]
    if isinstance(error, list):
        return " ".join(_words_of(part, depth - 1) for part in error if part and depth)
    return str(error)
