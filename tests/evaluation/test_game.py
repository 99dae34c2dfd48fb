from dataclasses import replace

import pytest

from copilot.evaluation import game
from copilot.evaluation.run_files import load_run
from copilot.records.saved_chat import Game, SavedChat
from copilot.records.turn import Shelf, Turn
from copilot.ui.chat.actions import Action, perform

MISS, HIT = Turn("", "", shelves=(Shelf(0, ("a", "b")),)), Turn("", "", shelves=(Shelf(0, ("a", "b", "target")),))


@pytest.mark.parametrize(
    ("turns", "given_up", "headline", "over"),
    [
        ((), False, "Turn 1 of 10", False),
        ((MISS,) * 9, False, "Turn 10 of 10", False),
        ((MISS, HIT), False, "Found on turn 2, at rank 3", True),
        ((MISS,) * 9 + (HIT,), False, "Found on turn 10, at rank 3", True),
        ((MISS,) * 10, False, "Not found in 10 turns", True),
        ((MISS,), True, "Given up after turn 1", True),
    ],
)
def test_scores(turns, given_up, headline, over):
    score = game.score(SavedChat(catalog="", turns=turns, game=Game("target", given_up)))
    assert (score.headline, score.over) == (headline, over)


def test_the_target_makes_no_difference_to_the_reply(demo):
    plain_chat = demo.chat().say("black boots").turn
    for target in (plain_chat.product_ids[-1], demo.index.ids[0]):
        playing = replace(game.new_game(demo), game=Game(target))
        turn = perform(demo, playing, Action("say", "black boots")).turns[0]
        assert (turn.message, turn.product_ids) == (plain_chat.message, plain_chat.product_ids)


def test_only_a_game_that_is_over_is_shared(demo):
    playing = perform(demo, game.new_game(demo), Action("say", "hello"))
    assert not game.share(demo, playing).game.shared
    assert game.share(demo, game.give_up(playing)).game.shared
    assert load_run(f"people-{demo.catalog.fingerprint}-1").outcomes
