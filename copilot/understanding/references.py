"""Messages that point at products on show: "more like #2", "is the second one waterproof?", "compare 1 and 3"."""

import re

from copilot.base.text import money
from copilot.index.catalog_index import Index
from copilot.records.patch import Budget, Patch, Want
from copilot.understanding import phrases
from copilot.understanding.plain_english import plain_english
from copilot.understanding.reading import Context, Form, Inquiry, Reading
from copilot.understanding.sizing import take_sizes
from copilot.understanding.spotting import Spotter

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_CARDINALS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ORDINAL = "|".join([*_ORDINALS, "last", r"\d\d?(?:st|nd|rd|th)"])
_AFTER_ORDINAL = r"(?= ?(?:[,.;!?]|$)| (?:and|or|vs|versus|with|is|have|has|come|made|in|the)\b)"
_POINTER = re.compile(
    rf"(?:#\s?|\b(?:number|item|option|no\.|product) )(\d\d?|{'|'.join(_CARDINALS)})\b"
    rf"|\b(?:the )?({_ORDINAL}|top) (?:one|item|option|pair|product|result|pick)s?\b"
    rf"|\b(?:the|and|or|vs) ({_ORDINAL}){_AFTER_ORDINAL}|^(?:is|does|are|do) the ({_ORDINAL})\b"
)
_BARE_NUMBERS = re.compile(r"(?<![\w$.])(10|\d)(?![\w%]|\.\d)")
_LEADING = re.compile(r"\b(?:first|top) (two|three|2|3)\b")
_DESCRIBED = re.compile(r"\b(?:the|that) ((?:[a-z-]+ ){1,2})(?:one|pair)\b")
_BRIEF_WORDS = 4
_CUES, _TOPICS = phrases.table("pointing"), phrases.table("listing_topics")


def read_reference(text: str, context: Context, index: Index, spotter: Spotter) -> tuple[Reading | None, str]:
    """A reading that settles the message, or a patch to build on together with the text that is left."""
    if not context.shown or phrases.table("commands")["undo"].search(text):
        return None, text
    places, rest = _pointed_at(text, context, index, spotter)
    places = places or _implied_places(text, context)
    cues = {name for name, pattern in _CUES.items() if pattern.search(text)}
    if not places and "which" not in cues:
        return None, text
    if not all(0 <= place < len(context.shown) for place in places):
        return Reading(aside="inquiry", inquiry=Inquiry((), "describe")), ""
    ids = tuple(index.ids[context.shown[place]] for place in places)
    price = float(index.prices[context.shown[places[0]]]) if places else 0.0
    down = phrases.table("price_moves")["down"]
    cheaper = Budget(high=round(price - 0.01, 2)) if price > 0 and down.search(rest) else None
    if places and ("similar" in cues or (cheaper and "but cheaper" in rest)):
        rest = down.sub(" ", rest) if cheaper else rest
        return Reading(Patch(like=ids[0], budget=cheaper)), _CUES["similar"].sub(" ", rest)
    if cheaper and len(places) == 1 and ("cheaper than" in text or "question" not in cues):
        return Reading(Patch(budget=cheaper)), ""
    if places and "dislike" in cues and "question" not in cues:
        return Reading(Patch(dismiss=ids)), _CUES["dislike"].sub(" ", rest, count=1)
    if "question" in cues and phrases.table("small_talk")["service"].search(text):
        return Reading(aside="service"), ""
    topics, wants = _subject(rest, spotter)
    if "variant" in cues and places and wants:
        return Reading(Patch(like=ids[0])), rest
    if places and not (topics or wants) and "follow_up" in cues:
        earlier = (_subject(_POINTER.sub(" ", plain_english(said)), spotter) for said in context.since_search)
        topics, wants = next((subject for subject in earlier if any(subject)), ((), ()))
        cues.add("question")
    if form := _form_of_inquiry(cues, len(places), bool(topics or wants)):
        inquiry = Inquiry(places or tuple(range(len(context.shown))), form, topics, wants, "open_ended" not in cues)
        return Reading(aside="inquiry", inquiry=inquiry), ""
    if any(want.attribute not in ("word", "kind") for want in wants):
        return Reading(Patch(like=ids[0])), rest  # "the second one but in red"
    cost = f"It's {money(price)}" if price > 0 else "It has no price listed"
    remarks = (f"{cost}; I can't take the order myself, but the shop can.",) if "buying" in cues else ()
    return Reading(Patch(pin=ids[0]), remarks=remarks), ""


def _implied_places(text: str, context: Context) -> tuple[int, ...]:
    """ "It" is the product last spoken of, or the first. So are "they", of a pair just spoken of; or else all."""
    shown, focus = len(context.shown), (context.focus,)
    if pronoun := _CUES["by_pronoun"].search(text):
        several = pronoun[0].endswith(("they", "these", "those", "them"))
        singled_out = (context.focus or context.item.pin) and " of " not in pronoun[0]
        return tuple(range(shown)) if several and not singled_out else focus
    if _continues_an_inquiry(text, context):
        return focus
    if re.match(r"(?:please |can you )?compare(?: (?:them|these|those))?\W*$", text):
        return tuple(range(min(shown, 3)))
    return focus if re.search(_CUES["similar"].pattern + r" (?:this|that|it)(?: one)?\W*(?:$|but\b)", text) else ()


def _continues_an_inquiry(text: str, context: Context) -> bool:
    """ "What material?" or "and pockets?" straight after "tell me about #3"."""
    if not text.endswith("?") or len(text.split()) > _BRIEF_WORDS or re.search(r"cheap|other|there|you", text):
        return False
    follows_on = text.startswith("and ") or any(topic.search(text) for topic in _TOPICS.values())
    return follows_on and any(_POINTER.search(plain_english(said)) for said in context.since_search)


def _subject(text: str, spotter: Spotter) -> tuple[tuple[str, ...], tuple[Want, ...]]:
    """What is being asked about: topics such as price, and things that a product may have."""
    sizes, text = take_sizes(text, expected=False)
    topics = tuple(topic for topic, pattern in _TOPICS.items() if pattern.search(text))
    for pattern in (_CUES["compare"], _CUES["describe"], *_TOPICS.values()):
        text = pattern.sub(" ", text)
    # "Does it come with a blouse?" asks whether the listing mentions one, not whether it is one.
    wants = [
        Want("word", want.said) if want.attribute == "kind" and " with " in text else want
        for want in _asked_about(text, spotter)
    ]
    return topics, (*sizes, *(want for want in wants if not topics or want.attribute not in ("word", "kind")))


def _form_of_inquiry(cues: set[str], places: int, has_subject: bool) -> Form | None:
    if "which" in cues and (has_subject or not places):
        return "which"
    if places > 1 and cues & {"compare", "which"}:
        return "compare"
    if "question" in cues and has_subject:
        return "fact"
    return "describe" if cues & {"question", "describe"} else None


def _pointed_at(text: str, context: Context, index: Index, spotter: Spotter) -> tuple[tuple[int, ...], str]:
    """Places in the list, from 0, and the text without the words that point."""
    if leading := _LEADING.search(text):
        return tuple(range(2 if leading[1] in ("two", "2") else 3)), _LEADING.sub(" ", text)
    named = [next(filter(None, match.groups())) for match in _POINTER.finditer(text)]
    rest = _POINTER.sub(" ", text)
    if _CUES["by_number"].search(text) or (named and _CUES["compare"].search(text)):
        named, rest = named + _BARE_NUMBERS.findall(rest), _BARE_NUMBERS.sub(" ", rest)
    if named:
        return tuple(dict.fromkeys(_place(name, len(context.shown)) for name in named)), rest
    places = []
    for described in _DESCRIBED.finditer(text):
        wants = _asked_about(described[1], spotter)
        fitting = [
            place for place, row in enumerate(context.shown) if all(index.facets.matches(want)[row] for want in wants)
        ]
        if wants and fitting:
            places.append(fitting[0])
            rest = rest.replace(described[0], " ")
    return tuple(dict.fromkeys(places)), rest


def _place(name: str, count: int) -> int:
    if name[0].isdigit():
        return int(name.rstrip("stndrh")) - 1
    places = {"top": 0, "last": count - 1} | {
        word: n for names in (_ORDINALS, _CARDINALS) for n, word in enumerate(names)
    }
    return places[name]


def _asked_about(text: str, spotter: Spotter) -> tuple[Want, ...]:
    items = [item for clause in spotter.clauses(text, set()) for item in clause]
    concepts = [want for item in items for want in item.wants]
    wants = [want for want in concepts if want.attribute != "kind"]
    return tuple(wants or [Want("word", item.text) for item in items if item.role == "word"][-1:] or concepts)
