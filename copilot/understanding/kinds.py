"""Which of the kinds named in a message is the one being shopped for."""

from copilot import lexicon
from copilot.dialogue.patch import Want
from copilot.understanding import cues
from copilot.understanding.reading import Context
from copilot.understanding.spotting import Clause, Item

_INDEFINITE = {
    "a",
    "an",
    "some",
    "any",
    "pair",
    "of",
    "new",
    "for",
    "me",
    "her",
    "him",
    "to",
    "see",
    "get",
    "buy",
    "find",
    "good",
    "nice",
}
_SHORT_MESSAGE_ITEMS = 4


def settle_kinds(clauses: list[Clause], context: Context) -> list[Want]:
    """Returns the wanted kinds, and turns every other wanted mention of a kind into a plain word."""
    mentions = [(clause, place) for clause in clauses for place, item in enumerate(clause) if _is_wanted_kind(item)]
    heads = [(clause, place) for clause, place in mentions if not _modifies_a_kind(clause, place)]
    current = [want.value for want in context.state.wants if want.attribute == "kind" and not want.soft]
    if current and context.asked != "kind":
        heads = [head for head in heads if _may_replace(*head, clauses, current)]
    elif not current:
        heads = [head for head in heads if not _is_a_part(*head)]
    # "My boots fell apart, so I need sandals": a request outranks a mention, and a particular kind outranks "clothes".
    heads.sort(key=lambda head: _precedence(*head, current))
    chosen = _with_alternatives(heads)
    kinds = [_kind(item) for item in chosen]
    for clause, place in mentions:
        item = clause[place]
        others = tuple(want for want in item.wants if want.attribute != "kind")
        if not any(item is head for head in chosen):
            item.role = "concept" if others else "filler" if _kind(item).value == "clothing" else "word"
            others = others or _as_modifier(item)
        item.wants = others
    return kinds


def _precedence(clause: Clause, place: int, current: list[str]) -> tuple[bool, ...]:
    name = _kind(clause[place]).value
    vague, known = name in ("clothing", "accessories"), name in current
    return vague, not _is_requested(clause, place), clause[place].narrated, known


def _kind(item: Item) -> Want:
    assert item.kind
    return item.kind


def _is_wanted_kind(item: Item) -> bool:
    return item.kind is not None and item.mood in (cues.WANT, cues.MAYBE)


def _as_modifier(item: Item) -> tuple[Want, ...]:
    if item.text == "jeans":
        item.role = "concept"
        return (Want("material", "denim", soft=True),)
    return ()


def _modifies_a_kind(clause: Clause, place: int) -> bool:
    """ "Shirt" in "shirt dress". In "sneaker shoes" or "jeans pants" the first word is the more exact, and stays."""
    if place and (before := clause[place - 1].kind) and _is_more_exact(before, _kind(clause[place])):
        return True
    after = clause[place + 1].kind if place + 1 < len(clause) else None
    return after is not None and not _is_more_exact(_kind(clause[place]), after)


def _is_more_exact(first: Want, second: Want) -> bool:
    return second.value in lexicon.ancestry(first.value)[1:] or (first.value, second.value) == ("jeans", "pants")


def _lead_in(clause: Clause, place: int) -> list[Item]:
    """The items before the noun phrase that ends at `place`."""
    while place and (clause[place - 1].role in ("concept", "word") or clause[place - 1].text in ("and", "or")):
        place -= 1
    return clause[:place]


def _is_requested(clause: Clause, place: int) -> bool:
    lead = [item.text for item in _lead_in(clause, place) if item.text not in _INDEFINITE]
    return bool(lead) and lead[-1] in (cues.WANT, cues.CHANGE, "want", "wants", "need", "needs", "like", "love")


def _is_a_part(clause: Clause, place: int) -> bool:
    """ "a zip across the top" asks for no top."""
    lead = [item.text for item in _lead_in(clause, place)]
    return lexicon.concepts()[_kind(clause[place]).value].part and (lead[-1:] == ["the"] or "with" in lead[-2:])


def _may_replace(clause: Clause, place: int, clauses: list[Clause], current: list[str]) -> bool:
    """With a search under way, another kind must be asked for outright: "pockets in the trousers" changes nothing."""
    name, items = _kind(clause[place]).value, [item for part in clauses for item in part]
    if any(name in lexicon.ancestry(kind) for kind in current):
        return True
    lead = [item.text for item in _lead_in(clause, place) if item.text not in _INDEFINITE]
    if _is_a_part(clause, place) or lead[-1:] in (["with"], ["like"], ["in"], ["on"]):
        return lead[-1:] == ["in"] and "interested" in lead
    if any(item.text in (cues.CHANGE, cues.DROP, "now") or (item.kind and item.mood == cues.NOT) for item in items):
        return True
    short = sum(item.role in ("concept", "word") for item in items) <= _SHORT_MESSAGE_ITEMS
    if lexicon.concepts()[name].part and not clause[place].text.endswith("s"):
        return (
            short
            and (place == len(clause) - 1 or clause[place + 1].text in ("for", "please", "in"))
            and lead[-1:] != ["the"]
        )
    opens_message = clause is clauses[0] and not lead
    return _is_requested(clause, place) or opens_message or (short and lead[-1:] != ["the"])


def _with_alternatives(heads: list[tuple[Clause, int]]) -> list[Item]:
    """The first head, and those joined to it: "boots or sneakers"."""
    if not heads:
        return []
    clause, place = heads[0]
    chosen = [clause[place]]
    for other_clause, other in heads[1:]:
        between = clause[place + 1 : other]
        if other_clause is clause and between and between[0].text in ("or", "and") and len(between) <= 3:
            chosen.append(clause[other])
            place = other
        elif len(chosen) == 1 and _is_more_exact(_kind(other_clause[other]), _kind(chosen[0])):
            chosen = [other_clause[other]]
    return chosen
