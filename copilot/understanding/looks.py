"""Messages that ask for an outfit, tell of a need, want something to go with a thing, or change a look on show."""

from dataclasses import replace

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.lexicon.styling import listed, places_of, situations
from copilot.models.encoder import Encoder
from copilot.records.patch import Look, Want
from copilot.understanding.budgets import amount_of
from copilot.understanding.goods import is_a_clothes_shop
from copilot.understanding.kinds import VAGUE_KINDS, requests_in
from copilot.understanding.look_changes import changing
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context, Reading
from copilot.understanding.requesting import read_request
from copilot.understanding.situations import Match, best_match
from copilot.understanding.tagger import WANTED

# How well a situation must match: where the model hears a need, and where it does not.
PLAUSIBLE, _PLAIN = 0.36, 0.56
# The model errs on the side of not hearing these extras.
_HEARD, _PERHAPS_A_TOTAL = 0.35, 0.15
_WHEN_NONE_FITS = "casual"
# A need may pass for any of these.
_IDLE = (None, "chat", "no_product", "unanswerable", "not_carried", "help", "greeting", "service")
_DESCRIBING = ("kind", "color", "material", "style")


def with_look(reading: Reading, parse: Parse, context: Context, index: Index, encoder: Encoder | None) -> Reading:
    styled = _styled(reading, parse, context, index, encoder)
    if styled is reading:
        return reading
    return replace(styled, corrections=reading.corrections, acts=reading.acts, unsure=False, without_look=reading)


def _styled(reading: Reading, parse: Parse, context: Context, index: Index, encoder: Encoder | None) -> Reading:
    if parse.having("quote") or parse.act == "undo":
        return reading
    context = Context() if parse.act == "restart" else context
    kinds = [want.value for request in requests_in(parse) for want in request.kinds if want.value not in VAGUE_KINDS]
    is_styling = parse.chance("match") > _HEARD or _wants_an_outfit(parse)
    if is_a_clothes_shop(index) and (reading.aside in _IDLE or (is_styling and reading.aside != "choice")):
        anchored = _anchor(parse, context, kinds, index) if is_styling or parse.has("need") else Look()
        if parse.chance("match") > _HEARD and not _wants_an_outfit(parse) and anchored != Look():
            return _going_with(anchored, reading, parse, context, kinds, index)
        if (_wants_an_outfit(parse) or not kinds) and (look := _asked_for(anchored, reading, parse, context, encoder)):
            return _opening(look, parse, index)
    # A limit that may be on the items together is kept as that too, which can break neither.
    sums = [one for one in parse.having("price", "max") if one.chance("total") > _PERHAPS_A_TOTAL]
    if sums and reading.patch.others and not reading.patch.total:
        reading = replace(reading, patch=replace(reading.patch, total=amount_of(sums[0], index.currency)))
    return changing(reading, parse, context, index) if context.look else reading


def _asked_for(
    anchored: Look, reading: Reading, parse: Parse, context: Context, encoder: Encoder | None
) -> Look | None:
    held, earlier = context.item.values("kind", firm=True), context.look
    wanted = [want for want in (*reading.patch.add, *reading.patch.replace) if not want.soft]
    names_goods = reading.aside == "not_carried" or any(want.attribute in ("word", "brand") for want in wanted)
    if not (_wants_an_outfit(parse) or parse.has("need")) and (
        names_goods or reading.patch.pin or (held and not earlier)
    ):
        return None
    match = _situation(parse, encoder, [want.value for want in wanted if want.attribute == "audience"])
    name, is_plain = match.situation.name, match.strength >= _PLAIN
    if _wants_an_outfit(parse):
        if earlier and not is_plain:
            return None if earlier.outfit else replace(earlier, outfit=True, places=())
        if anchored != Look() and (not is_plain or parse.chance("match") > _HEARD):
            return replace(anchored, outfit=True, situation=name * is_plain)
        told = name if match.strength >= PLAUSIBLE else _by_occasion(context)
        return Look(told, outfit=True, owned=() if anchored.product else anchored.owned)
    if earlier:
        is_another = is_plain and parse.has("need") and name != earlier.situation
        return Look(name, outfit=earlier.outfit and parse.act != "also") if is_another else None
    if held:
        moves_on = parse.act in ("also", "instead") or (is_plain and not _calls_for(match, held))
        return Look(name) if moves_on and parse.chance("need") > 0.8 and match.strength >= PLAUSIBLE else None
    is_heard = parse.has("need") or (parse.chance("need") > 0.1 and match.strength >= (PLAUSIBLE + _PLAIN) / 2)
    return Look(name) if match.strength >= (PLAUSIBLE if is_heard else _PLAIN) else None


def _wants_an_outfit(parse: Parse) -> bool:
    """The word alone says so, unless a product is named too: "shoes for an outfit"."""
    is_named = not listed("outfit").isdisjoint(parse.words) and not parse.having("kind", *WANTED)
    return parse.chance("outfit") > _HEARD or (is_named and parse.chance("match") <= _HEARD)


def _situation(parse: Parse, encoder: Encoder | None, wearers: list[str]) -> Match:
    is_english = not any(token.translated for token in parse.tokens)
    meaning = encoder.read(parse.message).meaning if encoder and is_english else None
    return best_match([token.word for token in parse.tokens], meaning, wearers)


def _by_occasion(context: Context) -> str:
    """From an occasion that was named earlier in the chat."""
    uses = [want.value for want in context.state.shared if want.attribute == "use"]
    return best_match(" ".join(uses).split(), None).situation.name if uses else _WHEN_NONE_FITS


def _calls_for(match: Match, held: list[str]) -> bool:
    places = {place for piece in match.situation.pieces for kind in piece.kinds for place in places_of(kind)}
    return any(places_of(kind) & places for kind in held)


def _anchor(parse: Parse, context: Context, kinds: list[str], index: Index) -> Look:
    """What is owned, or else the product that is pointed at, was chosen, or was last spoken of."""
    told = [one.term for one in parse.terms if one.role in ("mention", "card") and one.term.attribute in _DESCRIBING]
    owned = tuple(replace(want, said="") for term in told for want in term.meanings)
    things, held = [term.value for term in told if term.kind], context.item.values("kind", firm=True)
    pointed = [int(one.term.value) for one in parse.having("pointer") if 0 <= int(one.term.value) < len(context.shown)]
    is_on_show = any(places_of(thing) == places_of(kind) for thing in things for kind in held)
    is_refined = not _wants_an_outfit(parse) and any(places_of(a) == places_of(b) for a in kinds for b in held)
    if not context.shown or not (pointed or ((is_on_show or not owned) and not is_refined)):
        return Look(owned=owned)
    if not (pointed or parse.chance("match") > _HEARD or context.item.chosen):
        return Look()
    chosen = context.item.chosen if not pointed else None
    colors = [Want("color", name) for name in context.item.values("color", firm=True)]
    product = chosen or index.ids[context.shown[pointed[0] if pointed else context.focus]]
    return Look(product=product, owned=tuple(colors) if len(colors) == 1 and len(context.on_show) == 1 else ())


def _going_with(
    look: Look, reading: Reading, parse: Parse, context: Context, kinds: list[str], index: Index
) -> Reading:
    held = context.item.values("kind", firm=True)
    if not kinds:
        if held and not look.product and parse.act != "also" and not reading.aside:
            return replace(reading, patch=replace(reading.patch, look=look))
        is_a_thing = look.product or any(want.attribute == "kind" for want in look.owned)
        return _opening(look, parse, index) if is_a_thing else reading
    if reading.aside == "not_carried":
        return reading
    if held and parse.act != "instead" and not any(lexicon.are_near(a, b) for a in kinds for b in held):
        parse = _as(parse, "also")
    elif reading.aside:
        parse = _as(parse, "search")
    reading = read_request(parse, context, index, index.currency)
    if context.is_outfit:
        return changing(reading, parse, context, index)
    return replace(reading, patch=replace(reading.patch, look=look))


def _opening(look: Look, parse: Parse, index: Index) -> Reading:
    """The message is read afresh, as it is not about the item in focus."""
    situation = situations().get(look.situation)
    is_a_gift = bool(situation and situation.field == "gifts")
    afresh = read_request(
        _as(parse if is_a_gift else _with_a_wearer(parse), "search"), Context(), index, index.currency
    )
    patch = replace(afresh.patch, look=look, opens=True, command="start_over" if parse.act == "restart" else None)
    budget = patch.budget
    totals = [amount_of(one, index.currency) for one in parse.having("price", "total")]
    is_for_each = not listed("each").isdisjoint(parse.words) or is_a_gift
    if budget and not is_for_each and (totals or (look.outfit and not patch.others)):
        patch = replace(patch, budget=None, total=totals[0] if totals else budget.high or budget.around)
    return replace(afresh, patch=patch, aside=None, subject="", doubt=None)


def _with_a_wearer(parse: Parse) -> Parse:
    """Where nobody else is named, the man or woman in a story of what to wear is its wearer."""
    adults = [one for one in parse.having("audience", "none", "mention") if one.term.value in ("men", "women")]
    if len(adults) != 1 or parse.having("audience", *WANTED) or parse.having("person", *WANTED):
        return parse
    terms = [replace(one, role="want", confidence=1.0) if one is adults[0] else one for one in parse.terms]
    return replace(parse, terms=terms)


def _as(parse: Parse, act: str) -> Parse:
    extras = {name: parse.acts[name] for name in ("match", "outfit", "cheapest", "dearest", "best-rated", "popular")}
    return replace(parse, acts=dict.fromkeys(parse.acts, 0.0) | extras | {act: 1.0})
