"""Which of the kinds named in a message is the one being shopped for."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from copilot import lexicon
from copilot.base.text import plural, words
from copilot.records.patch import Want
from copilot.records.state import Item
from copilot.understanding import cues
from copilot.understanding.mentions import Mention
from copilot.understanding.reading import Context
from copilot.understanding.refusals import narrow_refusals
from copilot.understanding.scopes import BACKGROUND
from copilot.understanding.spotting import Clause, Token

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
_VAGUE_KINDS = ("clothing", "accessories")
_AFTER_A_REQUEST: tuple[list[str], ...] = ([], ["for"], ["please"], ["in"], ["that"], ["to"])
_SHORT_MESSAGE_ITEMS = 4


def settle_kinds(clauses: list[Clause], context: Context) -> list[Want]:
    """Returns the wanted kinds, and turns every other wanted mention of a kind into a plain word."""
    items = [item for clause in clauses for item in clause]
    mentions = [
        Mention(clause, place, item.kind)
        for clause in clauses
        for place, item in enumerate(clause)
        if item.kind and item.mood in (cues.WANT, cues.MAYBE)
    ]
    current = context.item.values("kind", firm=True)
    heads = [mention for mention in mentions if not _modifies_a_kind(mention) and not mention.is_a_part]
    if current and context.asked not in ("kind", "audience"):
        heads = [head for head in heads if _may_replace(head, items, current)]
    elif context.item.values("kind") or any(item.text in ("something", "anything") for item in items):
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
    held = [want for want in context.item.wants if want.attribute == "kind"]
    narrow_refusals(items, [*held, *(mention.want for mention in chosen)], [mention.want for mention in mentions])
    for item in items:
        if item.text == "matching" and current:
            item.role, item.wants = "filler", ()
    # "My boots fell apart" is only a hint, which the next kind to be named replaces.
    kinds = [replace(mention.want, soft=mention.incidental) for mention in chosen]
    return kinds + [replace(kind, value="t-shirts") for kind in kinds if _is_a_sports_shirt(kind, items)]


def widened(kinds: list[Want], state: Item) -> list[Want]:
    """The narrower kinds that "make it a sweatshirt" gives up."""
    narrower = {name for kind in kinds for name in lexicon.family(kind.value) - {kind.value}}
    return [want for want in state.wants if want.attribute == "kind" and want.value in narrower]


def _is_a_sports_shirt(kind: Want, items: list[Token]) -> bool:
    """Shops file a "gym shirt" under t-shirts."""
    if kind.value != "shirts":
        return False
    uses = [lexicon.concepts()[want.value] for item in items for want in item.wants if want.attribute == "use"]
    return any(use.axis == "activity" and not lexicon.family("t-shirts").isdisjoint(use.suits) for use in uses)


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


def _may_replace(head: Mention, items: list[Token], current: list[str]) -> bool:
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
    return any(lexicon.is_piece_of(name, kind) for kind in kinds if kind in lexicon.concepts())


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


def is_about(broad_kinds: Sequence[str], text: str, held: Sequence[str]) -> bool:
    """A first look, before the message is parsed: goes by the kinds that it names, or else by those held."""
    named = [kind for word in words(text) for kind in lexicon.kinds_named(word)]
    return any(name in lexicon.family(kind) for kind in broad_kinds for name in named or held)
