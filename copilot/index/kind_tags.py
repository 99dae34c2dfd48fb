"""Index time: which of the kinds that a listing names it really is. A doubtful one is only MENTIONED."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from copilot.index.corpus import Corpus, Field
from copilot.index.levels import Level
from copilot.lexicon import ancestry, concepts, is_piece_of, related, spellings, word_list


class KindMention(NamedTuple):
    row: int
    start: int
    end: int
    field: int
    line: int
    # The listing is for something that goes with this kind: a "backpack organizer".
    served: int
    # Straight after "with".
    joined: int
    name: str


def kind_levels(corpus: Corpus, found: list[np.ndarray]) -> dict[str, dict[int, int]]:
    """`found` holds tables of row, start, end, field, line and concept number."""
    levels: dict[str, dict[int, int]] = defaultdict(dict)
    if not found:
        return levels
    table = np.concatenate(found)
    table = table[np.argsort(table[:, 1], kind="stable")]
    joined = np.isin(table[:, 1] - 1, corpus.places(["with"]))
    table = np.column_stack([table[:, :-1], _served(corpus, *table[:, :3].T), joined, table[:, -1]])
    names = list(concepts())
    first_aside = _first_places(corpus, ["with", "for"])
    for block in np.split(table, np.flatnonzero(np.diff(table[:, 0])) + 1) if len(table) else []:
        mentions = [KindMention._make([*values, names[number]]) for *values, number in block.tolist()]
        row = mentions[0].row
        for name, level in _kinds_of_listing(mentions, int(first_aside[row])).items():
            levels[name][row] = level
    return levels


def _served(corpus: Corpus, rows: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    after = [corpus.places(phrase) for text in word_list("add_on_after") for phrase in spellings(text)]
    return np.isin(ends, np.concatenate(after)) | (_first_places(corpus, word_list("add_on_before"))[rows] < starts)


def _first_places(corpus: Corpus, texts: Iterable[str]) -> np.ndarray:
    """For each row, the first place from its start on where one of the phrases stands."""
    places = np.sort(np.concatenate([corpus.places(text.split()) for text in texts] + [[len(corpus.tokens)]]))
    return places[places.searchsorted(corpus.row_starts[:-1])]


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
    levels |= dict.fromkeys(agreed, Level.TITLED)
    extras = [mention.name for mention in titled[len(main) :] if mention.joined]
    doubtful = _doubtful(list(levels), main, heads[-1], agreed, extras) if heads else []
    return levels | {name: min(levels[name], Level.MENTIONED) for name in doubtful}


def _doubtful(
    names: list[str], main: list[KindMention], head_name: str, agreed: list[str], extras: list[str]
) -> list[str]:
    """Shops file a key ring under Rings, and a "Tie-Neck Dress" is no tie."""
    head = concepts()[head_name]
    if any(_makes_an_outfit(head.name, extra) for extra in extras):
        return names
    others = [name for name in names if not _same_line(name, head.name)]
    if head.add_on:
        return others
    if next(mention for mention in main if mention.name == head.name).served:
        return names
    if head.part and any(name in others and not related(name, head.name) for name in agreed):
        return [name for name in names if name not in others]
    return [
        name
        for name in others
        if (concepts()[name].part and not related(name, head.name))
        or not any(_same_line(name, mention.name) for mention in main)
    ]


@cache
def _makes_an_outfit(head: str, extra: str) -> bool:
    """A "T-Shirt with Skirt" is more than was asked for; a kurta usually comes with its trousers."""
    are_clothes = ancestry(head)[-1] == ancestry(extra)[-1] == "clothing"
    return are_clothes and not related(head, extra) and not is_piece_of(extra, head)


@cache
def _same_line(first: str, second: str) -> bool:
    return first in ancestry(second) or second in ancestry(first)


def _head_nouns(mentions: list[KindMention]) -> list[str]:
    """The last kind of the first unbroken run of kinds, with those in the run that only say it more exactly."""
    run = mentions[:1]
    for mention in mentions[1:]:
        if mention.start > run[-1].end:
            break
        run.append(mention)
    return [mention.name for mention in run if mention.end == run[-1].end or run[-1].name in ancestry(mention.name)]
