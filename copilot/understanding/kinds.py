"""Which kinds a message shops for, and which item of the chat each belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from copilot import lexicon
from copilot.records.patch import Patch, Want
from copilot.records.state import Item
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context
from copilot.understanding.tagger import WANTED, Tagged

MOST_ITEMS = 5
VAGUE_KINDS = ("clothing", "accessories")
_LISTING = {"or", "and", "&", ",", "/", "plus", "+"}
# Without one of these, a piece of the product in focus, or a near kind, only describes it.
_ANNOUNCING = {
    "now",
    "next",
    "also",
    "too",
    "well",
    "instead",
    "actually",
    "show",
    "about",
    "forget",
    "any",
    "separately",
}
_EARLIEST = {"first", "original", "originally", "start", "started", "beginning"}
_BETWEEN_ENTRIES = ([","], ["and"], [",", "and"])
_BETWEEN_TWO = (["and"], ["and", "a"])
_TOGETHER = {"total", "altogether", "combined"}
_ANOTHER_ITEM = 0.4
# When unsure whether a kind comes instead or as well, the limits are kept.
_AS_WELL = 0.65
_BRIEF_TERMS = 4


@dataclass(frozen=True)
class Request:
    """The part of a message that is about one item."""

    terms: list[Tagged]
    # Those that name the product itself.
    heads: list[Tagged]

    @property
    def kinds(self) -> list[Want]:
        return [one.term.meanings[0] for one in self.heads]


def requests_in(parse: Parse, held: Sequence[str] = ()) -> list[Request]:
    """`held` has the kinds in focus, whose own pieces are no further items."""
    terms = parse.terms
    places = [
        place for place, one in enumerate(terms) if one.term.kind and one.role in WANTED and not _modifies(terms, place)
    ]
    are_pieces = len(places) > 1 and all(_is_a_piece(terms[place], list(held)) for place in places)
    if held and are_pieces and parse.words.isdisjoint(_ANNOUNCING):
        return [Request(terms, [])]
    opening = {
        head: sum(one.opens_item for one in terms[before + 1 : head + 1]) > _ANOTHER_ITEM
        for before, head in pairwise(places)
    }
    gaps = [[one.term.text for one in terms[before + 1 : head]] for before, head in pairwise(places)]
    has_a_total = bool(parse.having("price", "total") or (parse.having("price") and parse.words & _TOGETHER))
    is_a_bare_list = len(gaps) > 1 and all(gap in _BETWEEN_ENTRIES for gap in gaps)
    is_a_bare_list |= has_a_total and bool(gaps) and all(map(_only_joins, gaps))
    cuts, is_a_list = [0], is_a_bare_list or any(opening.values())
    for gap, (before, head) in zip(gaps, pairwise(places), strict=True):
        between = range(before + 1, head + 1)
        # Once a list has a second item, each of its entries is one.
        is_listed = is_a_list and (gap in _BETWEEN_ENTRIES or (has_a_total and _only_joins(gap)))
        is_listed |= gap in _BETWEEN_TWO and _are_bought_apart(_kind(terms[before]), _kind(terms[head]))
        if (opening[head] or is_listed) and not _is_one_product(_kind(terms[before]), _kind(terms[head]), parse):
            cuts.append(max(between, key=lambda place: terms[place].opens_item))
    parts = pairwise([*cuts[:MOST_ITEMS], len(terms)])
    return [
        Request(terms[start:end], _heads(terms, [place for place in places if start <= place < end]))
        for start, end in parts
    ]


def _are_bought_apart(first: str, second: str) -> bool:
    are_known = first in lexicon.concepts() and second in lexicon.concepts()
    if not are_known or lexicon.are_near(first, second) or lexicon.concepts()[second].part:
        return False
    return lexicon.ancestry(first)[-1] != "clothing" and not lexicon.is_piece_of(second, first)


def _only_joins(gap: list[str]) -> bool:
    return gap[:1] in ([","], ["and"]) and len(gap) <= _BRIEF_TERMS and not {"or", "with"}.intersection(gap)


def routed(request: Request, parse: Parse, context: Context, *, one_of_several: bool) -> tuple[Request, Patch]:
    """The request, less any kind that only describes the product in focus, and a patch that says where it goes."""
    held, named = context.item.values("kind", firm=True), [kind.value for kind in request.kinds]
    if (place := _item_left(request, context)) is not None:
        return replace(request, terms=[one for one in request.terms if not one.term.kind]), Patch(goes_to=place)
    if (place := _item_named(request, parse, context)) is not None:
        return request, Patch(goes_to=place)
    if not named or not held:
        return request, Patch(opens=one_of_several, correction=bool(named))
    change = parse.chance("instead", "also", "back")
    if any(_same_line(name, kind) for name in named for kind in held):
        for_another = parse.act == "also" and _is_for_another(request, context.item)
        narrower = (
            {name for kind in named for name in lexicon.family(kind) - {kind}}
            if parse.chance("instead", "back") > 0.6
            else set()
        )
        widened = tuple(want for want in context.item.wants if want.attribute == "kind" and want.value in narrower)
        return request, Patch(opens=True) if for_another else Patch(remove=widened)
    is_announced = not parse.words.isdisjoint(_ANNOUNCING)
    if not (one_of_several or is_announced) and all(_is_a_piece(one, held) for one in request.heads):
        return replace(request, heads=[]), Patch()
    is_another_name = not is_announced and any(lexicon.are_near(name, kind) for name in named for kind in held)
    if one_of_several or (parse.chance("also") > _AS_WELL and not is_another_name):
        return request, Patch(opens=context.asked not in ("kind", "audience") or is_announced or one_of_several)
    if change < 0.5 and all(_only_describes(one, held, change) for one in request.heads):
        return replace(request, heads=[]), Patch()
    return request, Patch(correction=context.asked == "kind")


def joins_the_kind(kind: Want, parse: Parse, item: Item) -> bool:
    """A near kind in a long description ("a long tunic", of a kurta) is another name for it."""
    held = item.values("kind", firm=True)
    near = any(lexicon.are_near(kind.value, name) and not _same_line(kind.value, name) for name in held)
    is_brief = sum(one.term.is_content for one in parse.terms) < _BRIEF_TERMS
    return near and parse.act != "instead" and not is_brief


def _is_one_product(first: str, second: str, parse: Parse) -> bool:
    return (
        _same_line(first, second)
        or "set" in parse.words
        or (lexicon.is_piece_of(second, first) and "with" in parse.words)
    )


def _item_left(request: Request, context: Context) -> int | None:
    """The first item on show that remains, once the message has given up some of the chat's."""
    gone = [_kind(one) for one in request.terms if one.term.kind and one.role in ("drop", "avoid")]
    left = [
        place
        for place in context.on_show
        if not any(_same_line(name, kind) for name in gone for kind in context.state.items[place].values("kind"))
    ]
    is_another_item = any(name in item.values("kind") for name in gone for item in context.other_items.values())
    is_given_up = len(left) < len(context.on_show) or (is_another_item and not _says_more(request))
    return left[0] if left and is_given_up and not (request.heads or context.look) else None


def _says_more(request: Request) -> bool:
    return any(one.term.meanings and not one.term.kind and one.role != "none" for one in request.terms)


def _item_named(request: Request, parse: Parse, context: Context) -> int | None:
    """Another item than the one in focus, named as a request or as what a follow-up is about."""
    pointing = [one for one in request.terms if one.term.kind and (one.role in ("card", "drop") or parse.act == "back")]
    named = [_kind(one) for one in request.heads or pointing]
    closeness = {
        place: (
            sum(2 if name == kind else _same_line(name, kind) for name in named for kind in item.values("kind")),
            place == context.state.focus,
            place,
        )
        for place, item in enumerate(context.state.items)
    }
    place = max(closeness, key=closeness.__getitem__)
    if not named and parse.act == "back" and context.other_items:
        return (max if parse.words.isdisjoint(_EARLIEST) else min)(context.other_items)
    is_new = parse.act == "also" and _is_for_another(request, context.state.items[place])
    return place if closeness[place][0] and place != context.state.focus and not is_new else None


def _is_for_another(request: Request, item: Item) -> bool:
    people = [one.term for one in request.terms if one.term.attribute in ("person", "audience") and one.role in WANTED]
    names = {name for term in people for name in lexicon.entries(term.value)}
    return bool(names and item.values("audience")) and names.isdisjoint(item.values("audience"))


def _is_a_piece(one: Tagged, held: list[str]) -> bool:
    """The trousers of a suit, the knitted top of a shoe, or "low heels" from someone after boots."""
    name, known = _kind(one), [kind for kind in held if kind in lexicon.concepts()]
    if lexicon.family("shoes").issuperset(held) and one.term.text not in ("heels", "tops", "socks"):
        is_a_style = any(want.attribute == "style" for want in one.term.meanings) and name in lexicon.family("shoes")
        return is_a_style or one.term.text in ("top", "sock")
    return any(lexicon.is_piece_of(name, kind) for kind in known)


def _only_describes(one: Tagged, held: list[str], change: float) -> bool:
    name = _kind(one)
    return not any(lexicon.are_near(name, kind) for kind in held) and (change < 0.15 or lexicon.concepts()[name].part)


def _heads(terms: list[Tagged], places: list[int]) -> list[Tagged]:
    """The first that is no mere part, and those listed with it: "boots or sneakers"."""

    def is_a_part(place: int) -> bool:
        return "with" in [one.term.text for one in terms[max(0, place - 3) : place]] and place != places[0]

    ordered = sorted(places, key=lambda place: (_kind(terms[place]) in VAGUE_KINDS, is_a_part(place)))
    chosen = ordered[:1]
    for place in ordered[1:]:
        between = {one.term.text for one in terms[chosen[-1] + 1 : place]}
        is_coupled = len(between) == 1 and between <= _LISTING - {","}
        if len(chosen) == 1 and not is_coupled and _is_more_exact(_kind(terms[place]), _kind(terms[chosen[0]])):
            chosen = [place]
        elif between & _LISTING and "with" not in between and not _describes(terms, place, chosen[0]):
            chosen.append(place)
    return [terms[place] for place in chosen]


def _describes(terms: list[Tagged], place: int, head: int) -> bool:
    name, whole = _kind(terms[place]), _kind(terms[head])
    is_a_part = lexicon.concepts()[name].part and terms[place - 1].term.text not in _LISTING
    return name in VAGUE_KINDS or name in lexicon.ancestry(whole) or lexicon.is_piece_of(name, whole) or is_a_part


def _modifies(terms: list[Tagged], place: int) -> bool:
    """ "Shirt" in "shirt dress". In "sneaker shoes" or "jeans pants" the first word is the more exact, and stays."""
    one = terms[place]
    if (
        place
        and terms[place - 1].term.kind
        and terms[place - 1].role in WANTED
        and _is_more_exact(_kind(terms[place - 1]), _kind(one))
    ):
        return True
    phrase = list(
        takewhile(lambda other: other.term.is_content and other.opens_item < 0.5, terms[place + 1 : place + 4])
    )
    # In "top handle bag" the head is further on.
    reach = len(phrase) if lexicon.concepts()[_kind(one)].part and not one.term.text.endswith("s") else 1
    after = next((other for other in phrase[:reach] if other.term.kind and other.role in WANTED), None)
    return after is not None and not _is_more_exact(_kind(one), _kind(after))


def _kind(one: Tagged) -> str:
    return one.term.value


def _is_more_exact(first: str, second: str) -> bool:
    return second in lexicon.ancestry(first)[1:] or (first, second) == ("jeans", "pants")


def _same_line(first: str, second: str) -> bool:
    if first not in lexicon.concepts() or second not in lexicon.concepts():
        return first == second
    return first in lexicon.ancestry(second) or second in lexicon.ancestry(first)
