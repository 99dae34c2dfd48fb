"""What a policy tells the search."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Evidence:
    """What a policy knows of the products that the search does not."""

    name: str
    about: str
    rows: np.ndarray
    log_odds: np.ndarray
    # It accounts for the whole conversation.
    decisive: bool


@dataclass(frozen=True)
class Guidance:
    """A policy's part in one search."""

    # False for rows that may not be shown again.
    available: np.ndarray
    # The shopper's messages about this item, whose meaning is searched for.
    messages: tuple[str, ...] = ()
    evidence: Evidence | None = None
    # Log odds for every row of the catalog, in place of the search's own regard for ratings.
    prior: np.ndarray | None = None
    # True for the rows that best suit an occasion or another thing, where the routes are to see no others.
    suited: np.ndarray | None = None
    # What the shopper took back may still break ties.
    heeds_withdrawn: bool = False
    # A person is shown the matches before any near miss. The script rewards only the likeliest order.
    matches_first: bool = True
    # Rows to leave on show, because more were asked for and the matches have run out.
    keeps: np.ndarray | None = None

    @property
    def decisive(self) -> bool:
        return self.evidence is not None and self.evidence.decisive
