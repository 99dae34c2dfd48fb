"""The ways in which a set of candidates differ, each with the answers that would tell them apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from copilot import lexicon
from copilot.base.text import words
from copilot.index.catalog_index import Index
from copilot.records.patch import Attribute, Want
from copilot.records.state import Item

_OPTIONS = 4
# Of the shop's own attributes, only the few that divide the candidates best are looked at closely.
_LOOKED_AT = 6
_LEAST_SHARE_OF_A_SORT = 0.15


@dataclass(frozen=True)
class Split:
    # (1 - share of the commonest value) x (share that have a value).
    value: float
    options: tuple[Want, ...] = ()
    # What the options are of, where it is narrower than their attribute: "sleeve", "terrain", "sort".
    subject: str = ""
    # It comes from the catalog rather than from the word lists.
    own: bool = False


def splits_of(index: Index, item: Item, attribute: Attribute, rows: np.ndarray) -> Iterator[Split]:
    if attribute == "size":
        yield _by_size(index, rows)
    elif attribute == "style":
        yield _by_style(index, item, rows)
        yield _by_sort(index, item, rows)
    else:
        yield _by_value(index, item, attribute, rows)
    if attribute == "feature":
        yield from _by_own_attributes(index, item, rows)


def by_price(prices: np.ndarray) -> Split:
    priced = prices[prices > 0]
    bands = np.bincount((3 * np.log(priced / priced.min())).astype(int)).tolist() if len(priced) else []
    return Split(_spread(bands, len(prices)))


def _by_value(index: Index, item: Item, attribute: Attribute, rows: np.ndarray, axis: str | None = None) -> Split:
    values = index.kind_numbers if attribute == "kind" else index.facets.main_values(attribute, axis)
    counts = {
        index.kind_name(number) if attribute == "kind" else index.facets.value_name(attribute, number): count
        for number, count in _commonest(values.take(rows))
    }
    ruled_out = {want.value for want in (*item.wants, *item.exclusions)}
    if attribute == "audience" and counts.keys() & {"boys", "girls"}:
        ruled_out.add("kids")
    names = [name for name in counts if name not in ruled_out]
    options = tuple(Want(attribute, name) for name in names[:_OPTIONS])
    return Split(_spread([counts[name] for name in names], len(rows)), options, axis or "")


def _by_style(index: Index, item: Item, rows: np.ndarray) -> Split:
    """Along the one axis, such as the sleeves or the length, on which they differ most."""
    known = {concept.axis for want in item.wants if (concept := lexicon.concept_of(*want.key))}
    if not (axes := [axis for axis in _style_axes() if axis not in known]):
        return Split(0.0)
    counts = _tallied(np.array([index.facets.main_values("style", axis).take(rows) + 1 for axis in axes]))
    return _by_value(index, item, "style", rows, axes[np.argmax(counts.sum(axis=1) - counts.max(axis=1))])


def _tallied(table: np.ndarray) -> np.ndarray:
    """For each line of the table, how often it has each value from 1 up."""
    width = max(int(table.max()), 1) + 1
    cells = table + np.arange(len(table))[:, None] * width
    return np.bincount(cells.ravel(), minlength=width * len(table)).reshape(-1, width)[:, 1:]


def _by_size(index: Index, rows: np.ndarray) -> Split:
    sized = rows[index.arrays["size_counts"][rows] > 0]
    if len(sized) < len(rows) / 2:
        return Split(0.0)
    common = sorted(index.facets.sizes, key=lambda size: -len(index.facets.sizes[size]))[:24]
    counts = {size: int(index.facets.matches(Want("size", size))[sized].sum()) for size in common}
    options = [size for size in sorted(counts, key=lambda size: -counts[size]) if counts[size]][:_OPTIONS]
    return Split(
        (1 - min((counts[size] for size in options), default=len(sized)) / len(sized)) * len(sized) / len(rows),
        tuple(Want("size", size) for size in options),
    )


def _by_own_attributes(index: Index, item: Item, rows: np.ndarray) -> Iterator[Split]:
    table, keys = index.attributes.table.take(rows, axis=0), list(index.attributes.values)
    if not keys:
        return
    counts = _tallied(table.T)
    spreads = (counts.sum(axis=1) - counts.max(axis=1)) / len(rows)
    said = {word for want in item.wants for word in words(f"{want.value} {want.said}")}
    for column in np.argsort(-spreads, kind="stable")[: min(_LOOKED_AT, np.count_nonzero(spreads))]:
        key, leading = keys[column], np.argsort(-counts[column], kind="stable")[:_OPTIONS]
        values = [index.attributes.values[key][number] for number in leading if counts[column, number]]
        answered = any(said.issuperset(words(text)) for text in (key, *values))
        if len(values) > 1 and not answered and sum(map(_has_a_question, values)) < len(values) / 2:
            yield Split(
                float(spreads[column]), tuple(Want("feature", f"{key}: {value}") for value in values), key, True
            )
            return


def _by_sort(index: Index, item: Item, rows: np.ndarray) -> Split:
    """The words that titles put just before what was asked for: "Trail Running Shoes", "Road Running Shoes"."""
    said = [word for want in item.wants if not want.soft for word in words(want.said or want.value)]
    terms = [term for term in map(index.keywords.term, said) if term >= 0]
    titles = index.corpus.titles(rows)
    asked = (index.keywords.terms(titles)[:, :, None] == np.array(terms, np.int32)).any(axis=2)
    before = asked[:, 1:] & ~asked[:, :-1]
    last = before.shape[1] - 1 - before[:, ::-1].argmax(axis=1)
    counts = {
        word: count
        for number, count in _commonest(titles[np.arange(len(rows)), last][before.any(axis=1)])[: 2 * _OPTIONS]
        if count >= max(2, _LEAST_SHARE_OF_A_SORT * len(rows))
        and _names_a_sort(index, word := index.corpus.vocabulary[number])
    }
    options = tuple(Want("word", word, said=word) for word in counts)[:_OPTIONS]
    return Split(_spread(list(counts.values()), len(rows)), options, "sort", True)


def _names_a_sort(index: Index, word: str) -> bool:
    is_plain = word.isalpha() and index.english.is_word(word) and word not in index.facets.brands
    vague = word in lexicon.word_list("filler") or word in lexicon.word_list("vague_alone")
    return is_plain and not vague and not _has_a_question(word)


@lru_cache(4096)
def _has_a_question(text: str) -> bool:
    """The word lists know it as a colour, a fabric, a sleeve length or the like."""
    concepts = lexicon.listing_phrases().get(tuple(words(text)), ())
    return any(concept.axis not in (None, "activity") or concept.attribute == "material" for concept in concepts)


@cache
def _style_axes() -> list[str]:
    styles = (concept for concept in lexicon.concepts().values() if concept.attribute == "style")
    return list(dict.fromkeys(concept.axis for concept in styles if concept.axis))


def _commonest(values: np.ndarray) -> list[tuple[int, int]]:
    """Each value that is stated, and its count."""
    return Counter(values[values >= 0].tolist()).most_common()


def _spread(counts: list[int], total: int) -> float:
    return (sum(counts) - max(counts, default=0)) / total
