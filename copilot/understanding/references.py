"""Messages that point at products on show: "more like #2", "is the second one waterproof?", "compare 1 and 3"."""

import re
from dataclasses import replace

from copilot.dialogue.patch import Budget, Patch, Want
from copilot.index.catalog_index import Index
from copilot.understanding.plain_english import plain_english
from copilot.understanding.reading import Context, Inquiry, Reading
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
_BARE_NUMBERS = re.compile(r"(?<![\w$.])(\d\d?)(?![\w%]|\.\d)")
_NUMBER_IS_POINTER = re.compile(
    r"\b(?:compare|difference between|(?:more|something|anything) like|similar to|about) \d|\d (?:vs|versus) \d|^(?:how much )?(?:is|does) \d|\bwhich\b.*\d or \d"
)
_LEADING = re.compile(r"\b(?:first|top) (two|three|2|3)\b")
_DESCRIBED = re.compile(r"\b(?:the|that) ((?:[a-z-]+ ){1,2})(?:one|pair)\b")
_PRONOUN = re.compile(
    r"^(?:and |so |but |ok,? )?(?:(?:is|does|will|can i \w+|how much is|what (?:\w+ )?(?:is|does|are|do)|whats) (?:it|this|that)(?: one)?|(?:are|do|will|how much are) (?:any of |all of )?(?:they|these|those|them))\b"
)
_QUESTION = re.compile(
    r"^(?:and |so |but |ok,? )?(?:is|are|does|do(?! you)|has|will|would|can(?! you)|could(?! you)|what|whats|how|who|where|which)\b|\?"
)
_COMPARE = re.compile(r"\b(?:compare|comparison|difference|differences|differ|vs|versus|better)\b")
_WHICH = re.compile(
    r"^which\b(?: ones?| of (?:these|those|them))? (?:is|are|has|have|comes?|would|do you|should)\b|\bwhich (?:one|ones|of)\b"
)
_SIMILAR = re.compile(
    r"(?:\b(?:more|something|anything|others?|ones|stuff)(?: \w+)? like|\bsimilar(?: to)?|^like|\bsame as)\b"
)
_DISLIKE = re.compile(r"\b(?:not|dont (?:like|want)|hate|remove|hide|drop|no to|get rid of)\b")
_DESCRIBE = re.compile(r"\b(?:tell me|details|more about|more on|describe|info)\b")
_TOPICS = {
    "price": r"how much|price|cost|costs|cheaper|cheapest|expensive",
    "material": r"made (?:of|from|out of)|material|fabric",
    "color": r"colou?rs?",
    "size": r"sizes?|sizing",
    "brand": r"brand|who makes",
    "rating": r"rating|ratings|rated|reviews?|stars|any good|popular",
    "care": r"care|how (?:do|should|can) (?:i|you) (?:wash|clean)",
}


def read_reference(message: str, context: Context, index: Index, spotter: Spotter) -> tuple[Reading | None, str]:
    """A reading that settles the message, or a patch to build on together with the text that is left."""
    if not context.shown:
        return None, message
    text = plain_english(message)
    places, rest = _pointed_at(text, context, index, spotter)
    everything = tuple(range(len(context.shown)))
    which = _WHICH.search(text)
    if not places:
        if pronoun := _PRONOUN.search(text):
            places = everything if pronoun[0].endswith(("they", "these", "those", "them")) else (0,)
        elif re.match(r"(?:please |can you )?compare(?: (?:them|these|those))?\W*$", text):
            places = everything[:3]
        elif re.search(_SIMILAR.pattern + r" (?:this|that|it)\b", text):
            places = (0,)
        elif not which:
            return None, message
    if any(place >= len(context.shown) or place < 0 for place in places):
        return Reading(aside="inquiry", inquiry=Inquiry((), "describe")), ""
    ids = tuple(index.ids[context.shown[place]] for place in places)
    if places and _SIMILAR.search(text):
        patch, price = Patch(like=ids[0]), float(index.prices[context.shown[places[0]]])
        if "cheaper" in rest and price > 0:
            patch, rest = replace(patch, budget=Budget(high=round(price - 0.01, 2))), rest.replace("cheaper", "")
        return Reading(patch), _SIMILAR.sub(" ", rest)
    asking = bool(_QUESTION.search(text))
    if (
        places
        and "cheaper than" in text
        and len(places) == 1
        and (price := float(index.prices[context.shown[places[0]]])) > 0
    ):
        return Reading(Patch(budget=Budget(high=round(price - 0.01, 2)))), ""
    if places and _DISLIKE.search(text) and not asking:
        return Reading(Patch(dismiss=ids)), _DISLIKE.sub(" ", rest, count=1)
    topics = tuple(topic for topic, pattern in _TOPICS.items() if re.search(rf"\b(?:{pattern})\b", rest))
    wants = _asked_about(
        re.sub(rf"\b(?:{'|'.join(_TOPICS.values())})\b", " ", _DESCRIBE.sub(" ", _COMPARE.sub(" ", rest))), spotter
    )
    if sized := re.search(r"\bsize (\w+(?:\.5)?)", rest):
        wants = tuple(want for want in wants if want.value != sized[1])
    if which and (topics or wants or not places):
        inquiry = Inquiry(places or everything, "which", topics, wants)
    elif len(places) > 1 and (_COMPARE.search(text) or which):
        inquiry = Inquiry(places, "compare")
    elif asking and (topics or wants):
        inquiry = Inquiry(places, "fact", topics, wants)
    elif asking or _DESCRIBE.search(text):
        inquiry = Inquiry(places, "describe")
    elif any(want.attribute not in ("word", "kind") for want in wants):
        return Reading(Patch(like=ids[0])), rest  # "the second one but in red"
    else:
        return Reading(Patch(pin=ids[0])), ""
    return Reading(aside="inquiry", inquiry=inquiry), ""


def _pointed_at(text: str, context: Context, index: Index, spotter: Spotter) -> tuple[tuple[int, ...], str]:
    """Places in the list, from 0, and the text without the words that point."""
    if leading := _LEADING.search(text):
        return tuple(range(2 if leading[1] in ("two", "2") else 3)), _LEADING.sub(" ", text)
    named = [next(filter(None, match.groups())) for match in _POINTER.finditer(text)]
    rest = _POINTER.sub(" ", text)
    if (_NUMBER_IS_POINTER.search(text) and not re.search(r"(?<!me )(?<!more )(?<!what )\babout \d", text)) or (
        named and _COMPARE.search(text)
    ):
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
    items = [item for clause in spotter.clauses(text, set())[0] for item in clause]
    concepts = [want for item in items for want in item.wants]
    wants = [want for want in concepts if want.attribute != "kind"]
    return tuple(wants or [Want("word", item.text) for item in items if item.role == "word"][:3] or concepts)
