"""A message as tokens. Each keeps its place in the unchanged text, and carries the English word that it is read as."""

import re
from dataclasses import dataclass, replace
from functools import cache

from copilot import lexicon
from copilot.base.text import CHINESE, fold, words
from copilot.understanding import vocabulary

_LETTER = rf"[^\W_{CHINESE}]"
# A hyphen inside a word only parts it, as it does in listings.
_TOKEN = re.compile(
    rf"\d+(?:[.,]\d+)+|[wW]/[oOeE]\b|[wW]/|[nN]/[aA]\b|{_LETTER}(?:{_LETTER}|[\u0300-\u036f]|['’]{_LETTER})*"
    rf"|(?!(?<={_LETTER})-{_LETTER})[^\s\ufe0f\u200b-\u200d]|\n"
)
_ENGLISH_GRAMMAR = {"the", "with", "for", "and", "i", "my", "in"}
_LONGEST_FOREIGN_PHRASE = 5
# A plural ending on a very short word would turn "yes" into "y".
_SHORTEST_STEM = 4


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    # Folded: lower case, without accents or apostrophes.
    word: str
    # As it was typed, or else what it stands for.
    text: str
    translated: bool = False

    @property
    def is_word(self) -> bool:
        return self.word[:1].isalnum()

    @property
    def is_number(self) -> bool:
        return self.word[:1].isdigit()

    def read_as(self, meaning: str) -> list["Token"]:
        return [replace(self, word=word, text=word) for word in meaning.split()]


def tokenize(message: str) -> list[Token]:
    return in_english(as_typed(message))


def as_typed(message: str) -> list[Token]:
    return [Token(*match.span(), fold(match[0]).strip() or ".", match[0]) for match in _TOKEN.finditer(message)]


def in_english(typed: list[Token]) -> list[Token]:
    stand_ins = vocabulary.stand_ins()
    return [
        read
        for token in _translated(typed)
        for read in (token.read_as(stand_ins[token.word]) if token.word in stand_ins else [token])
    ]


def is_foreign(tokens: list[Token]) -> bool:
    """Two or more words were translated, and little else is English grammar."""
    typed = {token.word for token in tokens if not token.translated}
    return len({token.start for token in tokens if token.translated}) > 1 and _ENGLISH_GRAMMAR.isdisjoint(typed)


def _translated(tokens: list[Token]) -> list[Token]:
    said = {stem for token in tokens for stem in _stems(token.word)}
    for english, ambiguous, openings in _languages():
        if not said.isdisjoint(openings):
            read, phrases = _from_language(tokens, english)
            tokens = read if phrases - ambiguous else tokens
    return tokens


def _from_language(tokens: list[Token], english: dict[lexicon.Phrase, str]) -> tuple[list[Token], set[lexicon.Phrase]]:
    read, found, start = [], set(), 0
    while start < len(tokens):
        for end in range(min(len(tokens), start + _LONGEST_FOREIGN_PHRASE), start, -1):
            *first, last = (token.word for token in tokens[start:end])
            phrase = next((form for stem in _stems(last) if (form := (*first, stem)) in english), None)
            if phrase and not tokens[start].translated:
                whole = replace(tokens[start], end=tokens[end - 1].end, translated=True)
                read += whole.read_as(" ".join(words(english[phrase])))
                found.add(phrase)
                break
        else:
            read.append(tokens[start])
        start = end
    return read, found


def _stems(word: str) -> list[str]:
    return [word, *(word[: -len(end)] for end in ("s", "es") if word[_SHORTEST_STEM:].endswith(end))]


@cache
def _languages() -> list[tuple[dict[lexicon.Phrase, str], set[lexicon.Phrase], set[str]]]:
    """For each language: its phrases in English, those that are English too, and the words that open the others."""
    languages = []
    for table in lexicon.data("languages").values():
        terms = [(term, meaning) for meaning, listed in table.items() for term in lexicon.entries(listed)]
        english = {tuple(words(term)): meaning for term, meaning in terms}
        ambiguous = {tuple(words(term)) for term, _ in terms if term.startswith("?")}
        languages.append((english, ambiguous, {phrase[0] for phrase in english.keys() - ambiguous}))
    return languages
