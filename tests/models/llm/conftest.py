import pytest

from copilot import Copilot
from tests.models.llm.standin import KEY, StandIn


@pytest.fixture
def server(monkeypatch):
    with StandIn() as standin:
        monkeypatch.setenv("COPILOT_LLM_BASE_URL", standin.url)
        monkeypatch.setenv("COPILOT_LLM_MODEL", "stand-in")
        monkeypatch.setenv("COPILOT_LLM_API_KEY", KEY)
        # No test but that of the time limit should depend on the machine's speed.
        monkeypatch.setenv("COPILOT_LLM_SECONDS", "120")
        yield standin


@pytest.fixture
def copilot(demo, server):
    return Copilot(demo.catalog)
