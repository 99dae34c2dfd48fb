"""Brings a message to lower-case English words, keeping the punctuation that prices and clauses need."""

import re
from functools import cache

from copilot import lexicon
from copilot.base.text import fold

# A pattern for its terms, their English, and those that are English words too.
Language = tuple[re.Pattern[str], dict[str, str], set[str]]

_ENGLISH = re.compile(r"\b(?:the|with|for|and|i|my|in)\b")
_REWRITES = [
    (re.compile("🤷"), " whatever "),
    (re.compile("^👍"), " yes "),
    (re.compile("^👎"), " none of these "),
    (re.compile(r"\bw/o\b"), " without "),
    (re.compile(r"\bw/e\b"), " whatever "),
    (re.compile(r"\bn/a\b"), " no preference "),
    (re.compile(r"\bw/"), " with "),
    (re.compile(r"\bwith sleeves(?= ?(?:[,.;!]|$)| (?:and|but|that|please|for|in|under)\b)"), ", not sleeveless ,"),
    (re.compile(r"\bhoodies?,? (?:but )?(?:without|with no|minus|no) (?:the |a )?hood\b"), "sweatshirt , no hood"),
    # The shape of a face is not the shape wanted.
    (re.compile(r"\b(?:for|suits?|flatters?|i have) (?:an?|my) (?:round|square|oval|long|narrow) face\b"), " , "),
    (re.compile(r"\bvegan\b(?! (?:leather|suede))"), "no leather , vegan"),
    (re.compile(r"\bno (?:upper )?limit\b|\bskys the limit"), "no budget"),
    (re.compile(r"(?<=[a-z])\s?/\s?(?=[a-z])"), " or "),
    (re.compile(r"\s[-–—]+\s(?![$\d])|(?<=[a-z])—|[\n。、]"), " , "),
    (re.compile(r"[–—]"), "-"),
    (re.compile(r"\b(do|does|did|is|are|would|should|could|must|have|need) not\b"), r"\1nt"),
    (re.compile(r"\bcan not\b"), "cant"),
    (re.compile(r"\bwill not\b"), "wont"),
    (re.compile(r"\b(?:wont|dont|doesnt) (?:slip|skid)\b(?! on\b(?! (?:ice|wet|the)))"), "non slip"),
    (
        re.compile(
            r"\b(?:what|which) ((?:\w+ ){1,3}?)(?:would |will |could )?(?:go|goes|pair)(?: well)? with\b[^,.?]*\??"
        ),
        r"now show me \1",
    ),
    (re.compile(r"\b(?:wont|dont|doesnt) (?:need|require) (?:to be )?(dry clean|hand wash)\w*"), r", no \1"),
    (re.compile(r"\ba tenner\b"), "10 quid"),
    (re.compile(r"\ba fiver\b"), "5 quid"),
    (re.compile(r"(?:(?<=\d)|(?<=dollar)) mark\b"), ""),
    (re.compile(r"\b(?:u+m+|u+h+|erm?|hm+)\b"), " "),
]


def plain_english(message: str) -> str:
    text = _translated(fold(message))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    abbreviations = lexicon.data("words")["abbreviations"]
    return " ".join(re.sub(r"\b[a-z]+\b", lambda word: abbreviations.get(word[0], word[0]), text).split())


def is_foreign(message: str) -> bool:
    """Two or more words were translated, and little else is English grammar."""
    text = fold(message)
    return sum(len(pattern.findall(text)) for pattern, _, _ in _spoken_in(text)) > 1 and not _ENGLISH.search(text)


def _translated(text: str) -> str:
    for pattern, english, _ in _spoken_in(text):
        text = _replaced(pattern, english, text)
    return text


def _spoken_in(text: str) -> list[Language]:
    return [
        (pattern, english, ambiguous)
        for pattern, english, ambiguous in _languages()
        if any(_key(term) not in ambiguous for term in pattern.findall(text))
    ]


def _replaced(pattern: re.Pattern[str], english: dict[str, str], text: str) -> str:
    return pattern.sub(lambda match: f" {english[_key(match[1])]} ", text)


def _key(term: str) -> str:
    return term.replace("-", " ")


@cache
def _languages() -> list[Language]:
    languages = []
    for table in lexicon.data("languages").values():
        english, ambiguous = {}, set()
        for meaning, terms in table.items():
            for term in lexicon.entries(terms):
                english[term.lstrip("?")] = meaning
                if term.startswith("?"):
                    ambiguous.add(term[1:])
        choices = "|".join(term.replace(" ", "[ -]") for term in sorted(english, key=len, reverse=True))
        spaced = all(term.isascii() for term in english)
        # A plural ending on a very short word would turn "yes" into "y".
        pattern = rf"\b({choices})(?:(?<=\w{{4}})e?s)?\b" if spaced else f"({choices})"
        languages.append((re.compile(pattern), english, ambiguous))
    return languages
