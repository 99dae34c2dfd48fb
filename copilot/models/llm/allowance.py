"""How many LLM calls a hosted server's visitors may make in a day. The count is on disk, so a restart keeps it."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from copilot.base import storage
from copilot.base.errors import CopilotError
from copilot.base.limits import LLM_DAILY_CALLS, LLM_VISITOR_CALLS

_visitor: ContextVar[str | None] = ContextVar("visitor", default=None)


@contextmanager
def charged_to(visitor: str | None) -> Iterator[None]:
    """Calls inside the block count against this visitor. None is the machine's own user, who is not capped."""
    token = _visitor.set(visitor)
    try:
        yield
    finally:
        _visitor.reset(token)


@dataclass(frozen=True)
class Allowance:
    visitor_calls: float = LLM_VISITOR_CALLS
    daily_calls: float = LLM_DAILY_CALLS

    def spend(self) -> str:
        """Counts one call and returns "", or returns why it may not be made, to complete "The LLM ..."."""
        if (visitor := _visitor.get()) is None:
            return ""
        # The id itself would open that visitor's lists.
        name = hashlib.sha256(visitor.encode()).hexdigest()[:16]
        try:
            path, day = storage.home() / "llm-calls.json", _today()
            with storage.locked(path):
                calls = _calls_on(day, path)
                if calls.total() >= self.daily_calls:
                    return f"has had this server's {self.daily_calls:,.0f} calls for today"
                if calls[name] >= self.visitor_calls:
                    return f"has had this visitor's {self.visitor_calls:,.0f} calls for today"
                calls[name] += 1
                storage.write_atomically(path, json.dumps({day: calls}).encode())
        except CopilotError:
            return "was not asked, as its calls cannot be counted on this server's disk"
        return ""


def _today() -> str:
    return datetime.now(UTC).date().isoformat()


def _calls_on(day: str, path: Path) -> Counter[str]:
    try:
        return Counter({name: int(count) for name, count in json.loads(path.read_bytes())[day].items()})
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Counter()
