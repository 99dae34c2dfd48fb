from concurrent.futures import ThreadPoolExecutor

import pytest

from copilot import Copilot
from copilot.base.limits import LLM_VISITOR_CALLS
from copilot.models.llm import allowance
from copilot.models.llm.allowance import Allowance, charged_to
from tests.models.llm.standin import PUZZLE, completion


def granted(visitor, tries, limits):
    with charged_to(visitor):
        return sum(not limits.spend() for _ in range(tries))


def test_a_visitor_is_capped_by_default_and_the_machines_own_user_is_not(home):
    assert granted("ana", LLM_VISITOR_CALLS + 5, Allowance()) == LLM_VISITOR_CALLS
    assert granted(None, LLM_VISITOR_CALLS + 5, Allowance()) == LLM_VISITOR_CALLS + 5


def test_visitors_at_once_share_the_days_calls_exactly(home):
    with ThreadPoolExecutor(6) as pool:
        counts = list(pool.map(lambda visitor: granted(visitor, 5, Allowance(3, 10)), "abcdef"))
    assert sum(counts) == 10
    assert max(counts) <= 3


def test_the_count_outlives_a_restart_but_not_the_day(home, monkeypatch):
    assert [granted("ana", 3, Allowance(2, 2)) for _ in range(2)] == [2, 0]
    monkeypatch.setattr(allowance, "_today", lambda: "2999-01-01")
    assert granted("ana", 3, Allowance(2, 2)) == 2


def test_a_call_that_cannot_be_counted_is_not_made(home):
    (home / "llm-calls.json").mkdir(parents=True)
    assert granted("ana", 1, Allowance()) == 0


@pytest.mark.parametrize(("setting", "whose"), [("VISITOR_CALLS", "this visitor's"), ("DAILY_CALLS", "this server's")])
def test_past_a_cap_the_chat_goes_on_without_the_llm(demo, server, monkeypatch, request, setting, whose):
    monkeypatch.setenv(f"COPILOT_LLM_{setting}", "2")
    copilot, server.replies = Copilot(demo.catalog), [completion({})] * 3
    request.getfixturevalue("home")
    with charged_to("ana"):
        turns = [copilot.chat().say(PUZZLE).turn for _ in range(3)]
    assert len(server.requests) == 2
    assert f"{whose} 2 calls for today" in turns[-1].trace.notes[0]
    assert turns[-1].message == turns[0].message
