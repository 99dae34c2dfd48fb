import numpy as np
import pytest

from copilot.challenge.shortlist import best_length, reward

EVEN = np.full(10, 0.1)


def test_a_hit_is_worth_what_the_challenge_scores():
    assert reward(1)[0] == pytest.approx(1.0)
    assert reward(3)[1] == pytest.approx(0.5 + 0.3 / 2 + 0.2 * 0.8)


def test_one_is_shown_where_the_next_answer_will_tell_them_apart():
    assert best_length(EVEN, np.arange(10), turn=1) == 1


def test_more_are_shown_where_nothing_will_and_turns_are_short():
    assert best_length(np.full(100, 0.01), np.zeros(100), turn=5) == 10


def test_the_last_turn_shows_all_ten():
    assert best_length(EVEN, np.arange(10), turn=10) == 10
