"""From the items of a message to the wants that it adds, replaces, removes and excludes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.records.patch import Patch, Want
from copilot.records.state import Item
from copilot.understanding import cues
from copilot.understanding.spotting import Clause

# Keyness (see index/english.py) that a word needs to be searched for when it stands loose in a sentence,
# and to be taken as a requirement or an exclusion.
WORTH_SEARCHING, WORTH_REQUIRING = -2.0, 1.5
_BRIEF_ITEMS = 3
_ADDITIVE = {"also", "too", "or", "well", "plus", "either", "both", "add"}
_BEFORE_A_PERSON = {"for", "im", "am"}
_PRINTED_ON = (["on", "it"], ["on", "them"], ["on", "the"])
_DEPARTMENTS = {"mens", "womens", "ladies", "childrens"}


def with_wants(
    patch: Patch, stated: list[Want], clauses: list[Clause], state: Item, index: Index, *, shrug: bool
) -> Patch:
    """`stated` is what earlier steps took from the message: kinds, people, sizes and quotes."""
    items = [item for clause in clauses for item in clause]
    brief = sum(item.is_content for item in items) <= _BRIEF_ITEMS
    said = {item.text for item in items}
    by_mood: dict[str, list[Want]] = defaultdict(list)
    for clause in clauses:
        for place, item in enumerate(clause):
            by_mood[item.mood] += _concepts(clause, place, brief) if item.wants else _word(clause, place, brief, index)
    wanted = by_mood[cues.WANT] + [replace(want, soft=True) for want in by_mood[cues.MAYBE]]
    if any(want.attribute == "audience" for want in stated):
        wanted = [want for want in wanted if want.attribute != "audience"]
    if shrug and not any(want.attribute == "kind" for want in stated):
        # The rest of "anything, my wife decides these things" is chat, unless it names something definite.
        wanted = [want for want in wanted if want.attribute not in ("word", "use", "audience")]
    # Of two mentions of one thing the firmer counts, in the place of the first.
    mentions = [*_new_to(state, stated), *wanted]
    if "babies" in (*state.values("audience"), *(want.value for want in mentions)) and cues.CHANGE not in said:
        mentions = [want for want in mentions if want.value not in ("boys", "girls")]
    wanted = list({want.key: want for want in [*mentions, *(want for want in mentions if not want.soft)]}.values())
    # "Black is fine after all" and "black too" only lift "no black".
    allowed = [
        want for want in wanted if want.key in {old.key for old in state.exclusions} and (want.soft or said & _ADDITIVE)
    ]
    wanted = [want for want in wanted if want not in allowed or want.attribute == "word"]
    changing = bool({cues.CHANGE, cues.DROP} & said) or patch.retract
    replacing = changing or (brief and (not said & _ADDITIVE or ("or" in said and len(wanted) > 1)))
    replaced = [want for want in wanted if not want.soft and (replacing or _takes_the_place(want, state))]
    return replace(
        patch,
        add=tuple(want for want in wanted if want not in replaced),
        replace=(*patch.replace, *replaced),
        remove=(*patch.remove, *by_mood[cues.DROP], *(want for want in allowed if want not in wanted)),
        exclude=tuple(_unwanted(by_mood)),
    )


def _new_to(state: Item, stated: list[Want]) -> list[Want]:
    """ "For her" may mean a woman or a girl, and adds nothing where that is already known."""
    audiences = [want for want in stated if want.attribute == "audience"]
    known = [want for want in audiences if any(lexicon.related(want.value, held) for held in state.values("audience"))]
    return [want for want in stated if want not in audiences or not known or want in known]


def _takes_the_place(want: Want, state: Item) -> bool:
    """A near kind in a long description ("a long tunic", of a kurta) is another name for it, and joins it."""
    if want.attribute != "kind":
        return want.attribute in ("size", "audience")
    held = [kind for kind in state.values("kind", firm=True) if kind in lexicon.concepts()]
    return not any(kind not in lexicon.ancestry(want.value) and lexicon.related(kind, want.value) for kind in held)


def _unwanted(by_mood: dict[str, list[Want]]) -> Iterator[Want]:
    # Listings name every occasion that they can think of, so ruling one out would lose too much.
    yield from (replace(want, soft=True) if want.attribute == "use" else want for want in by_mood[cues.NOT])
    avoided = [want for want in by_mood[cues.WONT] if want.attribute in ("style", "feature", "color", "material")]
    yield from (replace(want, soft=True) for want in by_mood[cues.LESS] + avoided if want.attribute != "kind")


def _concepts(clause: Clause, place: int, brief: bool) -> list[Want]:
    item = clause[place]
    wants = [want for want in item.wants if want.attribute != "audience" or _is_the_wearer(clause, place, brief)]
    return [replace(want, soft=want.soft or (item.narrated and want.attribute != "audience")) for want in wants]


def _is_the_wearer(clause: Clause, place: int, brief: bool) -> bool:
    """ "Men's boots" and "for a guy" say who it is for; "the repair guy" and "with the kids" do not."""
    item, before = clause[place], {other.text for other in clause[max(0, place - 3) : place]}
    describes = any(other.role == "concept" for other in clause[place + 1 : place + 2])
    if describes or before & _BEFORE_A_PERSON or item.text in _DEPARTMENTS:
        return True
    return not item.narrated and "with" not in before and (brief or "the" not in before)


def _word(clause: Clause, place: int, brief: bool, index: Index) -> list[Want]:
    item = clause[place]
    if item.role != "word" or item.narrated:
        return []
    if item.text.isdigit() and (len(item.text) < 3 or item.text == "100"):
        return [Want("word", item.text, soft=True)] * _ends_a_model_name(clause, place, index)
    keyness = min(map(index.english.keyness, item.text.split()))
    stranger = index.corpus.count(item.text) == 0 and not index.english.is_word(item.text)
    if item.mood in (cues.NOT, cues.LESS, cues.DROP):
        lead = clause[place - 1] if place else item
        directly = lead.role == "marker" or lead.text in ("or", "any", "a", "the", "with")
        listed_otherwise = not index.corpus.count(item.text) and index.keywords.term(item.text) >= 0
        meant = keyness >= WORTH_REQUIRING or (directly and (stranger or (brief and (keyness > 0 or listed_otherwise))))
        return [Want("word", item.text, soft=not directly)] * meant
    describes = _describes_the_kind(clause, place)
    telling = keyness >= WORTH_REQUIRING or (stranger and item.text.isascii())
    vague = item.text.removesuffix("s") in lexicon.word_list("vague_alone") or (item.text,) in lexicon.shopper_phrases()
    pictured = any(other.text in ("with", "like") for other in clause[max(0, place - 2) : place])
    printed = pictured and [other.text for other in clause[place + 1 : place + 3]] in _PRINTED_ON
    if printed or (telling and (describes or (brief and not vague))):
        return [Want("word", item.text)]
    worthwhile = brief or describes or pictured or keyness > WORTH_SEARCHING
    return [Want("word", item.text, soft=True)] * (worthwhile and index.keywords.term(item.text) >= 0)


def _ends_a_model_name(clause: Clause, place: int, index: Index) -> bool:
    """A short number says nothing by itself, but listings know "air max 90"."""
    name = clause[max(0, place - 2) : place + 1]
    worded = len(name) == 3 and all(item.role == "word" and item.mood == cues.WANT for item in name)
    return worded and len(index.corpus.places([item.text for item in name])) > 0


def _describes_the_kind(clause: Clause, place: int) -> bool:
    return any(item.is_head for item in takewhile(lambda item: item.is_content, clause[place + 1 : place + 4]))
