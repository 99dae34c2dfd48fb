"""The game in which a person plays the challenge's shopper, after a product that the copilot cannot see."""

import random
from dataclasses import dataclass, replace
from itertools import compress

from copilot.engine.core import Copilot
from copilot.evaluation.people import record_game
from copilot.records.saved_chat import Game, SavedChat
from copilot.search.variants import findable
from copilot.settings import CHALLENGE_TURNS


@dataclass(frozen=True)
class Score:
    turns: int
    # The target's place in the last list, once it has been found.
    rank: int | None
    over: bool

    @property
    def headline(self) -> str:
        if self.rank:
            return f"Found on turn {self.turns}, at rank {self.rank}"
        if self.turns >= CHALLENGE_TURNS:
            return f"Not found in {CHALLENGE_TURNS} turns"
        return f"Given up after turn {self.turns}" if self.over else f"Turn {self.turns + 1} of {CHALLENGE_TURNS}"


def new_game(copilot: Copilot) -> SavedChat:
    target = random.choice(list(compress(copilot.index.ids, findable(copilot.index))))
    return SavedChat(catalog=copilot.catalog.fingerprint, game=Game(target))


def score(chat: SavedChat) -> Score:
    game, shown = _game(chat), chat.turns[-1].product_ids if chat.turns else ()
    rank = shown.index(game.target_id) + 1 if game.target_id in shown else None
    return Score(len(chat.turns), rank, over=bool(rank) or game.given_up or len(chat.turns) >= CHALLENGE_TURNS)


def give_up(chat: SavedChat) -> SavedChat:
    return replace(chat, game=replace(_game(chat), given_up=True)) if chat.turns else chat


def can_be_added(chat: SavedChat) -> bool:
    """Whether the player may still ask to share a game that ended in private. One given up stays private."""
    game = _game(chat)
    return score(chat).over and not (game.shared or game.given_up)


def share(copilot: Copilot, chat: SavedChat) -> SavedChat:
    """Adds a game that is over to the run of real people."""
    game = _game(chat)
    if game.shared or not score(chat).over:
        return chat
    record_game(copilot.catalog, game.target_id, chat.turns, chat.id)
    return replace(chat, game=replace(game, shared=True))


def _game(chat: SavedChat) -> Game:
    if chat.game is None:
        raise ValueError("This chat is not a game.")
    return chat.game
