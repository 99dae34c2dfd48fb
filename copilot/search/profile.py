"""The shopper's profile. It only reorders the top twenty, and never enters the query."""

from collections.abc import Mapping

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.records.patch import Want

REACH = 20
_FAVOURED = {
    "fit": "stretchy, adjustable, regular fit, wide fit",
    "comfort": "comfortable, cushioned, soft, breathable",
    "durability": "durable, leather, stainless steel",
    "style": "elegant, classic, embroidered",
    "material": "cotton, wool, silk, linen, leather",
    "weather": "water-resistant, windproof, UV protection",
    "warmth": "warm, fleece, wool",
    "performance": "moisture-wicking, lightweight, supportive, non-slip",
}
PREFERENCE_TAGS = tuple(_FAVOURED)


def preference_tags(profile: object) -> tuple[str, ...]:
    tags = profile.get("preference_tags") if isinstance(profile, Mapping) else None
    return tuple(tag for tag in PREFERENCE_TAGS if isinstance(tags, list | tuple) and tag in tags)


def profile_fit(index: Index, tags: tuple[str, ...], rows: np.ndarray) -> np.ndarray:
    """The share of the tags that a listing speaks to."""
    fit = np.zeros(len(rows))
    for tag in tags:
        concepts = [lexicon.concepts()[name] for name in lexicon.entries(_FAVOURED[tag])]
        fit += np.any(
            [index.facets.matches(Want(concept.attribute, concept.name))[rows] for concept in concepts], axis=0
        )
    return fit / len(tags)
