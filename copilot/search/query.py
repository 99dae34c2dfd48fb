"""The words to search for."""

from collections.abc import Iterable

from copilot import lexicon
from copilot.base.text import words
from copilot.index.catalog_index import Index
from copilot.records.patch import Want
from copilot.records.state import Item

# A concept is already scored as a facet, so its words count for less than words that only BM25 sees.
CONCEPT_WORD, LOOSE_WORD = 0.4, 1.0
_MOST_WORDS_OF_ONE_TEXT = 12


def query_for(index: Index, item: Item, wants: Iterable[Want]) -> dict[str, float]:
    """Search words and their weights. Excluded words never enter it."""
    texts = [(_search_words(want), LOOSE_WORD if want.attribute == "word" else CONCEPT_WORD) for want in wants]
    if item.like and (liked := index.row_of(item.like)) is not None:
        texts.append((index.product(liked).title, CONCEPT_WORD))
    banned = {index.keywords.term(word) for want in item.exclusions for word in _excluded_words(want)}
    query: dict[str, float] = {}
    for text, weight in texts:
        for word in words(text)[:_MOST_WORDS_OF_ONE_TEXT]:
            if word not in lexicon.word_list("filler") and index.keywords.term(word) not in banned:
                query[word] = max(query.get(word, 0), weight)
    return query


def _search_words(want: Want) -> str:
    if want.attribute in ("size", "budget", "audience"):
        return ""
    concept = lexicon.concept_of(*want.key)
    # A shopper's word that listings do not use ("kicks") would only find accidents.
    unlisted = concept and not {want.said, want.said.removesuffix("s")}.isdisjoint(concept.said + concept.against)
    return want.value if unlisted or not want.said else want.said


def _excluded_words(want: Want) -> list[str]:
    """Of "long sleeve", only "long": the rest may be part of what is wanted."""
    return [words(text)[0] for text in (want.value, want.said) if words(text)]
