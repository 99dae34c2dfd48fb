"""How plainly a listing states a thing."""

from enum import IntEnum

import numpy as np

from copilot.index.corpus import Field


class Level(IntEnum):
    """How a listing stands against one want. MENTIONED and above is a match."""

    CONTRADICTS = 0
    SILENT = 1
    NEAR = 2
    MENTIONED = 3
    LISTED = 4
    TITLED = 5


LEVEL_BY_FIELD = np.zeros(len(Field), np.uint8)
for _field, _level in {
    Field.TITLE: Level.TITLED,
    Field.SHELF: Level.TITLED,
    Field.ATTRIBUTE: Level.LISTED,
    Field.PROSE: Level.MENTIONED,
    Field.BRAND: Level.NEAR,
    Field.DETAIL_NAME: Level.SILENT,
    Field.ASIDE: Level.SILENT,
}.items():
    LEVEL_BY_FIELD[_field] = _level
