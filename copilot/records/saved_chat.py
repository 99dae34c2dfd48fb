"""A chat of the app, with all that is kept beside its turns."""

import secrets
from dataclasses import dataclass, field

from copilot.records.turn import Turn


@dataclass(frozen=True)
class Game:
    """What a chat on the "Play the shopper" page keeps from the copilot."""

    target_id: str
    given_up: bool = False
    # The player agreed to add it to the run of real people.
    shared: bool = False


@dataclass(frozen=True, kw_only=True)
class SavedChat:
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    # The catalog's fingerprint.
    catalog: str
    # The profile's preference tags.
    tags: tuple[str, ...] = ()
    turns: tuple[Turn, ...] = ()
    # Product ids.
    saved: tuple[str, ...] = ()
    compared: tuple[str, ...] = ()
    game: Game | None = None

    @property
    def is_blank(self) -> bool:
        return not (self.turns or self.saved or self.tags or self.game)
