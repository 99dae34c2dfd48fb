"""The words to search for, and the messages to search by."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from copilot import lexicon
from copilot.base.text import words
from copilot.index.catalog_index import Index
from copilot.records.patch import Want
from copilot.records.state import Item
from copilot.records.turn import Turn

_MOST_WORDS_OF_ONE_TEXT = 12
_MOST_MESSAGES, _MOST_WORDS_OF_A_MESSAGE = 12, 40


@dataclass(frozen=True)
class Query:
    """Each stem is in one of the three groups. Excluded words are in none."""

    words: tuple[str, ...]
    # The words for what the word lists know, which is scored as a facet too.
    terms: tuple[str, ...]
    plain: tuple[str, ...]
    guessed: tuple[str, ...]
    # Neighbours in a message, of which at least one is searched for.
    pairs: tuple[tuple[str, str], ...]


def query_for(index: Index, item: Item, messages: Sequence[str]) -> Query:
    searched = [want for want in item.wants if want.attribute != "budget"]
    texts = [(_own_words(want), _group(want)) for want in searched]
    # Listings may not use the shopper's word ("kicks"), so the word lists' name for it is tried too.
    texts += [(want.value, "guessed") for want in searched if lexicon.concept_of(*want.key)]
    if item.like and (liked := index.row_of(item.like)) is not None:
        texts.append((index.product(liked).title, "guessed"))
    term, filler = index.keywords.term, lexicon.word_list("filler")
    banned = {-1, *(term(word) for want in item.exclusions for word in _excluded_words(want))}
    found: dict[int, tuple[str, str]] = {}
    for text, group in texts:
        said = words(text)[:_MOST_WORDS_OF_ONE_TEXT]
        for word in said:
            if (len(said) == 1 or word not in filler) and term(word) not in banned:
                found.setdefault(term(word), (word, group))
    for word in _other_spellings(index, messages, [word for word, _ in found.values()]):
        if term(word) not in banned:
            found.setdefault(term(word), (word, "guessed"))
    groups = (tuple(word for word, group in found.values() if group == name) for name in ("terms", "plain", "guessed"))
    pairs = dict.fromkeys(
        pair
        for message in messages
        for pair in pairwise(words(message)[:_MOST_WORDS_OF_A_MESSAGE])
        # Stemming a word that no listing has is slow, and no listing has its pairs.
        if all(word in index.corpus.numbers for word in pair)
        and any(term(word) in found for word in pair)
        and all(term(word) in found or (word not in filler and term(word) not in banned) for word in pair)
    )
    terms, plain, guessed = groups
    return Query(tuple(word for word, _ in found.values()), terms, plain, guessed, tuple(pairs))


def _other_spellings(index: Index, messages: Sequence[str], searched: list[str]) -> Iterator[str]:
    """Listings run words together that shoppers part: "color block", "colorblock"."""
    for message in messages:
        for pair in pairwise(words(message)[:_MOST_WORDS_OF_A_MESSAGE]):
            if all(word in searched for word in pair) and index.corpus.count(joined := "".join(pair)):
                yield joined


def messages_behind(item: Item, turns: Iterable[Turn]) -> tuple[str, ...]:
    """Those that asked for something that is still wanted of this item, and for no other item."""
    return tuple(turn.said for turn in turns if _speaks_for(turn, item.wants))[-_MOST_MESSAGES:]


def _speaks_for(turn: Turn, wants: Sequence[Want]) -> bool:
    asked = {want.key for want in (*turn.patch.add, *turn.patch.replace)}
    kept = asked & {want.key for want in wants}
    another_kind = any(attribute == "kind" for attribute, _ in asked - kept)
    return bool(kept) and not another_kind and not turn.patch.others


def _group(want: Want) -> str:
    return "guessed" if want.guessed else "plain" if want.attribute in ("word", "quote") else "terms"


def _own_words(want: Want) -> str:
    concept = lexicon.concept_of("audience", want.value)
    # "Wife" describes no product.
    is_a_person = concept and {want.said, want.said.removesuffix("s")}.isdisjoint(concept.listed)
    return want.value if is_a_person or not want.said else want.said


def _excluded_words(want: Want) -> list[str]:
    """Of "long sleeve", only "long": the rest may be part of what is wanted."""
    return [words(text)[0] for text in (want.value, want.said) if words(text)]
