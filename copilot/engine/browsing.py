"""An owner's plain look through a catalog: no conversation, and sold-out products included."""

import numpy as np

from copilot.base.text import words
from copilot.dialogue.comparison import price_label
from copilot.engine.overview import sample_row
from copilot.index.catalog_index import Index
from copilot.index.corpus import Field
from copilot.search.variants import offered

_MOST_WORDS = 12


def rows_found(index: Index, query: str) -> np.ndarray:
    """Those with that SKU, then those that have every word, the most in their title first; for no query, all."""
    has_all, in_title = np.ones(len(index), bool), np.zeros(len(index), int)
    for word in words(query)[:_MOST_WORDS]:
        places = np.concatenate([index.corpus.places([form]) for form in {word, *index.keywords.forms(word)}])
        rows = index.corpus.rows(places)
        has_all &= np.bincount(rows, minlength=len(index)) > 0
        in_title[rows[index.corpus.fields[places] == Field.TITLE.value]] += 1
    coded = index.rows_with_sku(query)
    has_all[coded], in_title[coded] = True, _MOST_WORDS + 1
    found = np.flatnonzero(has_all)
    return found[np.argsort(-in_title[found], kind="stable")]


def table_of(index: Index, rows: np.ndarray) -> list[dict[str, str]]:
    """At today's prices."""
    products = map(offered(index).product, rows.tolist())
    return [sample_row(product) | {"Price": price_label(product) if product.price else ""} for product in products]
