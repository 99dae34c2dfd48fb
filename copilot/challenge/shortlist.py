"""How many products the agent shows: the number with the highest expected challenge score.

A hit ends the session, so a product shown in fifth place forfeits the better rank that it might have had a turn later.
"""

import numpy as np

from copilot.settings import CHALLENGE_TURNS, LIST_LENGTH

_RANKS = np.arange(1, LIST_LENGTH + 1)
HORIZON = CHALLENGE_TURNS * LIST_LENGTH


def reward(turn: int) -> np.ndarray:
    """A session's score for a hit on this turn, by rank."""
    return 0.5 + 0.3 / _RANKS + 0.02 * (CHALLENGE_TURNS + 1 - turn)


def best_length(chances: np.ndarray, groups: np.ndarray, turn: int) -> int:
    """`chances` is best first. The next answer will tell the `groups` apart, but not the products within one."""
    chances, groups = chances[:HORIZON], groups[:HORIZON]
    lengths = _RANKS[: len(chances)]
    if turn >= CHALLENGE_TURNS or len(chances) < 2:
        return len(lengths)
    # ahead[k, i]: how many of i's group will still be queued before it once the first k have been shown.
    same_and_earlier = np.triu(groups[:, None] == groups, 1)
    ahead = same_and_earlier[::-1].cumsum(axis=0)[::-1]
    queues = np.zeros((len(lengths), HORIZON + LIST_LENGTH))
    for length in lengths[lengths < len(chances)]:
        queues[length - 1, : len(chances)] = np.bincount(ahead[length, length:], chances[length:], len(chances))
    now = np.cumsum(chances[: len(lengths)] * reward(turn)[: len(lengths)])
    return int(lengths[np.argmax(now + _value_of_queues(queues, turn + 1))])


def _value_of_queues(queues: np.ndarray, first_turn: int) -> np.ndarray:
    """The best expected score from working through each queue in the turns that remain."""
    windows = np.lib.stride_tricks.sliding_window_view(queues, LIST_LENGTH, axis=1)[:, :HORIZON]
    found, by_rank = windows.cumsum(axis=2), (windows * reward(CHALLENGE_TURNS)).cumsum(axis=2)
    value = np.zeros((len(queues), HORIZON + LIST_LENGTH))
    for turn in range(CHALLENGE_TURNS, first_turn - 1, -1):
        reach = LIST_LENGTH * (turn - first_turn) + 1
        later = np.lib.stride_tricks.sliding_window_view(value[:, 1:], LIST_LENGTH, axis=1)[:, :reach]
        gained = by_rank[:, :reach] + 0.02 * (CHALLENGE_TURNS - turn) * found[:, :reach]
        value[:, :reach] = (gained + later).max(axis=2)
    return value[:, 0]
