"""Index time: which of the lexicon's concepts each listing states, and how plainly."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from copilot.index.arrays import Arrays, starts_of
from copilot.index.corpus import LINE_END, Corpus, Field
from copilot.index.kind_tags import kind_levels
from copilot.index.levels import LEVEL_BY_FIELD, Level
from copilot.lexicon import Concept, concepts, listing_phrases

# Prose that names more concepts than this is a list of search terms, and confirms none of them.
_MOST_BELIEVABLE_MENTIONS = 28


def build_tags(corpus: Corpus) -> Arrays:
    """Triples of concept, row and level, sorted by concept."""
    found: dict[int, list[tuple[np.ndarray, np.ndarray]]] = defaultdict(list)
    kind_mentions = []
    line_ends = np.flatnonzero(corpus.tokens == LINE_END)
    for concept, places, length in _mentions(corpus):
        denied, fields = corpus.denied(places, length), corpus.fields[places]
        if concept.attribute == "kind":
            kept = places[~denied & (fields <= Field.PROSE)]
            columns = (corpus.rows(kept), kept, kept + length, corpus.fields[kept], line_ends.searchsorted(kept))
            kind_mentions.append(np.column_stack([*columns, np.full(len(kept), concept.number)]).astype(np.int32))
        else:
            levels = np.where(denied, Level.CONTRADICTS, LEVEL_BY_FIELD[fields])
            said = levels != Level.SILENT
            found[concept.number].append((corpus.rows(places[said]), levels[said]))
    for name, by_row in kind_levels(corpus, kind_mentions).items():
        found[concepts()[name].number].append((np.array(list(by_row)), np.array(list(by_row.values()))))
    tags = [np.empty((3, 0), np.int32)]
    for number in sorted(found):
        rows, levels = (np.concatenate(column) for column in zip(*found[number], strict=True))
        order = np.lexsort((-levels.astype(int), rows))
        plainest = order[np.unique(rows[order], return_index=True)[1]]
        tags.append(np.stack([np.full(len(plainest), number), rows[plainest], levels[plainest]]).astype(np.int32))
    numbers, rows, levels = np.concatenate(tags, axis=1)
    in_prose = levels == Level.MENTIONED
    stuffed = np.bincount(rows[in_prose], minlength=corpus.size) > _MOST_BELIEVABLE_MENTIONS
    levels[in_prose & stuffed[rows]] = Level.NEAR
    is_kind = np.array([concept.attribute == "kind" for concept in concepts().values()])
    return {
        "tag_starts": starts_of(numbers, len(concepts())),
        "tag_rows": rows,
        "tag_levels": levels.astype(np.uint8),
        "has_known_kind": np.bincount(rows[is_kind[numbers] & (levels >= Level.LISTED)], minlength=corpus.size) > 0,
    }


def _mentions(corpus: Corpus) -> Iterator[tuple[Concept, np.ndarray, int]]:
    """The longest phrase wins: "faux leather" is not leather. A kind hides only kinds: a "running shoe" is running."""
    hidden, hidden_from_kinds = np.zeros(len(corpus.tokens), bool), np.zeros(len(corpus.tokens), bool)
    phrases = sorted(listing_phrases().items(), key=lambda item: -len(item[0]))
    for length, group in groupby(phrases, key=lambda item: len(item[0])):
        claimed = []
        for phrase, meanings in group:
            if len(places := corpus.places(phrase)):
                covered = places[:, None] + np.arange(length)
                for concept in meanings:
                    mask = hidden_from_kinds if concept.attribute == "kind" else hidden
                    yield concept, places[~mask[covered].all(axis=1)], length
                claimed.append((covered, {concept.attribute for concept in meanings} == {"kind"}))
        for covered, only_kinds in claimed:
            hidden_from_kinds[covered] = True
            hidden[covered] |= not only_kinds
