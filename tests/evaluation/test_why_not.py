import pytest

from copilot.evaluation.records import Standing, Step, Transcript
from copilot.evaluation.runner import play
from copilot.evaluation.sessions import draw_sessions
from copilot.evaluation.standing import deciding_turn
from copilot.evaluation.why_not import why_not
from copilot.records.turn import Turn
from copilot.settings import AGENT, CHAT
from tests.evaluation.shop import saved_chat, session


def test_every_candidate_has_one_rank_of_its_own_that_counts_from_the_list_as_shown(shop):
    chat = saved_chat(shop, "boots", "thanks")
    shown = chat.turns[-1].product_ids
    contests = {f"P{number:02}": why_not(shop, chat, 2, f"P{number:02}") for number in range(16)}
    by_rank = sorted(contests, key=lambda name: contests[name].standing.rank)
    assert [contests[name].standing.rank for name in by_rank] == list(range(1, 17))
    assert tuple(by_rank[:10]) == shown
    lost = contests[by_rank[-1]]
    assert (lost.last.product_id, lost.last_rank) == (shown[-1], 10)
    assert lost.product.parts.keys() == lost.last.parts.keys() != set()


def test_a_sort_is_blamed_rather_than_the_ranking(shop):
    standing = why_not(shop, saved_chat(shop, "boots, cheapest first"), 1, "P15").standing
    assert standing.lost_at == "Final order"
    assert "cheapest first" in standing.reason


@pytest.mark.parametrize(("product", "unmet"), [("P00", "red"), ("P16", "blue")])
def test_of_several_items_a_product_is_judged_by_its_own(shop, product, unmet):
    standing = why_not(shop, saved_chat(shop, "red boots and a blue sweater"), 1, product).standing
    assert standing.reason.startswith(f"The filter “Wanted: {unmet}” ruled it out")


def test_the_funnel_never_grows_and_a_kept_back_target_has_its_place_in_the_top_ten(shop):
    for transcript in play(shop, draw_sessions(shop.index, 20, draw="even"), AGENT, "reworded"):
        for step in transcript.steps:
            left = [stage.survivors for stage in step.turn.trace.stages]
            assert left == sorted(left, reverse=True)
            top = [product.product_id for product in step.turn.trace.top]
            if transcript.target_id in top:
                assert step.standing.rank == top.index(transcript.target_id) + 1


@pytest.mark.parametrize(("ranks", "turn"), [([30, 12, 19, 25], 2), ([11, None, None], 2), ([None, 40, 15, 15], 3)])
def test_a_miss_is_decided_by_its_closest_call_or_where_it_dropped_out(ranks, turn):
    steps = tuple(Step(Turn("", ""), Standing(rank, "Ranking" if rank else "Filters"), 0) for rank in ranks)
    assert deciding_turn(Transcript("s", "buying", "P00", "", steps)) == turn


def test_a_filter_that_was_lifted_did_not_decide_a_miss(shop):
    row = session(target="P15", opening="sweaters", volunteers=["actually boots under $25"], shrug="thanks")
    (transcript,) = play(shop, [row], CHAT)
    assert [step.standing.lost_at for step in transcript.steps[:2]] == ["Filters", "Filters"]
    assert deciding_turn(transcript) == 2
