"""The thing that a message wants something to go with: one that is owned, or a product on show."""

from dataclasses import replace

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.lexicon.styling import listed, pairing, places_of
from copilot.records.patch import Look, Want
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context
from copilot.understanding.tagger import WANTED

_DESCRIBING = ("kind", "color", "material", "style")
_FAINTLY_HEARD = 0.05


def asks_what_goes(parse: Parse, context: Context) -> bool:
    """Where a thing is told of and no search is under way, a hint is enough, since a pairing only ranks."""
    if context.item.values("kind", firm=True) or not parse.having("kind", "mention"):
        return parse.has("match")
    names_nothing_else = "with" in parse.words and not parse.having("kind", *WANTED) and not parse.has("need")
    return names_nothing_else or parse.chance("match") > _FAINTLY_HEARD or not listed("match").isdisjoint(parse.words)


def anchor_in(parse: Parse, context: Context, kinds: list[str], index: Index) -> Look:
    """What is owned, or else the product that is pointed at, was chosen, or was last spoken of."""
    told = [one.term for one in parse.terms if one.role in ("mention", "card") and one.term.attribute in _DESCRIBING]
    owned = tuple(replace(want, said="") for term in told for want in term.meanings)
    things, held = [term.value for term in told if term.kind], context.item.values("kind", firm=True)
    pointed = [int(one.term.value) for one in parse.having("pointer") if 0 <= int(one.term.value) < len(context.shown)]
    if context.look and context.look.owned and not (pointed or owned or context.item.chosen):
        return Look(owned=context.look.owned)
    is_on_show = (not owned or _share_a_place(things, held)) and not _share_a_place(kinds, held)
    if not context.shown or not (pointed or (is_on_show and held)):
        return Look(owned=owned)
    chosen = None if pointed else context.item.chosen
    product = chosen or index.ids[context.shown[pointed[0] if pointed else context.focus]]
    colors = tuple(Want("color", name) for name in context.item.values("color", firm=True))
    return Look(product=product, owned=colors if len(colors) == 1 and len(context.on_show) == 1 else ())


def worn_beside(parse: Parse, look: Look, held: list[str]) -> tuple[Want, ...]:
    """The kinds that "under it" or "on my feet" asks for, of a thing that is owned or else in focus."""
    owned = next((want.value for want in look.owned if want.attribute == "kind"), next(iter(held), ""))
    for position in pairing()["positions"]:
        is_said = not parse.words.isdisjoint(lexicon.entries(position["words"]))
        # In "under $50" the word is part of a price.
        if is_said and not parse.having("price") and places_of(owned) & set(lexicon.entries(position["beside"])):
            return tuple(Want("kind", kind) for kind in lexicon.entries(position["kinds"]))
    return ()


def _share_a_place(kinds: list[str], others: list[str]) -> bool:
    return any(places_of(kind) == places_of(other) for kind in kinds for other in others)
