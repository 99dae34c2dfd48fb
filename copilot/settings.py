from dataclasses import dataclass
from typing import Literal

LIST_LENGTH = 10
CHALLENGE_TURNS = 10


@dataclass(frozen=True)
class Settings:
    """All that differs between the chat and the challenge's agent. The switches are the dashboard's ablations."""

    policy: Literal["chat", "agent"] = "chat"
    questions: bool = True
    precision_route: bool = True
    diversity_route: bool = True
    phrase_evidence: bool = True
    script_evidence: bool = False
    popularity: bool = True
    profile: bool = True
    shortlist: bool = False
    # These three take effect only once the embeddings are built, or an endpoint is configured.
    semantic: bool = True
    llm: bool = True
    llm_rerank: bool = False
    keyword_engine: Literal["memory", "duckdb"] = "memory"


CHAT = Settings()
# The agent promises to use no network, so it leaves the LLM off.
AGENT = Settings(policy="agent", script_evidence=True, shortlist=True, llm=False)
