"""Which of the kinds named in a message is the one being shopped for."""

from dataclasses import dataclass, replace
from itertools import takewhile

from copilot import lexicon
from copilot.dialogue.patch import Want
from copilot.dialogue.state import State
from copilot.text import plural
from copilot.understanding import cues
from copilot.understanding.reading import Context
from copilot.understanding.scopes import BACKGROUND
from copilot.understanding.spotting import Clause, Item

_INDEFINITE = {"a", "an", "some", "any", "pair", "of", "new", "for", "me", "her", "him", "good", "nice", "is", "are"}
_REQUESTS = {cues.WANT, cues.CHANGE, "want", "wants", "need", "needs", "like", "love", "see", "get", "buy", "find"}
_OPENERS = {
    cues.TURN,
    cues.MAYBE,
    "ok",
    "okay",
    "and",
    "so",
    "now",
    "oh",
    "well",
    "please",
    "show",
    "got",
    "also",
    "those",
}
_SEEMING = {"look", "looks", "feel", "feels", "fit", "fits"}
_OWNED = {"my", "our", "his", "their"}
_OWNERS, _OWNING = {"i", "ive", "im", "just", "already"}, {"have", "own", "bought", "got", "wearing"}
_VAGUE_KINDS = ("clothing", "accessories")
_AFTER_A_REQUEST = ([], ["for"], ["please"], ["in"], ["that"], ["to"])
_BEFORE_A_VERB = {"to", "can", "everyone", "who"}
_SHORT_MESSAGE_ITEMS = 4


@dataclass(frozen=True, eq=False)
class Mention:
    clause: Clause
    place: int
    want: Want

    @property
    def item(self) -> Item:
        return self.clause[self.place]

    @property
    def concept(self) -> lexicon.Concept:
        return lexicon.concepts()[self.want.value]

    @property
    def lead(self) -> list[str]:
        """The words before the noun phrase that ends here, less articles."""
        start = self.place
        while start and (self.clause[start - 1].is_content or self.clause[start - 1].text in ("and", "or")):
            start -= 1
        return [item.text for item in self.clause[:start] if item.text not in _INDEFINITE]

    @property
    def requested(self) -> bool:
        return not _REQUESTS.isdisjoint(self.lead[-1:]) and not self.item.narrated

    @property
    def owned(self) -> bool:
        *_, subject, verb = ["", "", *self.lead]
        return verb in _OWNED or (subject in _OWNERS and verb in _OWNING)

    @property
    def modifiers(self) -> list[Item]:
        return list(takewhile(lambda item: item.is_content, reversed(self.clause[: self.place])))

    @property
    def incidental(self) -> bool:
        """Something that the shopper already has, only tells of, or compares with."""
        owned = self.owned or self.lead[-2:] == ["have", "the"]
        compared = self.lead[-1:] == ["like"] and not _SEEMING.isdisjoint(self.lead[-2:])
        return self.item.narrated or owned or compared

    @property
    def is_a_part(self) -> bool:
        """ "A zip across the top" asks for no top, nor "jeans that bag at the knee" for a bag."""
        before = [item.text for item in self.clause[max(0, self.place - 2) : self.place]]
        relative = len(before) == 2 and before[1] in ("that", "which") and self.clause[self.place - 2].is_content
        if not self.item.text.endswith("s") and (relative or not _BEFORE_A_VERB.isdisjoint(before[-1:])):
            return True
        return self.concept.part and (self.lead[-1:] == ["the"] or "with" in self.lead[-2:])


def settle_kinds(clauses: list[Clause], context: Context) -> list[Want]:
    """Returns the wanted kinds, and turns every other wanted mention of a kind into a plain word."""
    items = [item for clause in clauses for item in clause]
    mentions = [
        Mention(clause, place, item.kind)
        for clause in clauses
        for place, item in enumerate(clause)
        if item.kind and item.mood in (cues.WANT, cues.MAYBE)
    ]
    current = context.state.values("kind", firm=True)
    heads = [mention for mention in mentions if not _modifies_a_kind(mention) and not mention.is_a_part]
    if current and context.asked not in ("kind", "audience"):
        heads = [head for head in heads if _may_replace(head, items, current)]
    elif context.state.values("kind") or any(item.text in ("something", "anything") for item in items):
        heads = [head for head in heads if not head.incidental]
    # "My boots fell apart, so I need sandals": a request outranks a mention, and a particular kind outranks "clothes".
    heads.sort(key=lambda head: (head.incidental, head.want.value in _VAGUE_KINDS, not head.requested))
    chosen = _with_alternatives(heads)
    for mention in mentions:
        item = mention.item
        item.wants = tuple(want for want in item.wants if want.attribute != "kind")
        item.is_head = mention in chosen
        if mention.owned and not item.is_head:
            # In "I have a navy suit and need shoes", navy is the suit's.
            for modifier in mention.modifiers:
                modifier.mood = BACKGROUND
        if not item.is_head and not item.wants:
            says_nothing_new = mention.want.value == "clothing" or plural(item.text) in current
            item.role = "filler" if says_nothing_new or mention.incidental else "word"
    held = [want for want in context.state.wants if want.attribute == "kind"]
    _narrow_refusals(items, [*held, *(mention.want for mention in chosen)])
    # "Cardigans, not sweaters" cannot rule out every sweater.
    broader = {name for mention in mentions for name in lexicon.ancestry(mention.want.value)[1:]}
    for item in items:
        too_broad = item.kind and item.mood == cues.NOT and item.kind.value in broader
        if too_broad or (item.text == "matching" and current):
            item.role, item.wants = "filler", ()
    # "My boots fell apart" is only a hint, which the next kind to be named replaces.
    return [replace(mention.want, soft=mention.incidental) for mention in chosen]


def widened(kinds: list[Want], state: State) -> list[Want]:
    """The narrower kinds that "make it a sweatshirt" gives up."""
    narrower = {name for kind in kinds for name in lexicon.family(kind.value) - {kind.value}}
    return [want for want in state.wants if want.attribute == "kind" and want.value in narrower]


def take_second_item(clauses: list[Clause]) -> str:
    """ "A red dress and black heels" are two searches. Takes the second out of the message, and names it."""
    for clause in clauses:
        for place, item in enumerate(clause[1:], 1):
            if item.text == "and" and clause[place - 1].kind and clause[place - 1].mood == cues.WANT:
                phrase = list(
                    takewhile(lambda other: other.is_content or other.text in _INDEFINITE, clause[place + 1 :])
                )
                kinds = [other.kind for other in phrase if other.kind and not other.narrated]
                if kinds and _is_a_second_item(phrase, clause[place - 1], kinds[-1]):
                    clause[place:] = clause[place + 1 + len(phrase) :]
                    return kinds[-1].value
    return ""


def _is_a_second_item(phrase: list[Item], first: Item, second: Want) -> bool:
    """Bare "coats and jackets" are alternatives, and a "jacket and matching pants" may be one set."""
    described = any(item.role == "concept" and not item.kind for item in phrase)
    departments = {lexicon.ancestry(kind.value)[-1] for kind in (first.kind, second) if kind}
    return described and len(departments) == 2


def _narrow_refusals(items: list[Item], kinds: list[Want]) -> None:
    """ "No high tops" rules out only a style, "earrings, not hoops" only a word, and so does "boots, no studs"."""
    departments = {lexicon.ancestry(kind.value)[-1] for kind in kinds if kind.value in lexicon.concepts()}
    for item in items:
        if not item.kind or item.mood not in (cues.NOT, cues.DROP):
            continue
        if styles := tuple(want for want in item.wants if want.attribute == "style"):
            item.wants = styles
            continue
        elsewhere = departments and lexicon.ancestry(item.kind.value)[-1] not in departments
        names = [name for kind in kinds if kind.key == item.kind.key for name in (kind.value, kind.said)]
        narrower = names and plural(item.text) not in map(plural, names)
        if item.mood == cues.NOT and (elsewhere or narrower):
            item.role, item.wants = "word", ()


def _modifies_a_kind(mention: Mention) -> bool:
    """ "Shirt" in "shirt dress". In "sneaker shoes" or "jeans pants" the first word is the more exact, and stays."""
    clause, place = mention.clause, mention.place
    if place and (before := clause[place - 1].kind) and _is_more_exact(before, mention.want):
        return True
    phrase = list(takewhile(lambda item: item.is_content, clause[place + 1 : place + 4]))
    # In "top handle bag" the head is further on.
    reach = len(phrase) if mention.concept.part and not mention.item.text.endswith("s") else 1
    after = next((item.kind for item in phrase[:reach] if item.kind), None)
    return after is not None and not _is_more_exact(mention.want, after)


def _is_more_exact(first: Want, second: Want) -> bool:
    return second.value in lexicon.ancestry(first.value)[1:] or (first.value, second.value) == ("jeans", "pants")


def _may_replace(head: Mention, items: list[Item], current: list[str]) -> bool:
    """With a search under way, another kind must be asked for outright: "pockets in the trousers" changes nothing."""
    name, lead = head.want.value, head.lead
    if any(name in lexicon.ancestry(kind) for kind in current):
        others = any(item.kind and item.kind.value != name for item in items)
        return not others and (name in current or (lead[-1:] == [cues.CHANGE] and bool(head.concept.parent)))
    if _describes_footwear(head, current):
        return False
    if head.incidental or (lead[-1:] in (["with"], ["like"], ["in"], ["on"]) and lead[-2:] != ["interested", "in"]):
        return False
    if any(item.text in (cues.CHANGE, cues.DROP, "now") or (item.kind and item.mood == cues.NOT) for item in items):
        return True
    content = sum(item.is_content for item in items)
    if _is_a_piece_of(name, current) and content > 1:
        return False
    following = [item.text for item in head.clause[head.place + 1 : head.place + 2]]
    if head.concept.part and not head.item.text.endswith("s") and following not in _AFTER_A_REQUEST:
        return False
    first_named = not any(item.kind for item in takewhile(lambda item: item is not head.item, items))
    leads = head.clause[0] is items[0] or (first_named and not head.concept.part)
    opens = _OPENERS.issuperset(lead) and (leads or content <= _SHORT_MESSAGE_ITEMS)
    return head.requested or opens


def _describes_footwear(head: Mention, current: list[str]) -> bool:
    """From someone after boots, "low heels" is a style of boot."""
    is_a_style = any(want.attribute == "style" for want in head.item.wants)
    return is_a_style and lexicon.family("shoes").issuperset([head.want.value, *current])


def _is_a_piece_of(name: str, kinds: list[str]) -> bool:
    """A lehenga has a skirt, and a suit has trousers."""
    wholes = [
        lexicon.concepts()[broader]
        for kind in kinds
        if kind in lexicon.concepts()
        for broader in lexicon.ancestry(kind)
    ]
    return any(piece in lexicon.ancestry(name) for whole in wholes for piece in whole.pieces)


def _with_alternatives(heads: list[Mention]) -> list[Mention]:
    """The first head, and those joined to it: "boots or sneakers"."""
    chosen = heads[:1]
    for head in heads[1:]:
        between = head.clause[chosen[-1].place + 1 : head.place] if head.clause is chosen[-1].clause else []
        if between and between[0].text in ("or", "and") and len(between) <= 3:
            chosen.append(head)
        elif len(chosen) == 1 and not head.incidental and _is_more_exact(head.want, chosen[0].want):
            chosen = [head]
    return chosen
