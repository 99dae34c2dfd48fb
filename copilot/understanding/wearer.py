"""Who a product is for."""

from itertools import pairwise

from copilot import lexicon
from copilot.lexicon.styling import listed
from copilot.records.patch import Want
from copilot.understanding.parse import Parse
from copilot.understanding.tagger import WANTED, Tagged
from copilot.understanding.terms import Term

_ADULT_AGE, _BABY_AGE = 14, 2
_YOUNG = {"little", "young", "baby", "toddler", "kid"}
_GROWN = {"adult", "grown", "college", "university", "teenage", "teen", "job", "office"}
_SOMEONE, _STOPS, _REACH = ("person", "audience"), {".", "!", "?", ";"}, 5
_PLAINLY = 0.95
_BY_TITLE = {"mr": "men", "mrs": "women", "ms": "women"}
_SIGNING = {"is", "am", "im", "its", "regards", "thanks", "sincerely", ","}
_BY_PRONOUN = {"she": "girls", "shes": "girls", "he": "boys", "hes": "boys"}


def wearers(terms: list[Tagged], parse: Parse, held: list[str]) -> list[Want]:
    """From the people, ages and departments that the model takes to be wanted."""
    wanted = [one.term for one in terms if one.role in WANTED and not _is_company(one, parse)]
    # Whoever it is said to be "for" outranks the people of the story before.
    recipients = [term.first - _REACH for term in wanted if _is_said_to_be_for(term, parse)]
    shoppers = [term.first for term in wanted if _is_the_shopper(term, parse)]
    start = next(iter(recipients or shoppers), 0)
    if any(term.attribute in _SOMEONE and term.first < start for term in wanted):
        wanted = [term for term in wanted if term.first >= start]
    person = next((term for term in wanted if term.attribute == "person"), None)
    years = next((float(term.value) for term in wanted if term.attribute == "age"), None)
    named = [want for term in wanted for want in term.meanings if want.attribute == "audience"]
    # A department asked for by name outranks a person of the other one: "a men's hoodie for my girlfriend".
    departments = {want.value for want in named if want.said in ("mens", "womens", "ladies")}
    if person and (not departments or departments & set(lexicon.entries(person.value))):
        before = {token.word for token in parse.tokens[max(0, person.first - 2) : person.first]}
        young = (
            years < _ADULT_AGE
            if years is not None
            else bool((before & _YOUNG or "kids" in parse.words) and not parse.words & _GROWN)
        )
        names = list(lexicon.entries(person.value))
        if len(names) == 2 and (young or years is not None or parse.words & _GROWN):
            names = [names[young]]
        named = [
            want for want in named if want.value != "kids" and any(lexicon.related(want.value, name) for name in names)
        ] or [Want("audience", name) for name in names]
    elif not named and years is not None and years < _ADULT_AGE:
        by_pronoun = next((name for word, name in _BY_PRONOUN.items() if word in parse.words), "kids")
        named = [Want("audience", "babies" if years < _BABY_AGE else by_pronoun)]
    elif not named and not held and (titled := _by_own_title(parse)):
        return [Want("audience", titled, soft=True, guessed=True)]
    if "babies" in (*held, *(want.value for want in named)) and parse.act != "instead":
        named = [want for want in named if want.value not in ("boys", "girls")]
    # "For her" may mean a woman or a girl, and adds nothing where that is already known.
    known = [want for want in named if any(lexicon.are_near(want.value, name) for name in held)]
    if held and not known and not parse.having("kind", *WANTED) and _is_in_passing(wanted, parse):
        return []
    return known if person and known else named


def _is_in_passing(wanted: list[Term], parse: Parse) -> bool:
    """Once the wearer is known, it takes more than a doubtful word deep in a sentence to change them."""
    people = [one for one in parse.terms if one.term in wanted and one.term.attribute in _SOMEONE]
    return bool(people) and all(
        one.term.first > _REACH and one.confidence < _PLAINLY and not _is_said_to_be_for(one.term, parse)
        for one in people
    )


def _is_said_to_be_for(term: Term, parse: Parse) -> bool:
    before = [token.word for token in parse.tokens[max(0, term.first - _REACH) : term.first]]
    return term.attribute in _SOMEONE and "for" in before and _STOPS.isdisjoint(before)


def _is_the_shopper(term: Term, parse: Parse) -> bool:
    """ "I'm a man", in a message that buys no present."""
    before = [token.word for token in parse.tokens[max(0, term.first - 2) : term.first]]
    return (
        term.attribute == "audience" and before in (["im", "a"], ["am", "a"]) and parse.words.isdisjoint(listed("gift"))
    )


def _by_own_title(parse: Parse) -> str | None:
    """One who signs as "Mr Lee" most likely shops for a man."""
    said = [token.word for token in parse.tokens]
    return next((_BY_TITLE[word] for before, word in pairwise(said) if word in _BY_TITLE and before in _SIGNING), None)


def _is_company(one: Tagged, parse: Parse) -> bool:
    """ "Drinks with the girls" tells of an occasion, not of a wearer."""
    before = [token.word for token in parse.tokens[max(0, one.term.first - 2) : one.term.first]]
    return before in (["with", "the"], ["with", "my"])
