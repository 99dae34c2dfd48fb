"""What a question asks of a product, whichever card it is about."""

from dataclasses import replace

from copilot import lexicon
from copilot.lexicon import advice
from copilot.records.inquiry import Form, Inquiry
from copilot.records.patch import Want
from copilot.understanding.figures import figures_in
from copilot.understanding.parse import Parse
from copilot.understanding.references import ranked_by
from copilot.understanding.tagger import Tagged
from copilot.understanding.wanting import SURE

# With any of these, "Yes" could be taken to say more than the listing does, or the opposite.
_OPEN_ENDED = {
    "or", "enough", "very", "too", "not", "no", "isnt", "arent", "doesnt", "without", "free", "how", "what", "whats",
    "where", "why", "which", "really", "fully", "completely", "fake", "inside", "inner", "removable", "detachable",
}  # fmt: skip
_OPENS_A_QUESTION = {"is", "are", "does", "do", "has", "can", "will", "what", "whats", "how", "who", "which", "where"}
_TOPIC_NAMES = {"budget": "price", "style": "pattern", "use": "occasion", "feature": ""}
_FIGURE_TOPICS = {"price": ("price",), "stars": ("rating",), "%": ("material", "price")}
_MEASURE_TOPICS = ("dimensions", "capacity", "length", "heel", "weight", "size", "fit")
_FIGURED = {"price", "rating", "reviews", "capacity", "length", "heel", "weight", "dimensions"}
_ONLY_QUALIFY = {"real", "genuine", "actual", "ok", "okay", "worth", "extra", "difference", "different", "compare"}


def clauses_of(parse: Parse) -> list[Parse]:
    """One for each question in the message."""
    groups: list[list[Tagged]] = [[]]
    for before, one in zip([None, *parse.terms], parse.terms, strict=False):
        if (
            before
            and before.term.text in ("and", "?", ",", ".", ";", "also")
            and one.term.text.split()[0] in _OPENS_A_QUESTION
        ):
            groups.append([])
        groups[-1].append(one)
    return [_Clause(parse.message, parse.tokens, terms, parse.acts, parse.claimed) for terms in groups]


class _Clause(Parse):
    @property
    def words(self) -> set[str]:
        return {token.word for token in self.tokens[self.terms[0].term.first : self.terms[-1].term.last]}


def asked_in(parse: Parse, currency: str) -> Inquiry:
    """With no places as yet."""
    figures = list(figures_in(parse, currency)) if parse.act != "advice" else []
    used = [one for _, terms in figures for one in terms]
    terms = [one for one in parse.terms if one not in used and one.term.attribute != "pointer"]
    asked = [one for one in terms if one.role not in ("card", "mention")]
    if parse.having("pointer") and parse.act == "question" and not figures and all(one.role == "none" for one in asked):
        # A number has named the card already, so the other terms are what is asked of it.
        asked = [one for one in terms if one.role != "mention" and not one.term.kind]
    topics, rest = _topics(parse, asked)
    for figure, _ in figures:
        topics = [topic for topic in topics if topic not in _FIGURE_TOPICS.get(figure.unit, _MEASURE_TOPICS)]
    if sort := ranked_by(parse):
        topics = [
            topic for topic in topics if topic != ("rating" if sort == "rating" else "price") or "much" in parse.words
        ]
    if topics:
        # "The chain" in "how long is the chain?" is no second question.
        parts = lexicon.word_list("vague_alone").union(*advice.measured().values())
        rest = [one for one in rest if one.term.text not in parts and (one.term.meanings or one.confidence > SURE)]
    wants = _wants(rest, unmarked=not (topics or figures) and parse.act == "question")
    if any(want.attribute in ("color", "material", "size") for want in wants):
        topics = [topic for topic in topics if topic not in ("stock", *(want.attribute for want in wants))]
    has_a_count = any(one.term.attribute == "number" for one in rest) and not figures
    less, more = (not parse.words.isdisjoint(advice.word_list(name)) for name in ("less", "more"))
    inquiry = Inquiry(
        places=(),
        form="fact",
        topics=tuple(topics),
        wants=wants,
        figures=tuple(dict.fromkeys(figure for figure, _ in figures)),
        qualities=advice.qualities_in([word for one in asked for word in one.term.text.split()]),
        yes_or_no=_OPEN_ENDED.isdisjoint(one.term.text for one in asked) and not has_a_count,
        leaning=-1 if less else int(more),
    )
    return replace(inquiry, form=_form(parse, inquiry))


def general_question(parse: Parse) -> Inquiry:
    """Its wants are the materials or styles asked about, known or not."""
    noted = [one for one in parse.terms if one.term.value in advice.notes() and one.term.meanings]
    # In "are suede boots waterproof?" the subject is suede.
    materials = [one for one in noted if one.term.attribute in ("material", "style")]
    subjects = materials or [one for one in noted if one.term.kind] or noted
    rest = [one for one in parse.terms if one not in subjects]
    unknown = [
        Want("word", one.term.text)
        for one in rest
        if one.role == "ask" and one.term.attribute in ("word", "material", "filler") and len(subjects) < 2
        if not advice.qualities_in(one.term.text.split())
    ]
    said = [word for one in rest for word in (*one.term.text.split(), *[one.term.value] * bool(one.term.meanings))]
    wants = (*dict.fromkeys(one.term.meanings[0] for one in subjects), *unknown)
    return Inquiry((), "knowledge", wants=wants, qualities=advice.qualities_in(said))


def _form(parse: Parse, asked: Inquiry) -> Form:
    has_a_figure = not _FIGURED.isdisjoint(asked.topics) and asked.leaning != 0
    if parse.act == "advice" or (parse.act == "compare" and "better" in parse.words and not asked.asks_something):
        is_value = not parse.words.isdisjoint(advice.word_list("value"))
        if has_a_figure and not is_value:
            return "which"
        return "value" if is_value else "advice"
    if asked.asks_something and (parse.act == "compare" or parse.words & {"which", "than"}):
        return "which" if (asked.leaning and not asked.figures) or "which" in parse.words else "fact"
    return "compare" if parse.act == "compare" else "fact" if asked.asks_something else "describe"


def _topics(parse: Parse, asked: list[Tagged]) -> tuple[list[str], list[Tagged]]:
    """The topics in the order asked, and the terms that are none."""
    free = {place for one in asked for place in range(one.term.first, one.term.last)}
    said = [token.word if place in free else "" for place, token in enumerate(parse.tokens)]
    found: dict[int, str] = {}
    rest = list(asked)
    for topic, phrases in advice.topic_phrases("said").items():
        for places in advice.found(said, phrases):
            under = [one for one in asked if one.term.first < places.stop and places.start < one.term.last]
            # "Long sleeves" is a want, though "sleeves" is a topic.
            if all(places.start <= one.term.first and one.term.last <= places.stop for one in under):
                found[places.start] = topic
                rest = [one for one in rest if one not in under]
    found |= {
        one.term.first: _TOPIC_NAMES.get(one.term.value, one.term.value)
        for one in rest
        if one.term.attribute == "topic"
    }
    if "where" in parse.words and "made" in parse.words:
        found[len(said)] = "origin"
    topics = list(dict.fromkeys(filter(None, (found[place] for place in sorted(found)))))
    if {"warranty", "heel"} & {*topics}:
        topics = [topic for topic in topics if topic not in ("length", "dimensions")]
    if "capacity" in topics and "much" in parse.words:
        topics = [topic for topic in topics if topic != "price"]
    return topics, [one for one in rest if one.term.attribute != "topic"]


def _wants(terms: list[Tagged], *, unmarked: bool) -> tuple[Want, ...]:
    """`unmarked`: failing all else, words that the model gave no role will do."""
    content = [one for one in terms if one.term.attribute != "budget" and one.term.text not in _ONLY_QUALIFY]
    content = [one for one in content if one.term.meanings or one.term.attribute == "word"]
    marked = [one for one in content if one.role != "none" or (one.term.meanings and not one.term.kind)]
    is_real = any(one.term.text in ("real", "genuine") for one in terms)
    wants: list[Want] = []
    for one in marked or (content if unmarked else []):
        if one.term.attribute in ("word", "kind"):
            # "Does it come with a blouse?" asks whether the listing mentions one, not whether it is one.
            wants.append(Want("word", one.term.text))
        else:
            want = one.term.meanings[0]
            is_qualified = is_real and want.attribute in ("material", "color")
            wants.append(replace(want, said=f"real {want.said}") if is_qualified else want)
    return tuple(dict.fromkeys(wants))
