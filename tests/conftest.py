from functools import partial

import pytest

from copilot import Copilot
from tests.boutique import last_reply, write_catalog
from tests.engine.release import Release


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """No test touches the user's own data or a configured LLM."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COPILOT_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("BASE_URL", "MODEL", "API_KEY", "RERANK", "SECONDS", "VISITOR_CALLS", "DAILY_CALLS"):
            patch.delenv(f"COPILOT_LLM_{name}", raising=False)
        yield


@pytest.fixture(scope="session")
def demo(isolated_environment):
    return Copilot.open()


@pytest.fixture(scope="session")
def boutique_file(tmp_path_factory):
    return write_catalog(tmp_path_factory.mktemp("boutique") / "catalog.jsonl")


@pytest.fixture(scope="session")
def boutique(isolated_environment, boutique_file):
    return Copilot.open(boutique_file)


@pytest.fixture
def talk(boutique):
    """The last reply of a new chat in the boutique."""
    return partial(last_reply, boutique)


@pytest.fixture
def understood(talk):
    """The chips after a conversation, whose messages are separated by " | "."""
    return lambda conversation: {chip.label for chip in talk(*conversation.split(" | ")).understood}


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty COPILOT_HOME."""
    monkeypatch.setenv("COPILOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def save(tmp_path):
    def write(content, name="shop.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture
def release(home, monkeypatch):
    serving = Release()
    monkeypatch.setenv("COPILOT_OFFICIAL_URL", serving.url)
    yield serving
    serving.stop()
