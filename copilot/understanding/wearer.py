"""Who a product is for, and in what size."""

import re
from functools import cache
from itertools import takewhile

from copilot import lexicon
from copilot.dialogue.patch import Want
from copilot.index.sizes import LETTER_SIZE, SIZE, size_name
from copilot.understanding import cues
from copilot.understanding.numbers import NUMBER, number_value
from copilot.understanding.spotting import Clause

_ADULT_AGE, _BABY_AGE = 14, 2
_REGION = r"(?:(?:us|uk|eu|au|womens|mens) )?"
_SPELLED_SIZE = re.compile(rf"\bsize (?=[a-z]{{3}})({NUMBER})( and a half)?")
_SIZES = [
    re.compile(rf"\bsize(?:s\b)?+(?: is| of|:)? ?{_REGION}({SIZE})(?: or (?:a )?({SIZE}))?"),
    re.compile(rf"(?<![\w.$])({LETTER_SIZE}|\d\d?(?:\.5)?)[ -]sized?\b"),
    re.compile(
        rf"\b(?:in an?|im an?|i am an?|shes an?|hes an?|wears? an?|takes? an?|uk|eu) {_REGION}({SIZE})"
        r"(?= ?(?:[,.;!?]|$)| (?:under|and|or|in|for|please|wide|narrow|with|but|usually|i|that)\b)"
    ),
    re.compile(rf"\bin ({LETTER_SIZE})(?= ?(?:[,.;!?]|$))"),
    re.compile(
        r"(?<![\w.$-])((?:[2-6] ?x|x{1,4}|extra)[ -]*(?:small|large)"
        r"|[2-6]xl|x{1,4}[sl]|[2-4]\d(?:dd|[a-f])|[2-4]\dx[23]\d)\b"
    ),
]
_WIDTH = re.compile(r"\b((?:size|in an?) \d\d?(?:\.5)?) (?:extra )?wide\b(?![ -](?:fit|leg|width))")
_BARE_SIZE = re.compile(rf"(?<![\w.$])({SIZE})")
_LONE_SIZE = re.compile(r"^(?:an? )?(small|medium|large)(?: please)?[ .!]*$")
_SIZED_DETAILS = ("print", "check", "logo", "pocket", "polka", "collar", "graphic", "wash", "support", "rise")
_AGE = re.compile(
    rf"({NUMBER})[ -]?(?:(months?)[ -]old|years?[ -]old|yo\b|y o\b)s?"
    rf"|\b(?:aged?|shes|hes|she is|he is|whos|who is|turning|turns) ({NUMBER})"
    r"(?= ?(?:[,.;!?]|$)| (?:and|next|this|years?|soon)\b)"
)
_OWNER = r"(?:my|our|a|an|the|his|her|your)(?: [a-z]+){0,2}?"
_WISHES = (
    r"(?:who |just |really |has |is |always )*(?:wants?|needs?|loves?|likes?|would (?:like|love)|might like|will like"
    r"|asked|asking|could use|mentioned|wears?|starts?|starting|turning|turns|prefers?|birthday"
    r"|could do with|outgr[eo]wn?)"
)
_YOUNG = re.compile(r"\b(?:little|young|baby|toddler|kid)\b")
_GROWN = re.compile(r"\b(?:adult|grown|college|university|teenage|teen|job|office)\b")


def take_sizes(text: str, *, expected: bool) -> tuple[list[Want], str]:
    text = _SPELLED_SIZE.sub(lambda m: f"size {number_value(m[1]) + (0.5 if m[2] else 0):g}", text)
    text = _WIDTH.sub(r"\1, wide fit", text)
    sizes: list[str] = []

    def take(match: re.Match[str]) -> str:
        sizes.extend(size_name(size) for size in match.groups() if size)
        return " , "

    for pattern in [*_SIZES, _BARE_SIZE if expected else _LONE_SIZE]:
        text = pattern.sub(take, text)
    return [Want("size", size) for size in dict.fromkeys(sizes)], text


def take_garment_sizes(clauses: list[Clause]) -> list[Want]:
    """ "A large black hoodie" gives a size; "a large tote" and "a large print shirt" do not."""
    sizes = []
    for clause in clauses:
        for place, item in enumerate(clause):
            if item.text in ("small", "medium", "large") and item.mood == cues.WANT:
                phrase = list(takewhile(lambda other: other.role == "concept", clause[place + 1 :]))
                kinds = [other.text for other in phrase if other.is_head]
                if kinds and _is_clothing(kinds[0]) and not phrase[0].text.startswith(_SIZED_DETAILS):
                    sizes.append(Want("size", size_name(item.text)))
                    item.role, item.wants = "filler", ()
    return sizes


def _is_clothing(name: str) -> bool:
    meanings = lexicon.shopper_phrases()[tuple(name.split())]
    return any(concept.attribute == "kind" and "clothing" in lexicon.ancestry(concept.name) for concept in meanings)


def take_person(text: str, *, expected: bool) -> tuple[list[Want], str]:
    """A relative counts only as the one being shopped for: not in "my wife says that I need boots"."""
    people, recipient = _people()
    age = _AGE.search(text)
    years = number_value(age[1] or age[3]) / (12 if age[2] else 1) if age else None
    if age:
        text = f"{text[: age.start()]} {text[age.end() :]}"
    text = " ".join(text.split())
    match = recipient.search(text) or _relative_referred_to().search(text)
    person = next((word for word in match.groups() if word), None) if match else None
    if not person and (expected or years is not None):
        person = next((word for word in re.findall("[a-z]+", text) if word in people), None)
    audiences = list(people[person]) if person else []
    young = years < _ADULT_AGE if years is not None else bool(match and _YOUNG.search(" ".join(match[0].split()[-5:])))
    if len(audiences) == 2 and (young or years is not None or _GROWN.search(text)):
        audiences = [audiences[young]]
    if young and years is not None and not audiences and not re.search(r"\b(?:boy|girl)s?\b", text):
        audiences = ["babies" if years < _BABY_AGE else "kids"]
    if person and match:
        text = text.replace(match[0], re.sub(rf"\b(?:little |baby )?{person}s?\b", "", match[0]), 1)
    return [Want("audience", audience) for audience in audiences], text


@cache
def _relative_referred_to() -> re.Pattern[str]:
    """ "My husband lost his, so I want to get him some"."""
    relatives = "|".join(person for person in _people()[0] if person not in ("her", "him"))
    return re.compile(
        rf"\b(?:my|our)(?: [a-z]+)? ({relatives})s?\b(?=.*\b(?:(?:get|find|buy|give|for|suit|treat) (?:her|him)"
        r"|s?he(?:d|ll)? (?:\w+ )?(?:wants|needs|likes?|loves?|prefers|wears|keeps))\b)"
    )


@cache
def _people() -> tuple[dict[str, tuple[str, ...]], re.Pattern[str]]:
    table = lexicon.data("words")["people"]
    people = {person: lexicon.entries(who) for who, persons in table.items() for person in lexicon.entries(persons)}
    person = "({})s?".format("|".join(person for person in people if person not in ("her", "him")))
    recipient = re.compile(
        rf"\bfor (?:{_OWNER} )?{person}\b(?<!sisters)(?<!brothers)(?! (?:wedding|party|graduation|funeral|team))"
        rf"|\b(?:get|getting|buy|buying|give|giving|surprise|treat|spoil) (?:{_OWNER} )?{person}\b"
        rf"|\b(?:{_OWNER} )?{person}(?:[ -]in[ -]law)?,? {_WISHES}\b"
        r"|^(?!.*\b(?:my|our)\b).*?\bfor (her|him)(?= ?(?:[,.;!?]|$)| (?:birthday|to|that|under|in)\b)"
    )
    return people, recipient
