"""Answers a question about products on show from their listings, or says that the listing does not say."""

from collections.abc import Sequence

import numpy as np

from copilot import lexicon
from copilot.base.text import joined, quoted, shortened
from copilot.dialogue.cards import excerpt_for, excerpt_with, main_value
from copilot.dialogue.comparison import differences, price_label, rating_label
from copilot.dialogue.offers import variant_choices, variant_fact
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.memory.labels import want_label
from copilot.records.patch import Attribute, Want
from copilot.search.ordering import sort_key
from copilot.understanding.reading import Inquiry

_FACET_TOPICS: dict[str, tuple[Attribute, str | None]] = {
    "material": ("material", None),
    "color": ("color", None),
    "care": ("feature", "care"),
}
_TOPIC_PHRASES = {
    "size": ("size",),
    "fit": ("true to size", "runs small", "runs large", "size up", "size down", "fit"),
    "weight": ("weight", "weigh", "ounce", "gram"),
    "dimensions": ("dimensions", "measure", "inch", "cm", "capacity"),
}
_COMPARED_FACTS = 5
_MOST_QUOTED = 3


def answer(index: Index, inquiry: Inquiry, shown: Sequence[int]) -> tuple[str, int | None]:
    """The answer, and the place of the product that it is chiefly about."""
    rows = {place + 1: shown[place] for place in inquiry.places}
    if not rows:
        return f"The list only goes up to #{len(shown)}. Which one did you mean?", None
    if inquiry.form == "compare":
        text = _comparison(index, rows)
    elif inquiry.form == "describe":
        text = " ".join(_description(index, number, row) for number, row in list(rows.items())[:_MOST_QUOTED])
    elif len(rows) > 1 and (inquiry.form == "which" or inquiry.wants):
        text, number = _which(index, rows, inquiry)
        return text, number - 1
    else:
        facts = [_on_topic(index, rows, topic) for topic in inquiry.topics]
        facts += [fact for number, row in rows.items() for fact in _facts(index, number, row, inquiry)]
        text = " ".join(dict.fromkeys(facts))
    return text, inquiry.places[0]


def _facts(index: Index, number: int, row: int, inquiry: Inquiry) -> list[str]:
    stated = [want for want in inquiry.wants if index.facets.matches(want)[row]]
    # Of "leather or suede?", the one that it is answers both.
    settled = {want.attribute for want in stated if not inquiry.yes_or_no} & {"material", "color"}
    wants = [want for want in inquiry.wants if want in stated or want.attribute not in settled]
    affirm = inquiry.yes_or_no and len(stated) == len(wants)
    facts = {want: _fact(index, number, row, want, affirm=affirm and want == wants[0]) for want in wants}
    said = [fact for fact in facts.values() if fact]
    unknown = [want for want in wants if not facts[want]]
    return [*said, _nothing_definite(number, unknown)] if unknown else said


def _fact(index: Index, number: int, row: int, want: Want, *, affirm: bool) -> str | None:
    if by_variant := variant_fact(index, number, row, want):
        return by_variant
    level, product = index.facets.standing(want)[row], index.product(row)
    excerpt, concept = excerpt_for(product, want), lexicon.concept_of(*want.key)
    if level >= Level.MENTIONED and excerpt:
        # A plain word may be mentioned without being affirmed, so only the quote is offered.
        yes = affirm and bool(concept or want.attribute == "size")
        return f"{'Yes. ' * yes}The listing for #{number} says: “{excerpt}”."
    if concept and not excerpt:
        stated = [main_value(index, row, want.attribute, concept.axis)] if concept.axis else []
        others = [*stated, *lexicon.ancestry(concept.name)[1:]]
        excerpt = next(
            filter(None, (excerpt_for(product, Want(want.attribute, name)) for name in others if name)), None
        )
    if level == Level.CONTRADICTS and excerpt:
        return f"It seems not. The listing for #{number} says: “{excerpt}”."
    return f"{_nothing_definite(number, [want])} The closest it comes is: “{excerpt}”." if excerpt else None


def _nothing_definite(number: int, wants: Sequence[Want]) -> str:
    return f"The listing for #{number} doesn't say anything definite about {quoted(map(want_label, wants), 'or')}."


def _on_topic(index: Index, rows: dict[int, int], topic: str) -> str:
    said = list(filter(None, (_topic(index, number, row, topic) for number, row in rows.items())))
    if not said and len(rows) == 1:
        return f"The listing for #{min(rows)} doesn't say anything about {topic}."
    if not said:
        return f"None of those listings says anything about {topic}."
    if len(said) > _MOST_QUOTED:
        return " ".join([*said[:_MOST_QUOTED], "Ask about any other by its number."])
    return " ".join(said + ["The rest don't say."] * (len(said) < len(rows)))


def _topic(index: Index, number: int, row: int, topic: str) -> str | None:
    product = index.product(row)
    if topic == "price":
        return f"#{number} has no price listed." if product.price is None else f"#{number} is {price_label(product)}."
    if choices := variant_choices(index, number, row, topic):
        return choices
    if topic == "rating":
        return f"#{number} has {rating_label(product)}."
    if topic == "brand" and product.brand:
        return f"#{number} is by {product.brand}."
    excerpt = excerpt_with(product, _TOPIC_PHRASES[topic]) if topic in _TOPIC_PHRASES else None
    if topic in _FACET_TOPICS and (value := main_value(index, row, *_FACET_TOPICS[topic])):
        excerpt = excerpt_for(product, Want(_FACET_TOPICS[topic][0], value))
    return f"The listing for #{number} says: “{excerpt}”." if excerpt else None


def _which(index: Index, rows: dict[int, int], inquiry: Inquiry) -> tuple[str, int]:
    first = min(rows)
    if inquiry.wants:
        label = joined(map(want_label, inquiry.wants))
        having = [
            number for number, row in rows.items() if all(index.facets.matches(want)[row] for want in inquiry.wants)
        ]
        if not having:
            return f"None of those listings says “{label}”.", first
        which = f"{joined(f'#{number}' for number in having)} {'match' if having[1:] else 'matches'} “{label}”."
        quote = _fact(index, having[0], rows[having[0]], inquiry.wants[0], affirm=False)
        return " ".join(filter(None, [which, quote, "The others don't say so." * (len(having) < len(rows))])), having[0]
    products = {number: index.product(row) for number, row in rows.items()}
    priced = {number: product.price for number, product in products.items() if product.price is not None}
    if "price" in inquiry.topics and priced:
        low, high = min(priced, key=priced.__getitem__), max(priced, key=priced.__getitem__)
        cheapest, dearest = price_label(products[low]), price_label(products[high])
        if cheapest == dearest:
            return _on_topic(index, rows, "price"), first
        text = f"#{low} is the cheapest at {cheapest}, and #{high} the dearest at {dearest}."
        return text.replace(" at from ", " from "), low
    if set(inquiry.topics) - {"rating"}:
        return _on_topic(index, rows, inquiry.topics[0]), first
    rated = list(rows)[sort_key(index, "rating", np.array(list(rows.values()))).argmax()]
    rating = (
        f"#{rated} is the best reviewed, with {rating_label(products[rated])}."
        if products[rated].rating
        else "None of them has ratings yet."
    )
    return (rating, rated) if inquiry.topics else (f"#{first} is the closest to what you asked for. {rating}", first)


def _comparison(index: Index, rows: dict[int, int]) -> str:
    table = differences(index, [index.product(row) for row in rows.values()])
    if not table:
        return "Their listings give the same price, rating and details."
    lines = [
        f"{name}: " + "; ".join(f"#{number} {cell}" for number, cell in zip(rows, cells, strict=True))
        for name, cells in table.items()
    ]
    return "\n".join(["Here's where their listings differ.", *lines[:_COMPARED_FACTS]])


def _description(index: Index, number: int, row: int) -> str:
    product = index.product(row)
    text = shortened("; ".join(product.features) or " ".join(product.description), 240)
    summary = (
        f"#{number} is {shortened(product.title, 90) or 'untitled'}: {price_label(product)}, {rating_label(product)}."
    )
    return f"{summary} The listing says: “{text}”" if text else summary
