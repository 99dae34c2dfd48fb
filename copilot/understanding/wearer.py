"""Who a product is for."""

import re
from functools import cache

from copilot import lexicon
from copilot.records.patch import Want
from copilot.understanding.numbers import NUMBER, number_value

_ADULT_AGE, _BABY_AGE = 14, 2
_AGE = re.compile(
    rf"({NUMBER})[ -]?(?:(months?)[ -]old|years?[ -]old|yo\b|y o\b)s?"
    rf"|(?:\b(?:aged?|shes|hes|she is|he is|(?:(?<=son )|(?<=daughter ))is|whos|who is|turning|turns)) ({NUMBER})"
    r"(?= ?(?:[,.;!?]|$)| (?:and|next|this|years?|soon)\b)"
)
_OWNER = r"(?:my|our|a|an|the|his|her|your)(?: [a-z]+){0,2}?"
_WISHES = (
    r"(?:who |just |really |has |is |always )*(?:wants?|needs?|loves?|likes?|would (?:like|love)|might like|will like"
    r"|asked|asking|could use|mentioned|wears?|starts?|starting|turning|turns|prefers?|birthday"
    r"|could do with|outgr[eo]wn?)"
)
_PRONOUN = re.compile(r"\b(s?)hes?\b")
_YOUNG = re.compile(r"\b(?:little|young|baby|toddler|kid)\b")
_GROWN = re.compile(r"\b(?:adult|grown|college|university|teenage|teen|job|office)\b")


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
        pronoun = _PRONOUN.search(age[0]) if age else None
        audiences = ["babies" if years < _BABY_AGE else {"s": "girls", "": "boys"}[pronoun[1]] if pronoun else "kids"]
    if person and not match:
        text = re.sub(rf"\b{person}\b", "", text)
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
