"""Messages that ask for an outfit, tell of a need, want something to go with a thing, or change a look on show."""

from dataclasses import replace

import numpy as np

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.lexicon.styling import guess, listed, looked_up, pairing, places_of, situations
from copilot.models.encoder import Encoder
from copilot.records.patch import Look, Patch, Want
from copilot.records.state import Item
from copilot.understanding.anchors import anchor_in, asks_what_goes, worn_beside
from copilot.understanding.budgets import amount_of
from copilot.understanding.goods import is_a_clothes_shop
from copilot.understanding.kinds import VAGUE_KINDS, requests_in
from copilot.understanding.look_changes import changing, tells_of_someone
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context, Reading
from copilot.understanding.requesting import read_request
from copilot.understanding.situations import Match, match_of
from copilot.understanding.tagger import WANTED
from copilot.understanding.wanting import QUERY_TERMS

# How well a situation must match: where the model hears a need, and where it does not.
PLAUSIBLE, _PLAIN = 0.36, 0.56
# It takes more to leave a search, or a product that is named, than to begin with a look.
_LIKELY, _PROBABLE, _SURE = 0.35, 0.65, 0.9
_TOLD_FURTHER, _A_STORY, _A_THEME = 0.48, 3, 8
_TELLING = ("search", "instead", "also", "chat", "knowledge", "question")
_OF_A_PRODUCT = ("color", "material", "style", "brand", "size", "measure")
_WHEN_NONE_FITS = "casual"
# A need may pass for any of these.
_IDLE = (None, "chat", "no_product", "unanswerable", "not_carried", "help", "greeting", "service")
_PARTICULARS = ("color", "material", "style", "feature", "brand", "size", "measure")


def with_look(reading: Reading, parse: Parse, context: Context, index: Index, encoder: Encoder | None) -> Reading:
    if parse.having("quote") or parse.act == "undo":
        return reading
    context = Context() if parse.act == "restart" else context
    styled = _Styling(reading, parse, context, index, encoder).read() if is_a_clothes_shop(index) else None
    styled = styled or _with_a_total(reading, parse, index)
    if context.look and not styled.patch.look:
        styled = changing(styled, parse, context, index)
    if styled is reading:
        return reading
    return replace(styled, corrections=reading.corrections, acts=reading.acts, unsure=False, without_look=reading)


class _Styling:
    """One message, as a request for a new look."""

    def __init__(self, reading: Reading, parse: Parse, context: Context, index: Index, encoder: Encoder | None) -> None:
        self._reading, self._parse, self._context, self._index, self._encoder = reading, parse, context, index, encoder
        self._kinds = [
            want.value for request in requests_in(parse) for want in request.kinds if want.value not in VAGUE_KINDS
        ]
        self._held = context.item.values("kind", firm=True)
        self._wanted = [want for want in (*reading.patch.add, *reading.patch.replace) if not want.soft]
        self._stated = {want.attribute for want in self._wanted}

    def read(self) -> Reading | None:
        if self._wants_an_outfit():
            return self._opening(look) if (look := self._outfit()) else None
        if asks_what_goes(self._parse, self._context) and (anchor := self._anchor()) != Look():
            return self._going_with(anchor)
        if self._reading.aside not in _IDLE:
            return None
        if self._kinds:
            return self._for_the_purpose()
        if look := self._told_further():
            opened = self._opening(look)
            return opened if self._parse.act == "also" else _for_the_same_person(opened, self._context.item)
        return self._opening(look) if (look := self._ideas()) else None

    def _wants_an_outfit(self) -> bool:
        parse, is_searching = self._parse, self._held and not self._context.look
        if is_searching and (self._kinds or self._stated.intersection(_PARTICULARS)):
            return False
        is_named = not listed("outfit").isdisjoint(parse.words) and not parse.has("match")
        ideas = self._context.look and self._context.look.situation and not self._context.is_outfit
        if ideas and self._kinds and (is_named or (self._kinds[1:] and _total_in(parse, self._index))):
            return True
        if self._kinds or is_searching:
            return parse.chance("outfit") > (_SURE if is_searching else _LIKELY if is_named else _PROBABLE)
        return parse.chance("outfit") > _LIKELY or (is_named and self._reading.aside in _IDLE)

    def _outfit(self) -> Look | None:
        match, earlier = self._match(to_wear=True), self._context.look
        name, is_plain = match.situation.name, match.strength >= _PLAIN
        if earlier and (not is_plain or name == earlier.situation) and not self._parse.having("pointer"):
            is_worn = earlier.is_proposed and not _is_a_gift(earlier)
            return replace(earlier, outfit=True, places=()) if is_worn and not earlier.outfit else None
        anchor = self._anchor()
        if anchor != Look() and (not is_plain or self._parse.has("match")):
            return replace(anchor, outfit=True, situation=name * is_plain)
        if match.strength < PLAUSIBLE:
            uses = (pairing()["occasions"].get(want.value) for want in self._context.state.shared)
            name = next(filter(None, uses), _WHEN_NONE_FITS)
        return Look(name, outfit=True, owned=() if anchor.product else anchor.owned)

    def _ideas(self) -> Look | None:
        parse, earlier, need = self._parse, self._context.look, self._parse.chance("need")
        patch, is_refused = self._reading.patch, self._reading.aside == "not_carried"
        naming = ("word", *_PARTICULARS) if len(parse.terms) <= QUERY_TERMS else ("word", "brand")
        names_goods = is_refused or self._stated.intersection(naming) or patch.pin
        if (need < 0.5 and names_goods) or (need < 0.5 and self._held):
            return None
        match = self._match()
        name, is_plain = match.situation.name, match.strength >= _PLAIN
        if match.situation.field == "gifts" and not earlier and self._names_a_theme(match):
            return None
        if earlier:
            is_another = is_plain and name != earlier.situation
            return Look(name, outfit=earlier.outfit and parse.act != "also") if is_another else None
        if self._held:
            moves_on = (need > _SURE and parse.act in ("also", "instead")) or (is_plain and self._is_unrelated(match))
            return Look(name) if moves_on and match.strength >= PLAUSIBLE else None
        least = _PLAIN - (_PLAIN - PLAUSIBLE) * min(1, 2 * need)
        return Look(name) if match.strength >= least else None

    def _names_a_theme(self, match: Match) -> bool:
        """For one who "loves dinosaurs", things with dinosaurs on them beat any idea that fits only their age."""
        own = {word for text in (match.situation.about, *match.situation.words) for word in text.lower().split()}
        themes = (one.term.text for one in self._parse.having("word", *WANTED) if one.confidence > _SURE)
        standings = (self._index.facets.standing(Want("word", word)) for word in themes if word not in own)
        return any(np.count_nonzero(standing == Level.TITLED.value) >= _A_THEME for standing in standings)

    def _told_further(self) -> Look | None:
        """After "a gift for my aunt", "she loves golf" says which gift; after "a new job", "on a farm" says which."""
        parse, earlier = self._parse, self._context.look
        if not earlier or not earlier.situation or self._context.is_outfit or parse.act not in _TELLING:
            return None
        told = [one for one in parse.terms if one.term.attribute in ("word", "use", "feature")]
        has_an_interest = any(one.role in WANTED for one in told) and tells_of_someone(parse)
        if self._stated.intersection(_OF_A_PRODUCT) or not (has_an_interest or len(told) >= _A_STORY):
            return None
        match = self._match()
        is_another = match.situation.name != earlier.situation and match.strength >= _TOLD_FURTHER
        return Look(match.situation.name) if is_another else None

    def _is_unrelated(self, match: Match) -> bool:
        """The story is no answer about the product in hand, or the situation has no use for that product."""
        is_no_answer = not self._stated and not self._context.asked
        return is_no_answer or (self._parse.chance("need") > _SURE and not _piece_wants(match, self._held))

    def _for_the_purpose(self) -> Reading | None:
        """ "Shoes, I'm a nurse": a whole department is named, and only the story says what is wanted of it."""
        patch = self._reading.patch
        is_broad = len(self._kinds) == 1 and lexicon.ancestry(self._kinds[0])[1:] == () and not patch.others
        if not is_broad or self._held or self._reading.aside or self._stated - {"kind", "audience", "word", "use"}:
            return None
        match = self._match(to_wear=True)
        wants = _piece_wants(match, self._kinds)
        if match.strength < _PLAIN or match.situation.field not in ("work", "troubles") or not wants:
            return None

        def loosened(found: tuple[Want, ...]) -> tuple[Want, ...]:
            return tuple(
                want for want in found if want.attribute != "word" or want.must or (want.soft and not want.guessed)
            )

        hopes = tuple(guess(name) for name in wants[0])
        patch = replace(patch, add=(*loosened(patch.add), *hopes), replace=loosened(patch.replace))
        return replace(self._reading, patch=replace(patch, formality=match.situation.formality))

    def _going_with(self, look: Look) -> Reading | None:
        reading, parse, held = self._reading, self._parse, self._held
        if not self._kinds and (kinds := worn_beside(parse, look, held)):
            reading = read_request(_as(_with_a_wearer(parse), "search"), Context(), self._index, self._index.currency)
            patch = replace(reading.patch, replace=(*kinds, *reading.patch.replace), opens=bool(held), look=look)
            return replace(reading, patch=patch, aside=None)
        if not self._kinds:
            if held and not look.product and parse.act != "also" and not reading.aside:
                return None if self._context.look else replace(reading, patch=replace(reading.patch, look=look))
            is_a_thing = look.product or any(want.attribute == "kind" for want in look.owned)
            return (
                self._opening(look) if is_a_thing and not (held and self._stated.intersection(_PARTICULARS)) else None
            )
        if reading.aside == "not_carried" or self._context.is_outfit:
            return None
        if held and parse.act != "instead" and not any(lexicon.are_near(a, b) for a in self._kinds for b in held):
            parse = _as(parse, "also")
        elif reading.aside:
            parse = _as(parse, "search")
        reading = read_request(_with_a_wearer(parse), self._context, self._index, self._index.currency)
        return replace(reading, patch=replace(reading.patch, look=look))

    def _opening(self, look: Look) -> Reading:
        """The message is read afresh, as it is not about the item in focus."""
        parse, index = self._parse if _is_a_gift(look) else _with_a_wearer(self._parse), self._index
        afresh = read_request(_as(parse, "search"), Context(), index, index.currency)
        patch = replace(afresh.patch, look=look, opens=True, command="start_over" if parse.act == "restart" else None)
        patch = _without_the_story(patch, parse) if look.situation else patch
        if not _is_a_gift(look) and not any(want.attribute == "audience" for want in (*patch.add, *patch.replace)):
            patch = replace(patch, add=(*patch.add, *_by_what_they_wear(parse)))
        budget, total = patch.budget, _total_in(parse, index)
        is_for_each = not listed("each").isdisjoint(parse.words) or _is_a_gift(look)
        if budget and not is_for_each and (total or (look.outfit and not patch.others)):
            patch = replace(patch, budget=None, total=total or budget.high or budget.around)
        return replace(afresh, patch=patch, aside=None, subject="", doubt=None)

    def _anchor(self) -> Look:
        return anchor_in(self._parse, self._context, self._kinds, self._index)

    def _match(self, *, to_wear: bool = False) -> Match:
        wearers = [want.value for want in self._wanted if want.attribute == "audience"]
        return match_of(
            self._parse,
            self._encoder,
            wearers,
            to_wear=to_wear,
            story=self._context.story * (self._parse.act != "also"),
        )


def _for_the_same_person(reading: Reading, item: Item) -> Reading:
    patch = reading.patch
    wearers = tuple(want for want in item.wants if want.attribute == "audience" and not want.guessed)
    limits = tuple(want for want in item.exclusions if not want.guessed)
    wearers *= not any(want.attribute == "audience" and not want.guessed for want in (*patch.add, *patch.replace))
    patch = replace(patch, add=(*wearers, *patch.add), exclude=(*limits, *patch.exclude))
    return replace(reading, patch=replace(patch, budget=patch.budget or item.budget))


def _with_a_total(reading: Reading, parse: Parse, index: Index) -> Reading:
    if not reading.patch.others or reading.patch.total or not (total := _total_in(parse, index)):
        return reading
    first, *others = (
        replace(part, budget=None) if _is_only(part, total) else part for part in (reading.patch, *reading.patch.others)
    )
    return replace(reading, patch=replace(first, others=tuple(others), total=total))


def _is_only(part: Patch, total: float) -> bool:
    return part.budget is not None and (part.budget.low, part.budget.high) == (None, total)


def _total_in(parse: Parse, index: Index) -> float | None:
    """A limit that may be on the items together is taken to be: keeping that keeps it for each, too."""
    for one in parse.having("price", "total", "max"):
        beside = {token.word for token in parse.tokens[max(0, one.term.first - 3) : one.term.last + 3]}
        if one.chance("total") > 0.15 or beside & listed("together"):
            return amount_of(one, index.currency)
    return None


def _piece_wants(match: Match, kinds: list[str]) -> list[tuple[str, ...]]:
    """What the situation asks of each piece that is worn where these kinds are."""
    places = {place for kind in kinds for place in places_of(kind)}
    return [piece.wants for piece in match.situation.pieces if any(places_of(kind) & places for kind in piece.kinds)]


def _is_a_gift(look: Look) -> bool:
    return look.situation in situations() and situations()[look.situation].field == "gifts"


def _with_a_wearer(parse: Parse) -> Parse:
    """Where nobody else is named, the man or woman in a story of what to wear is its wearer."""
    adults = [one for one in parse.having("audience", "none", "mention") if one.term.value in ("men", "women")]
    if len(adults) != 1 or parse.having("audience", *WANTED) or parse.having("person", *WANTED):
        return parse
    terms = [replace(one, role="want", confidence=1.0) if one is adults[0] else one for one in parse.terms]
    return replace(parse, terms=terms)


def _without_the_story(patch: Patch, parse: Parse) -> Patch:
    """The situation accounts for it: one "drenched" at night needs nothing waterproof."""
    told = {one.term.text for one in parse.terms if one.role == "none"}

    def asked_for(wants: tuple[Want, ...]) -> tuple[Want, ...]:
        return tuple(want for want in wants if want.said not in told or want.attribute in ("use", "audience"))

    return replace(patch, add=asked_for(patch.add), replace=asked_for(patch.replace))


def _by_what_they_wear(parse: Parse) -> list[Want]:
    """One who tells of "my skirt" most likely shops for a woman."""
    wearers = {looked_up("wearer", one.term.value) for one in parse.having("kind", "mention")} - {None, ""}
    return [guess(name) for name in wearers if len(wearers) == 1]


def _as(parse: Parse, act: str) -> Parse:
    extras = {name: parse.acts[name] for name in ("match", "outfit", "cheapest", "dearest", "best-rated", "popular")}
    return replace(parse, acts=dict.fromkeys(parse.acts, 0.0) | extras | {act: 1.0})
