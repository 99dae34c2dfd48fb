"""Index time: which of the lexicon's concepts each listing states, and how plainly."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

import numpy as np

from copilot.index.arrays import Arrays, starts_of
from copilot.index.corpus import LINE_END, Corpus, Field
from copilot.lexicon import Concept, ancestry, concepts, listing_phrases, related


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
}.items():
    LEVEL_BY_FIELD[_field] = _level


# Prose that names more concepts than this is a list of search terms, and confirms none of them.
_MOST_BELIEVABLE_MENTIONS = 28


class KindMention(NamedTuple):
    row: int
    start: int
    end: int
    field: int
    line: int
    name: str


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
    for name, by_row in _kind_levels(corpus, kind_mentions).items():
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
    return {"tag_starts": starts_of(numbers, len(concepts())), "tag_rows": rows, "tag_levels": levels.astype(np.uint8)}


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


def _kind_levels(corpus: Corpus, found: list[np.ndarray]) -> dict[str, dict[int, int]]:
    levels: dict[str, dict[int, int]] = defaultdict(dict)
    if not found:
        return levels
    table = np.concatenate(found)
    table = table[np.argsort(table[:, 1], kind="stable")]
    names = list(concepts())
    asides = np.sort(np.concatenate([corpus.places([word]) for word in ("with", "for")] + [[len(corpus.tokens)]]))
    first_aside = asides[asides.searchsorted(corpus.row_starts[:-1])]
    for block in np.split(table, np.flatnonzero(np.diff(table[:, 0])) + 1) if len(table) else []:
        mentions = [KindMention._make([*values, names[number]]) for *values, number in block.tolist()]
        row = mentions[0].row
        for name, level in _kinds_of_listing(mentions, int(first_aside[row])).items():
            levels[name][row] = level
    return levels


def _kinds_of_listing(mentions: list[KindMention], first_aside: int) -> dict[str, Level]:
    """A title names many kinds ("Shirt Dress with Belt"). Its head noun and the deepest shelf say which one it is."""
    titled = [mention for mention in mentions if mention.field == Field.TITLE]
    main = [mention for mention in titled if mention.start < first_aside] or titled
    shelves = [mention for mention in mentions if mention.field == Field.SHELF]
    shelved = [mention.name for mention in shelves if mention.line == shelves[-1].line]
    if len({ancestry(name)[-1] for name in shelved}) > 2:
        shelved = []  # A root such as "Clothing, Shoes & Jewelry" says nothing.
    heads = _head_nouns(main)
    agreed = _head_nouns([mention for mention in main if any(related(mention.name, name) for name in shelved)])
    if not heads and not shelved:
        return {mention.name: Level.MENTIONED for mention in mentions if mention.field != Field.SHELF}
    levels = dict.fromkeys([mention.name for mention in titled] + shelved, Level.NEAR)
    for name in shelved:
        # Under "Hoodies & Sweatshirts", a title that says sweatshirt is not a hoodie.
        if len(shelved) == 1 or not any(name in ancestry(head) for head in agreed for name in shelved):
            levels[name] = Level.LISTED
    levels |= dict.fromkeys(heads, Level.LISTED if shelved else Level.TITLED)
    return levels | dict.fromkeys(agreed, Level.TITLED)


def _head_nouns(mentions: list[KindMention]) -> list[str]:
    """The last kind of the first unbroken run of kinds, with those in the run that only say it more exactly."""
    run = mentions[:1]
    for mention in mentions[1:]:
        if mention.start > run[-1].end:
            break
        run.append(mention)
    return [mention.name for mention in run if mention.end == run[-1].end or run[-1].name in ancestry(mention.name)]
