from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from copilot import Copilot
from copilot.engine.reply import Reply
from copilot.evaluation.baseline import Baseline
from copilot.evaluation.runner import play, play_session
from copilot.evaluation.sessions import draw_sessions
from copilot.evaluation.shoppers import shopper_for
from copilot.evaluation.standing import deciding_turn, locate, verdict
from copilot.records.candidates import NOT_SHOWN_BEFORE, Candidates
from copilot.records.trace import Route, Scored, Trace
from copilot.records.turn import Shelf, Turn
from copilot.settings import AGENT, CHAT
from starter.agent import Agent
from tests.evaluation.shop import LISTINGS, session, write_lines


def played(shop, row, *lists):
    """Against an agent that shows these lists in turn, or raises where one is an exception."""
    remaining = iter(lists)

    def say(text):
        shown = next(remaining)
        if isinstance(shown, Exception):
            raise shown
        return Reply(Turn(text, "Here.", shelves=(Shelf(0, shown),)), ())

    return play_session(shop.index, row, shopper_for("scripted", row, shop.product(row.target_id)), say)


def test_a_session_ends_at_its_first_hit(shop):
    transcript = played(shop, session(), ("P01",), ("P02", "P03", "P00"))
    assert (transcript.outcome.hit_turn, transcript.outcome.rank) == (2, 3)
    assert verdict(transcript) == "Found on turn 2, at number 3 in the list."


def test_a_hit_before_the_change_of_mind_does_not_count(shop):
    transcript = played(shop, session("intent_override"), ("P00",), ("P00",), *[("P01",)] * 8)
    assert (transcript.outcome.hit, len(transcript.steps)) == (False, 10)
    assert deciding_turn(transcript) == 3
    assert "shown on turn 1, but a hit before the change of mind does not count" in verdict(transcript)


def test_a_failure_is_an_empty_turn_and_is_recorded(shop):
    transcript = played(shop, session(), ValueError("out of stock"), ("P00",))
    assert (transcript.outcome.hit_turn, transcript.outcome.errors) == (2, 1)
    assert "out of stock" in transcript.steps[0].error
    assert transcript.steps[1].turn.said.startswith("Those options are not quite right yet.")


@pytest.mark.parametrize("shortlist", [True, False])
@pytest.mark.parametrize("shopper", ["scripted", "reworded"])
def test_the_runner_sees_what_the_organizer_sees_of_the_agent(shop, shop_file, shopper, shortlist):
    sessions, agent = draw_sessions(shop.index, 20, draw="even"), Agent(shop_file, shortlist=shortlist)
    transcripts = play(shop, sessions, replace(AGENT, shortlist=shortlist), shopper)
    for row, transcript in zip(sessions, transcripts, strict=True):
        speaker, asked, seen, hit = shopper_for(shopper, row, shop.product(row.target_id)), None, [], (None, None)
        agent.reset(row.sample_id, row.user_profile)
        for turn in range(1, 11):
            reply = agent.respond(row.sample_id, speaker.speak(turn, asked), turn, 10)
            asked, shown = reply["ask_attribute"], tuple(item["parent_asin"] for item in reply["recommendations"])
            seen.append((reply["message"], asked, shown))
            if turn >= speaker.first_counting_turn and row.target_id in shown:
                hit = turn, shown.index(row.target_id) + 1
                break
        assert [(s.turn.message, s.turn.ask_attribute, s.turn.product_ids) for s in transcript.steps] == seen
        assert (transcript.outcome.hit_turn, transcript.outcome.rank) == hit


def test_a_miss_names_the_real_filter_that_lost_the_target_even_after_a_turn_with_no_search(shop):
    row = session(target="P15", opening="boots under $25", shrug="thanks!")
    (transcript,) = play(shop, [row], CHAT)
    assert not transcript.steps[-1].turn.searched
    assert transcript.outcome.lost_at == "Filters"
    assert verdict(transcript).startswith("Not found in 10 turns. From turn 1 on, the filter “Budget: up to $25” ruled")


@pytest.mark.parametrize(
    ("row", "rank", "stage"),
    [
        (1, 1, ""),
        (0, 6, "Final order"),
        (7, 5, "Shortlist"),
        (11, 12, "Ranking"),
        (12, None, "Filters"),
        (13, None, "Shown before"),
        (14, None, "Routes"),
    ],
)
def test_each_stage_is_named_for_the_target_it_loses(row, rank, stage):
    ranked = np.arange(12)
    passes = {"Wanted: red": np.arange(15) != 12, NOT_SHOWN_BEFORE: np.arange(15) != 13}
    candidates = Candidates(ranked, routes=(Route("precision", "", 1.0, len(ranked)),), passes=passes)
    trace = Trace(top=tuple(Scored(f"P{number}", "", {}) for number in (1, 2, 3, 4, 7)))
    turn = Turn("", "", shelves=(Shelf(0, ("P1", "P2")),), trace=trace)
    standing = locate(f"P{row}", lambda name: int(name[1:]), turn, candidates)
    assert (standing.rank, standing.lost_at, bool(standing.reason)) == (rank, stage, bool(stage))


def test_the_baseline_weighs_fields_and_neither_stems_remembers_nor_asks(runs_folder, tmp_path):
    marked = [
        {"parent_asin": "described", "title": "One coat", "description": ["zebra"]},
        {"parent_asin": "titled", "title": "Zebra coat", "description": ["one"]},
        {"parent_asin": "featured", "title": "One coat", "features": ["zebra"]},
    ]
    index = Copilot.open(write_lines(tmp_path / "zebras.jsonl", [*LISTINGS, *marked])).index
    with closing(Baseline(index)) as baseline:
        reply = baseline.say('I want a "ZEBRA" OR (that*')
        assert (reply.turn.product_ids, reply.ask_attribute) == (("titled", "featured", "described"), None)
        assert baseline.say("zebras").products == baseline.say("the ... a").products == ()
        assert baseline.say(" ".join(f"w{number}" for number in range(40)) + " zebra").products == ()
