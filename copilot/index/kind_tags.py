"""Index time: which of the kinds that a listing names it really is. A doubtful one is only MENTIONED."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from copilot.index.corpus import Corpus, Field
from copilot.index.levels import Level
from copilot.lexicon import ancestry, concepts, is_piece_of, listing_phrases, related, spellings, word_list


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
    first_aside = _first_places(corpus, _places_of(corpus, ["with", "for"]))
    for block in np.split(table, np.flatnonzero(np.diff(table[:, 0])) + 1) if len(table) else []:
        mentions = [KindMention._make([*values, names[number]]) for *values, number in block.tolist()]
        row = mentions[0].row
        for name, level in _kinds_of_listing(mentions, int(first_aside[row])).items():
            levels[name][row] = level
    return levels


def _served(corpus: Corpus, rows: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    after = [corpus.places(phrase) for text in word_list("add_on_after") for phrase in spellings(text)]
    # "Nails for Slippers" are no slippers, but "For Men Running Shoes" are shoes.
    wearers = [
        corpus.places(phrase)
        for phrase, meanings in listing_phrases().items()
        if any(concept.attribute == "audience" for concept in meanings)
    ]
    purposes = np.setdiff1d(corpus.places(["for"]), np.concatenate(wearers) - 1)
    first = _first_places(corpus, np.append(_places_of(corpus, word_list("add_on_before")), purposes))
    supplies = _places_of(corpus, word_list("supplies"))
    is_a_supply = np.isin(rows, corpus.rows(supplies[corpus.fields[supplies] == Field.TITLE]))
    return np.isin(ends, np.concatenate(after)) | (first[rows] < starts) | is_a_supply


def _places_of(corpus: Corpus, texts: Iterable[str]) -> np.ndarray:
    return np.concatenate([corpus.places(text.split()) for text in texts])


def _first_places(corpus: Corpus, places: np.ndarray) -> np.ndarray:
    """For each row, the first of the places from its start on."""
    places = np.sort(np.append(places, len(corpus.tokens)))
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
    if agreed and _is_filed_under_its_top(heads[-1], agreed[-1]):
        return dict.fromkeys((mention.name for mention in titled), Level.NEAR) | dict.fromkeys(heads, Level.TITLED)
    if not heads and not shelved:
        return {mention.name: Level.MENTIONED for mention in mentions if mention.field != Field.SHELF}
    levels = dict.fromkeys([mention.name for mention in titled] + shelved, Level.NEAR)
    for name in shelved:
        # Under "Hoodies & Sweatshirts", a title that says sweatshirt is not a hoodie.
        if len(shelved) == 1 or not any(name in ancestry(head) for head in agreed for name in shelved):
            levels[name] = Level.LISTED
    levels |= dict.fromkeys(heads, Level.LISTED if shelved else Level.TITLED)
    levels |= dict.fromkeys(agreed, Level.TITLED)
    for name, level in _other_names(mentions, main, heads or shelved):
        levels[name] = max(levels.get(name, level), level)
    extras = [mention.name for mention in titled[len(main) :] if mention.joined]
    doubtful = _doubtful(list(levels), main, heads[-1], agreed, extras) if heads else []
    levels |= {name: min(levels[name], Level.MENTIONED) for name in doubtful}
    return {name: level for name, level in levels.items() if not _is_only_its_shelf(name, shelved, titled, heads)}


def _is_only_its_shelf(name: str, shelved: list[str], titled: list[KindMention], heads: list[str]) -> bool:
    """A "Swim Suit" under "Suits & Blazers" is no blazer."""
    if name not in shelved or len(shelved) < 2 or not heads or concepts()[heads[-1]].part:
        return False
    return not any(related(mention.name, name) for mention in titled)


def _is_filed_under_its_top(head: str, agreed: str) -> bool:
    """A "Lehenga & Blouse" is no blouse, whatever its shelf."""
    is_a_set = is_piece_of(agreed, head) and not concepts()[head].special
    return is_a_set and "tops" in ancestry(agreed)


def _other_names(mentions: list[KindMention], main: list[KindMention], own: list[str]) -> Iterator[tuple[str, Level]]:
    """A "Clear Bag, Stadium Tote" is a tote, and so may be a handbag whose description calls it one."""
    for mention in mentions:
        broader = ancestry(mention.name)[1:]
        if mention in main and not (mention.joined or mention.served):
            if any(name in broader for name in own):
                yield mention.name, Level.LISTED
            elif any(related(mention.name, name) and not _same_line(mention.name, name) for name in own):
                yield mention.name, Level.MENTIONED
        elif mention.field in (Field.ATTRIBUTE, Field.PROSE) and _is_a_sort_of(mention.name, own):
            yield mention.name, Level.MENTIONED


def _is_a_sort_of(name: str, own: list[str]) -> bool:
    """Prose names shoes and clothes too freely for their departments to count. A jewelry set lists its parts."""
    lines = (kind for kind in own if concepts()[kind].parent or kind == "jewelry")
    return not concepts()[name].part and not set(ancestry(name)[1:]).isdisjoint(lines)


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
