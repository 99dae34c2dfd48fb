"""From the terms of one request and their roles to the wants that it adds, replaces, removes and excludes."""

from dataclasses import replace
from itertools import takewhile, zip_longest

from copilot import lexicon
from copilot.base.text import plural
from copilot.index.catalog_index import Index
from copilot.index.corpus import Field
from copilot.lexicon.styling import singular
from copilot.records.patch import Patch, Want
from copilot.records.span import Role
from copilot.records.state import Item
from copilot.understanding import vocabulary
from copilot.understanding.features import is_a_trouble
from copilot.understanding.kinds import Request, joins_the_kind
from copilot.understanding.parse import Parse
from copilot.understanding.tagger import AVOIDED, WANTED, Tagged

# Below this confidence a term only ranks.
SURE = 0.6
_MAY_BE_MEANT = 0.1
QUERY_TERMS = 6
# A wrong exclusion hides the product for good, so it takes more.
_SURE_ENOUGH_TO_DROP = 0.8
# Keyness (see index/english.py) that a word needs to be a requirement, and to be searched for though unasked.
_WORTH_REQUIRING, _WORTH_SEARCHING = 1.5, 0.0
_TITLES_OF_A_SORT = 3
_GARMENT_HALVES = ("tops", "skirts", "pants")
_NEGATIONS, _NEGATION_REACH = {"no", "not", "without"}, 3
_LINKING = {"for", "the", "to", "as", "against", "out", "of", "from"}
_ADDITIVE = {"also", "too", "well", "plus", "either", "both", "add"}
_OPPOSITE_LEVEL = {"premium": Want("budget", "affordable", soft=True)}


def with_wants(patch: Patch, request: Request, stated: list[Want], parse: Parse, item: Item, index: Index) -> Patch:
    """`stated` is what other steps took from the message, such as the wearer. `item` is the one that it goes to."""
    kinds = [kind.value for kind in request.kinds] or item.values("kind")
    # With no kind in view, the words of a short query are what names the product.
    names_it = not kinds and len(parse.terms) <= QUERY_TERMS
    wanted, dropped, avoided, details = list(stated), [], [], set()
    for place, one in enumerate(request.terms):
        role: Role = "want" if is_a_trouble(one.term) and one.role not in ("card", "ask") else one.role
        role = "none" if _only_carries_a_must(request, place) else role
        meanings = _meanings(request, place, kinds, role)
        precedes_the_kind = any(head.term.first == one.term.last for head in request.heads)
        if role in (*WANTED, "none") and _names_a_sort_of(one, kinds, index, is_said_so=precedes_the_kind):
            wanted.append(Want("word", one.term.text, said=one.term.text, soft=role != "must", must=role == "must"))
        if role in WANTED:
            found = [
                _as_wanted(want, one, role, index, names_it=names_it)
                for want in meanings
                if want.attribute != "audience"
            ]
            wanted += found
            details |= set(found) if _is_of_a_part(request, place) else set()
        elif role in AVOIDED:
            wanted += [_OPPOSITE_LEVEL[want.value] for want in meanings if want.value in _OPPOSITE_LEVEL]
            avoided += [_as_avoided(want, one, parse, index) for want in meanings if want.attribute != "budget"]
        elif role == "drop":
            dropped += meanings
        elif not (request.heads or kinds) or not one.term.kind:
            wanted += _hints(one, meanings, index, is_meant=precedes_the_kind)
    wanted, avoided = _with_implications(request, wanted, avoided)
    # Of two mentions of one thing the firmer counts, in the place of the first.
    firmer = [*wanted, *(want for want in wanted if not want.guessed), *(want for want in wanted if not want.soft)]
    wanted = list({want.key: want for want in firmer}.values())
    avoided = [want for want in avoided if want.key not in {kind.key for kind in request.kinds}]
    wanted = [
        want
        for want in wanted
        if not (want.guessed and (parse.act == "shrug" or want.key in {other.key for other in (*avoided, *dropped)}))
    ]
    return _sorted_out(patch, wanted, dropped, avoided, details, parse, item)


def _sorted_out(
    patch: Patch,
    wanted: list[Want],
    dropped: list[Want],
    avoided: list[Want],
    details: set[Want],
    parse: Parse,
    item: Item,
) -> Patch:
    additive = bool(parse.words & _ADDITIVE) or parse.tokens[0].word == "or"
    excluded, held = {old.key for old in item.exclusions}, {old.key for old in item.wants if not old.soft}
    # "Black is fine after all" and "black too" only lift "no black".
    allowed = [want for want in wanted if want.key in excluded and not want.guessed and (want.soft or additive)]
    wanted = [want for want in wanted if want not in allowed and not (want.guessed and want.key in excluded)]
    restated = {want.attribute for want in wanted if want.key in held}

    def takes_the_place(want: Want) -> bool:
        if want.attribute == "kind":
            return not want.guessed and not joins_the_kind(want, parse, item)
        if want.attribute in ("size", "audience", "budget"):
            return not want.guessed
        # Of a black one, "is there one in green?" is more than a hope.
        is_only_hoped = want.soft and (want.guessed or want.attribute != "color" or "?" not in parse.words)
        return not (is_only_hoped or additive or want in details or want.attribute in restated)

    replacing = [want for want in wanted if takes_the_place(want)]
    return replace(
        patch,
        add=tuple(want for want in wanted if want not in replacing),
        replace=(*patch.replace, *replacing),
        remove=(*patch.remove, *dropped, *allowed),
        exclude=(*patch.exclude, *avoided),
    )


def _meanings(request: Request, place: int, kinds: list[str], role: Role) -> list[Want]:
    one = request.terms[place]
    term, others = one.term, [want for want in one.term.meanings if want.attribute != "kind"]
    as_a_word = [Want("word", term.text, said=term.text)]
    if term.kind and any(one is head for head in request.heads):
        return list(term.meanings)
    if term.kind and role in WANTED:
        says_nothing_new = any(term.value in lexicon.ancestry(kind) for kind in kinds if kind in lexicon.concepts())
        # Listings seldom say that a dress has a skirt, or call a kurta's trousers by that name.
        is_taken_for_granted = term.value in _GARMENT_HALVES and any(
            lexicon.is_piece_of(term.value, kind) for kind in kinds if kind in lexicon.concepts()
        )
        return others or [replace(as_a_word[0], soft=is_taken_for_granted)] * (not says_nothing_new)
    if term.kind and role in (*AVOIDED, "drop"):
        styles = [want for want in others if want.attribute == "style"]
        return styles or ([term.kind] if role == "drop" else _refused_kind(term.kind, kinds, as_a_word))
    if term.attribute == "number":
        # A short number says nothing by itself, but it may be a model's.
        return as_a_word * (term.text.isalnum() and term.text != "100")
    if term.attribute == "word" and not term.meanings:
        following = request.terms[place + 1 : place + 2]
        describes_a_part = any(other.term.attribute == "word" and other.role == one.role for other in following)
        return ([] if describes_a_part else _sense(term.text, kinds)) or as_a_word
    return (_sense(term.text, kinds) if term.attribute == "color" and role in WANTED else []) or list(term.meanings)


def _refused_kind(kind: Want, wanted: list[str], as_a_word: list[Want]) -> list[Want]:
    """Keeps "no X" from ruling out the very kind of product that is wanted."""
    known = [name for name in wanted if name in lexicon.concepts()]
    if any(kind.value in lexicon.ancestry(name)[1:] for name in known):
        return []  # cardigans, not sweaters
    is_another_name = plural(kind.said) != kind.value
    elsewhere = known and all(lexicon.ancestry(kind.value)[-1] != lexicon.ancestry(name)[-1] for name in known)
    if (kind.value in known and is_another_name) or (
        elsewhere and (is_another_name or lexicon.concepts()[kind.value].part)
    ):
        return as_a_word  # earrings, not hoops; a dress, no belt
    return [kind]


def _sense(word: str, kinds: list[str]) -> list[Want]:
    """Some words mean something only of one kind of product: a "long" dress is a maxi."""
    broader = {name for kind in kinds if kind in lexicon.concepts() for name in lexicon.ancestry(kind)}
    for sense in vocabulary.table("senses"):
        if (
            word in sense["words"]
            and word in lexicon.entries(sense["words"])
            and broader & set(lexicon.entries(sense["of"]))
        ):
            meant = {name: lexicon.concepts().get(name) for name in lexicon.entries(sense["means"])}
            return [Want(concept.attribute if concept else "word", name) for name, concept in meant.items()]
    return []


def _as_wanted(want: Want, one: Tagged, role: Role, index: Index, *, names_it: bool) -> Want:
    unsure = one.confidence < SURE and role == one.role
    if (
        want.attribute == "word"
        and want.said
        and role != "must"
        and (unsure or not names_it or not index.corpus.count(want.value))
    ):
        is_vague = _is_vague(want.value)
        if unsure or is_vague or not _is_telling(want.value, index):
            return replace(
                want, soft=True, guessed=unsure or is_vague or index.english.keyness(want.value) < _WORTH_SEARCHING
            )
    soft = want.soft or (want.attribute != "kind" and (unsure or role == "nice"))
    return replace(want, soft=soft, must=role == "must" and not soft and want.attribute != "kind")


def _only_carries_a_must(request: Request, place: int) -> bool:
    """In "it has to be rated waterproof", no listing needs the word "rated"."""
    one, following = request.terms[place], (other for other in request.terms[place + 1 :] if other.term.is_content)
    after = next(following, None)
    if one.role != "must" or one.term.attribute != "word" or one.term.meanings or not after:
        return False
    between = {other.term.text for other in request.terms if one.term.first < other.term.first < after.term.first}
    return after.role in WANTED and bool(after.term.meanings) and not after.term.kind and between <= _LINKING


def _is_vague(text: str) -> bool:
    return (
        text.removesuffix("s") in lexicon.word_list("vague_alone")
        or (text.isdigit() and len(text) < 3)
        or text.split()[-1] in lexicon.word_list("filler")
    )


def _as_avoided(want: Want, one: Tagged, parse: Parse, index: Index) -> Want:
    # Listings name every occasion that they can think of, so ruling one out would lose too much.
    is_loose = want.attribute == "use" or (
        want.attribute == "word" and index.english.keyness(want.value) < _WORTH_SEARCHING
    )
    reach = _NEGATION_REACH if one.role == "avoid" else 1
    before = parse.tokens[max(0, one.term.first - reach) : one.term.first]
    negations = _NEGATIONS | {"nothing"} if one.role == "avoid" else _NEGATIONS
    is_plain = any(token.word in negations for token in takewhile(lambda token: token.is_word, reversed(before)))
    is_mild = one.role == "less" or one.confidence < _SURE_ENOUGH_TO_DROP
    return replace(want, soft=is_loose or (is_mild and not is_plain))


def _names_a_sort_of(one: Tagged, kinds: list[str], index: Index, *, is_said_so: bool) -> bool:
    """An everyday word says a lot where the shopper or titles put it before the kind: "laptop" of a bag."""
    term, corpus = one.term, index.corpus
    if term.attribute != "word" or term.meanings or not corpus.count(term.text) or _is_vague(term.text):
        return False
    if is_said_so and one.role in WANTED and one.confidence > SURE:
        return True
    names = {name for kind in kinds if kind in lexicon.concepts() for name in lexicon.ancestry(kind)}
    nouns = {form for name in names for form in (name, singular(name))}
    found = (corpus.places([term.text, *noun.split()]) for noun in nouns)
    return sum(int((corpus.fields[places] == Field.TITLE.value).sum()) for places in found) >= _TITLES_OF_A_SORT


def _is_telling(text: str, index: Index) -> bool:
    """Far commoner in listings than in speech, or unknown to both."""
    return all(not index.corpus.count(word) or index.english.keyness(word) >= _WORTH_REQUIRING for word in text.split())


def _hints(one: Tagged, meanings: list[Want], index: Index, *, is_meant: bool) -> list[Want]:
    """What was only told of, or may have been meant, and is worth a nudge to the ranking."""
    term, is_meant = one.term, is_meant or one.chance(*WANTED) > _MAY_BE_MEANT
    if term.attribute == "word":
        is_telling = _is_telling(term.text, index) and not (
            index.english.is_word(term.text) and not index.corpus.count(term.text)
        )
        worthwhile = index.keywords.term(term.text) >= 0 and (
            is_meant or (one.role in ("none", "mention") and is_telling)
        )
    else:
        worthwhile = is_meant or term.attribute in ("use", "brand") or (bool(term.kind) and one.role == "mention")
    return [
        replace(want, soft=True, guessed=True)
        for want in meanings
        if worthwhile and want.attribute not in ("audience", "size")
    ]


def _with_implications(request: Request, wanted: list[Want], avoided: list[Want]) -> tuple[list[Want], list[Want]]:
    # Shops file a "gym shirt" under t-shirts.
    uses = [lexicon.concepts()[want.value] for want in wanted if want.attribute == "use" and not want.soft]
    sporty = any(use.axis == "activity" and not lexicon.family("t-shirts").isdisjoint(use.suits) for use in uses)
    wanted = wanted + [replace(kind, value="t-shirts") for kind in request.kinds if sporty and kind.value == "shirts"]

    refused, defining = {want.value for want in avoided}, vocabulary.table("defined_by")
    wanted = [
        Want("kind", lexicon.ancestry(want.value)[1]) if defining.get(want.value) in refused else want
        for want in wanted
    ]

    said, opposed = " ".join(one.term.text for one in request.terms), vocabulary.table("rules_out")
    for one, after in zip_longest(request.terms, request.terms[1:]):
        stands_alone = one.term.meanings or f"with {one.term.text}" in said
        if (
            one.role in WANTED
            and one.term.text in opposed
            and stands_alone
            and not (after and after.term.attribute == "material")
        ):
            concept = lexicon.concepts()[opposed[one.term.text]]
            avoided = [*avoided, Want(concept.attribute, concept.name)]
            wanted = [want for want in wanted if want.key != ("word", one.term.text)]
    return wanted, avoided


def _is_of_a_part(request: Request, place: int) -> bool:
    """ "Gold buckle" and "with white stripes" leave the colour that was asked for."""
    before, after = request.terms[max(0, place - 2) : place], request.terms[place + 1 : place + 2]
    is_a_part = [
        one.role in WANTED
        and not any(one is head for head in request.heads)
        and (one.term.attribute in ("word", "feature") or one.term.kind)
        for one in after
    ]
    return any(is_a_part) or any(one.term.text == "with" for one in before)
