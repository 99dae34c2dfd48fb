import pytest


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
    from copilot import Copilot

    return Copilot.open()
