import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from copilot import CopilotError
from copilot.base import storage
from copilot.ui.common.visitor_store import VisitorStore


@pytest.fixture
def store():
    return VisitorStore(secrets.token_hex(16))


def test_lists_are_newest_first_and_belong_to_one_visitor(store):
    for value in "abcb":
        store.remember("letters", value, most=3)
    store.remember("digits", "1")
    store.forget("letters", "c")
    again = VisitorStore(store.visitor_id)
    assert (again.recall("letters"), again.recall("digits")) == (["b", "a"], ["1"])
    assert VisitorStore(secrets.token_hex(16)).recall("letters") == []


def test_changes_made_at_once_are_all_kept(store):
    values = [str(number) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda value: store.remember("numbers", value), values))
    assert sorted(store.recall("numbers")) == sorted(values)


@pytest.mark.parametrize(("content", "cause"), [("{", "damaged"), ('{"format": 99}', "newer release")])
def test_a_file_that_cannot_be_read_is_never_written_over(store, content, cause):
    path = storage.folder("visitors") / f"{store.visitor_id}.json"
    path.write_text(content)
    assert store.recall("letters") == []
    with pytest.raises(CopilotError, match=cause):
        store.remember("letters", "a")
    assert path.read_text() == content
