"""Messages about products on show, and general questions. Only "more like" and "not that one" change the list."""

from dataclasses import replace
from typing import cast

from copilot import lexicon
from copilot.index.catalog_index import Index
from copilot.lexicon import advice
from copilot.records.inquiry import Form, Inquiry
from copilot.records.patch import Patch
from copilot.understanding.inquiries import asked_in, clauses_of, general_question
from copilot.understanding.parse import Parse
from copilot.understanding.reading import Context, Reading
from copilot.understanding.references import ABOUT_PRODUCTS, cards_meant, only_points, ranked_by
from copilot.understanding.requesting import read_request
from copilot.understanding.tagger import AVOIDED, WANTED

REQUESTS = ("search", "instead", "also", "back", "goods")
_ASKING = ("question", "compare", "advice")
# With a card pointed at, these are questions about it.
_ASKING_OF_A_CARD = ("range", "knowledge")
_PLURAL = {"they", "these", "those", "them", "which", "any", "all", "each", "both"}
_ON_SHOW = {"it", "its", "this", "that", "one", "ones", "pair", "here", "they", "these", "those", "them"}
_BEFORE_A_SUBJECT = {"is", "are", "does", "do", "can", "will", "whats"}
_OFFERING = {"come", "comes", "have", "got", "available"}
_QUESTION_WORDS = ("why", "which", "what", "how")
_WEIGHING = {"better", "best", "should", "worth"}
_COMPARED = 3
_FOLLOW_UP_WORDS = 7


def read_about_products(parse: Parse, context: Context, index: Index) -> Reading | None:
    """None of a message that is about something else."""
    if _is_general(parse, context):
        return Reading(aside="inquiry", inquiry=general_question(parse))
    if not context.shown or not (act := _act(parse, context, index)):
        return None
    if _answers_which(parse, context):
        parse = replace(parse, terms=[replace(one, role="card") if one.role == "want" else one for one in parse.terms])
    parse = parse if act in REQUESTS else replace(parse, acts=parse.acts | {act: 1.0})
    meant, last = cards_meant(parse, context, index), context.inquiry
    if context.is_outfit and act not in ("compare", "advice"):
        meant = [_in_the_outfit(places, context, index) for places in meant]
    if not all(0 <= place < len(context.shown) for places in meant for place in places):
        return Reading(aside="inquiry", inquiry=Inquiry((), "describe"))
    asked = (
        asked_in(parse, index.currency)
        if act in _ASKING
        else Inquiry((), cast(Form, "similar" if act in REQUESTS else act))
    )
    if () in meant:
        # The shopper is asked for its number, so the question is kept.
        return Reading(aside="no_such_card", inquiry=replace(asked, candidates=tuple(range(len(context.shown)))))
    if last and meant and (_answers_which(parse, context) or _follows_up(parse, asked, last)):
        asked = replace(last, places=last.places if last.candidates else (), candidates=(), others=())
        asked = replace(asked, form="fact") if asked.form == "which" and not last.candidates else asked
    elif act == "question" and (several := _several_questions(parse, context, index)):
        return Reading(aside="inquiry", inquiry=several)
    if not meant and _wants_another_colour(parse, asked, context, index):
        return None
    asked = _placed(asked, meant, parse, context)
    if asked.candidates or asked.form not in ("choose", "similar", "dismiss"):
        return Reading(aside="inquiry", inquiry=asked)
    rows = tuple(context.shown[place] for place in asked.places)
    ids = tuple(index.ids[row] for row in rows)
    if asked.form == "choose":
        return Reading(Patch(choose=ids[0]), aside="choice")
    reading = read_request(parse, context, index, index.currency, rows)
    if asked.form == "dismiss" or (
        parse.has("cheaper") and max(ABOUT_PRODUCTS, key=parse.acts.__getitem__) != "similar"
    ):
        return replace(reading, patch=replace(reading.patch, dismiss=() if parse.has("cheaper") else ids))
    return replace(reading, patch=replace(reading.patch, like=None if reading.patch.opens else ids[0]))


def _in_the_outfit(places: tuple[int, ...], context: Context, index: Index) -> tuple[int, ...]:
    """ "The shoes" are the pair in the outfit, not its alternatives."""
    worn = index.rows_of([shelf[0] for shelf in context.shelves.values() if shelf]).tolist()
    return (
        tuple(place for place in places if place in range(len(context.shown)) and context.shown[place] in worn)
        or places
    )


def _wants_another_colour(parse: Parse, asked: Inquiry, context: Context, index: Index) -> bool:
    """ "Does it come in green?" is a search where no card is singled out, and each colour is a listing of its own."""
    colors = [want for want in asked.wants if want.attribute == "color"]
    is_of_range = "in" in parse.words and not parse.words.isdisjoint(_OFFERING)
    if not (colors and is_of_range) or context.inquiry or len(context.on_show) > 1:
        return False
    return not any(
        index.product(row).variants or index.facets.matches(want)[row] for row in context.shown for want in colors
    )


def _is_general(parse: Parse, context: Context) -> bool:
    subjects = [one for one in parse.terms if one.term.value in advice.notes() and one.term.attribute != "kind"]
    is_a_toss_up = len(subjects) > 1 and {"or", "?"} <= parse.words and not parse.words.isdisjoint(_WEIGHING)
    if parse.having("pointer") or (parse.chance("knowledge", *_ASKING) < 0.5 and not is_a_toss_up):
        return False
    if parse.act == "knowledge":
        points = "the" in parse.words and not parse.words.isdisjoint(_ON_SHOW)
        return not (context.shown and points and any(one.role == "card" for one in subjects))
    is_described = "the" in parse.words and any(one.role == "card" for one in subjects)
    is_of_cards = context.shown and (parse.words & _ON_SHOW or is_described)
    materials = [one for one in subjects if one.term.attribute != "feature"]
    # With no article, "is suede..." speaks of all suede.
    opens_with_one = any(
        one.term.first > 0 and parse.tokens[one.term.first - 1].word in _BEFORE_A_SUBJECT for one in materials
    )
    return (opens_with_one and not parse.words & {*_ON_SHOW, "which", "any", "the"}) or (
        len(materials) > 1 and not is_of_cards
    )


def _act(parse: Parse, context: Context, index: Index) -> str | None:
    likeliest, points = max(ABOUT_PRODUCTS, key=parse.acts.__getitem__), bool(parse.having("pointer"))
    if (points and parse.act in _ASKING_OF_A_CARD) or _answers_which(parse, context):
        return "question"
    if parse.tokens[0].word == "compare" and not _names_another_kind(parse, context):
        return "compare"
    if parse.act == "service":
        is_of_stock = "stock" in asked_in(parse, index.currency).topics
        return "question" if is_of_stock and (points or len(index.variants)) else None
    if parse.act not in (*ABOUT_PRODUCTS, *REQUESTS) or _names_another_kind(parse, context):
        return None
    if context.is_outfit and parse.tokens[0].word in ("can", "could") and _would_change_a_piece(parse):
        return None
    if parse.chance(*ABOUT_PRODUCTS) > parse.chance(*REQUESTS):
        # Nothing is saved on a toss-up that may as well be a question.
        is_asked = parse.tokens[0].word in _QUESTION_WORDS and parse.acts[likeliest] < 0.5
        return "advice" if likeliest == "choose" and is_asked else likeliest
    wants_nothing = not any(one.role in (*WANTED, *AVOIDED) for one in parse.terms if one.term.is_content)
    is_of_cards = points or (wants_nothing and "which" in parse.words)
    if is_of_cards and likeliest in _ASKING and "?" in parse.words and parse.acts[likeliest] > 0.1:
        return likeliest
    return ("dismiss" if likeliest == "dismiss" else parse.act) if points else None


def _would_change_a_piece(parse: Parse) -> bool:
    """ "Could the shirt be blue?", but not "can the shirt be tumble dried?"."""
    return "be" in parse.words and bool(
        parse.having("color", "ask", *WANTED) or parse.having("material", "ask", *WANTED)
    )


def _names_another_kind(parse: Parse, context: Context) -> bool:
    """Among socks, "a blazer" is a new search, unless the model is sure that it was meant as a card."""
    held = [kind for place in context.on_show for kind in context.state.items[place].values("kind")]
    named = [
        one.term.value
        for one in parse.having("kind", "card", *WANTED)
        if not ((concept := lexicon.concept_of("kind", one.term.value)) and concept.part)
    ]
    same_department = any(
        lexicon.are_near(name, kind) or ({name, kind} <= lexicon.concepts().keys() and lexicon.is_piece_of(name, kind))
        for name in named
        for kind in held
    )
    sure = 0.98 if parse.having("kind", *WANTED) else 0.8
    return (
        bool(named and held)
        and not (same_department or parse.having("pointer"))
        and parse.chance(*ABOUT_PRODUCTS) < sure
    )


def _answers_which(parse: Parse, context: Context) -> bool:
    names_a_card = parse.having("pointer") or ("the" in parse.words and any(one.term.is_content for one in parse.terms))
    return bool(context.inquiry and context.inquiry.candidates and names_a_card) and only_points(parse)


def _follows_up(parse: Parse, asked: Inquiry, last: Inquiry) -> bool:
    """ "And the third?" asks again what was last asked."""
    if asked.asks_something or len(parse.tokens) >= _FOLLOW_UP_WORDS or parse.words & {"tell", "describe", "more"}:
        return False
    # After "which is cheapest?", "and the best rated?" is a new question.
    asks_anew = ranked_by(parse) and last.topics in (("price",), ("rating",))
    return asked.form == "describe" and last.form in ("fact", "which") and not asks_anew


def _several_questions(parse: Parse, context: Context, index: Index) -> Inquiry | None:
    """Each question keeps to its own card, or else to that of the one before."""
    found: list[Inquiry] = []
    meant: list[tuple[int, ...]] = []
    for clause in clauses_of(parse):
        meant = cards_meant(clause, context, index) or meant
        if (asked := asked_in(clause, index.currency)).asks_something:
            if not meant or any(len(places) != 1 for places in meant):
                return None
            found.append(_placed(asked, meant, clause, context))
    return replace(found[0], others=tuple(found[1:])) if len(found) > 1 else None


def _placed(asked: Inquiry, meant: list[tuple[int, ...]], parse: Parse, context: Context) -> Inquiry:
    weighs = asked.form in ("compare", "which", "advice", "value")
    takes_all = (weighs and len(meant) == 1) or (asked.form != "choose" and bool(parse.words & {"all", "both", "any"}))
    takes_all |= asked.form == "dismiss" and "ones" in parse.words
    unclear = [places for places in meant if len(places) > 1 and not takes_all]
    places = (*asked.places, *(place for places in meant if places not in unclear for place in places))
    if unclear:
        return replace(asked, places=tuple(dict.fromkeys(places)), candidates=unclear[0])
    everything, last = tuple(range(len(context.shown))), context.inquiry
    spoken_of = last.places if last and 1 < len(last.places) < len(everything) and "these" not in parse.words else ()
    if not places and weighs:
        is_of_one = asked.form == "value" and "worth" in parse.words and "which" not in parse.words
        places = spoken_of or (
            (context.focus,) if is_of_one else everything[: _COMPARED if asked.form == "compare" else None]
        )
    elif not places:
        several = bool(parse.words & _PLURAL) and asked.form in ("fact", "describe")
        is_of_a_pair = last is not None and len(last.places) == 1 and parse.words.isdisjoint(("any", "all", "each"))
        places = (spoken_of or everything) if several and not is_of_a_pair else (context.focus,)
    elif len(places) == 1 and asked.form == "which" and not asked.leaning and parse.act == "question":
        asked = replace(asked, form="fact")  # "Which colour is #2?"
    elif len(places) == 1 and asked.form in ("compare", "which"):
        places = (context.focus, *places) if places != (context.focus,) else (*places, *everything[:_COMPARED])
    return replace(asked, places=tuple(dict.fromkeys(places)))
