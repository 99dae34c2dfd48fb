import pytest

from tests.catalog.release import Release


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
