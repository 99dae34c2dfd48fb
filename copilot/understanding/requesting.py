"""A message that asks for products, as a patch for each item that it names."""

from dataclasses import replace
from itertools import pairwise

from copilot.index.catalog_index import Index
from copilot.records.patch import Budget, Patch, Want
from copilot.records.state import Item
from copilot.search.variants import offered
from copilot.understanding import commands
from copilot.understanding.budgets import amount_of, budget_in, conversion_remarks
from copilot.understanding.goods import missing_goods, names_unlisted_goods
from copilot.understanding.kinds import Request, requests_in, routed
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context, Reading
from copilot.understanding.tagger import AVOIDED, WANTED, Tagged
from copilot.understanding.wanting import with_wants
from copilot.understanding.wearer import wearers

# Where both sides have this chance, a wrong guess would reverse the meaning.
_EITHER_WAY = 0.3
_REVERSIBLE = ("color", "material", "style", "brand")


def read_request(parse: Parse, context: Context, index: Index, currency: str, pointed: tuple[int, ...] = ()) -> Reading:
    """`pointed` has the rows of the products that the message compares with, if any."""
    requests = requests_in(parse, () if context.look else context.item.values("kind", firm=True))
    if not parse.having("quote") and (absent := missing_goods(requests[0], parse, context, index)) and not requests[1:]:
        return Reading(aside="not_carried", subject=absent)
    common = _for_every_item(requests)
    patches = []
    for request in requests:
        own = {one.term.attribute for one in request.terms}
        request = replace(
            request,
            terms=[*request.terms, *(one for one in common if one not in request.terms and _is_lacking(one, own))],
        )
        patches.append(_patch_for(request, parse, context, index, currency, pointed, several=len(requests) > 1))
    first = commands.with_commands(patches[0], parse, context, index)
    if len(patches) == 1 and len(context.on_show) > 1 and _is_about_every_item(first):
        patches += [replace(patches[0], goes_to=place) for place in context.on_show if place != context.state.focus]
    total = next((amount_of(one, currency) for one in parse.having("price", "total")), None)
    if total and len(patches) == 1 and len(context.on_show) < 2:
        first, total = replace(first, budget=first.budget or Budget(high=total)), None
    spans = [
        parse.span_of(one, number) for number, request in enumerate(requests) for one in request.terms if is_marked(one)
    ]
    prices = [one for one in parse.having("price") if one.role in ("max", "min", "around", "total")]
    return Reading(
        replace(first, others=tuple(patches[1:]), total=total),
        remarks=tuple(conversion_remarks(prices, currency)),
        spans=tuple(spans),
        doubt=next(filter(None, map(_reversible, requests[0].terms)), None),
    )


def is_marked(one: Tagged) -> bool:
    return one.term.is_content and (one.role != "none" or bool(one.term.meanings))


def _patch_for(
    request: Request,
    parse: Parse,
    context: Context,
    index: Index,
    currency: str,
    pointed: tuple[int, ...],
    *,
    several: bool,
) -> Patch:
    request, patch = routed(request, parse, context, one_of_several=several)
    if patch == Patch() and names_unlisted_goods(request, parse, context.item, index):
        outdated = tuple(want for want in context.item.wants if want.attribute in ("kind", "word", "style", "size"))
        patch = Patch(opens=True) if parse.act == "also" else Patch(remove=outdated)
    item = (
        Item(context.state.shared)
        if patch.opens
        else context.state.items[context.state.focus if patch.goes_to is None else patch.goes_to]
    )
    stated = wearers(request.terms, parse, item.values("audience")) * (parse.act != "shrug")
    if "myself" in parse.words and not stated and patch.opens:
        # Whoever the last item was for, if they were a relative, is not the shopper.
        others = tuple(want for want in item.wants if want.attribute == "audience" and not want.said)
        patch = replace(patch, remove=(*patch.remove, *others))
    stated = [] if _is_only_told_of(stated, request, parse, index) else stated
    patch = replace(patch, budget=budget_in(request.terms, currency))
    patch = commands.with_topics(with_wants(patch, request, stated, parse, item, index), request.terms, parse, context)
    return commands.with_moved_budget(
        patch, parse, item, offered(index, item).prices[list(pointed or context.shown)].tolist()
    )


def _is_only_told_of(stated: list[Want], request: Request, parse: Parse, index: Index) -> bool:
    """ "My brother is getting married, so I need a saree": nothing of that kind is for him, nor was it said to be."""
    if not (stated and request.kinds and parse.having("person", *WANTED)) or "for" in parse.words:
        return False
    matches = index.facets.matches
    return not any((matches(kind) & matches(wearer)).any() for kind in request.kinds for wearer in stated)


def _for_every_item(requests: list[Request]) -> list[Tagged]:
    """Who it is for, the occasion, and a limit or an exclusion that stands apart from the items."""
    if len(requests) < 2:
        return []
    last = requests[-1]
    after = [one for one in last.terms if one.term.first > last.heads[-1].term.first]
    apart = next((after[place:] for place, one in enumerate(after) if one.term.attribute == "mark"), [])
    anywhere = [
        one
        for request in requests
        for one in request.terms
        if one.term.attribute in ("person", "audience", "age", "use") and one.role in WANTED
    ]
    of_all = next((after[place:] for place, one in enumerate(after) if one.term.text in ("all", "both")), [])
    # "All black: shirt, trousers and shoes".
    leading = [one for one in requests[0].terms if one.term.first < requests[0].heads[0].term.first]
    of_all += [one for before, one in pairwise(leading) if "all" in (before.term.text, one.term.text.split()[0])]
    return [
        *anywhere,
        *(one for one in of_all if one.role in WANTED and one.term.meanings),
        *(one for one in after if one.term.attribute == "price"),
        *(one for one in apart if one.role in AVOIDED),
    ]


def _is_lacking(one: Tagged, own: set[str]) -> bool:
    if one.term.attribute in ("person", "audience", "age"):
        return own.isdisjoint(("person", "audience"))
    return one.role in AVOIDED or one.term.attribute not in own


def _is_about_every_item(patch: Patch) -> bool:
    wanted = [want for want in (*patch.add, *patch.replace) if not want.guessed]
    return patch.goes_to is None and bool(wanted) and all(want.attribute in ("audience", "use") for want in wanted)


def _reversible(one: Tagged) -> Want | None:
    either_way = min(one.chance(*WANTED), one.chance(*AVOIDED)) > _EITHER_WAY
    return one.term.meanings[0] if either_way and one.term.attribute in _REVERSIBLE else None
