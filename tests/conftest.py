from functools import partial

import pytest

from copilot import Copilot
from copilot.dialogue.labels import chips
from tests.boutique import last_reply, write_catalog


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """No test touches the user's own data or a configured LLM."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COPILOT_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("BASE_URL", "MODEL", "API_KEY"):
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
    return lambda conversation: {chip.label for chip in chips(talk(*conversation.split(" | ")).turn.state)}
