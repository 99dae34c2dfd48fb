"""A catalog's index, with the cards that the challenge's agent needs."""

from copilot.base.progress import Progress, silent
from copilot.catalog.store import StoredCatalog
from copilot.challenge.script_facts import build_script_cards
from copilot.index.catalog_index import Annex, Index, open_index

_SCRIPT_CARDS = Annex("Noting each listing's leading facts", build_script_cards)


def index_of(catalog: StoredCatalog, progress: Progress = silent) -> Index:
    """Builds it the first time."""
    return open_index(catalog, _SCRIPT_CARDS, progress)
