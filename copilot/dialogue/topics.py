"""What a listing says on a topic: its price, its fabric, how it is washed."""

import re

from copilot.base.text import fold, joined, words
from copilot.dialogue.cards import main_value
from copilot.dialogue.comparison import price_label, rating_label, stated_fabric
from copilot.dialogue.excerpts import cut, details, excerpt_for, lines_of, pattern_for, says
from copilot.dialogue.figures import measures_of, stated_shares
from copilot.dialogue.offers import is_sold_out, settled_options, variant_choices
from copilot.index.catalog_index import Index
from copilot.lexicon import advice
from copilot.records.patch import Attribute, Want
from copilot.records.product import Product

_FACETS: dict[str, Attribute] = {"material": "material", "color": "color", "audience": "audience", "occasion": "use"}
# The unit in which each is compared, and what it is a measure of.
MEASURED = {"capacity": ("litre", ""), "length": ("inch", "length"), "heel": ("inch", "heel")}
TOPIC_LABELS = {"color": "colour", "origin": "where it is made", "audience": "who it is for", "warranty": "a warranty"}
_AS_OF = "when the shop exported its catalog"
_NUMERIC = ("dimensions", "length")
_BESIDE_THE_POINT = re.compile(r"\b(?:package|model (?:is|wears|height)|the model|size chart|sleeve length)\b")
_MADE_IN = re.compile(r"\b[Mm]ade [Ii]n (?:the )?[A-Z]")


def on_topic(index: Index, number: int, row: int, topic: str) -> str | None:
    product = index.product(row)
    if topic == "price":
        return f"#{number} has no price listed." if product.price is None else f"#{number} is {price_label(product)}."
    if topic in ("rating", "reviews"):
        return f"#{number} has {rating_label(product)}."
    if topic == "brand" and product.brand:
        return f"#{number} is by {product.brand}."
    if topic == "stock":
        # A catalog in which nothing is sold out shows no sign of keeping stock.
        return None if index.variants.in_stock.all() else _stock(number, product)
    if choices := variant_choices(index, number, row, topic):
        return choices
    excerpts = _facet(index, row, topic) if topic in _FACETS else _lines_on(product, topic)
    return says(number, *excerpts) if excerpts else None


def _stock(number: int, product: Product) -> str | None:
    if not product.variants:
        return None
    if is_sold_out(product):
        return f"#{number} was sold out {_AS_OF}."
    gone = [" ".join(each.options.values()) for each in product.variants if not each.in_stock]
    if options := settled_options(product):
        return f"#{number} was in stock in {options} {_AS_OF}."
    but = "some of its options" if len(gone) > 3 or not all(gone) else joined(gone)
    return f"#{number} was in stock {_AS_OF}" + f", except in {but}" * bool(gone) + "."


def _facet(index: Index, row: int, topic: str) -> list[str]:
    product, value = index.product(row), main_value(index, row, _FACETS[topic])
    if topic == "material":
        fibre = main_value(index, row, "material", "fibre")
        if fibre and (shares := stated_shares(product, fibre)):
            return list(shares.values())[:2]
        if fabrics := stated_fabric(product):
            return [cut(f"{key}: {text}") for key, text in fabrics.items()][:3]
    names = {topic, TOPIC_LABELS.get(topic)}
    stated = [cut(line) for line in details(product) if line.partition(":")[0].lower() in names]
    return stated[:1] or list(filter(None, [value and excerpt_for(product, Want(_FACETS[topic], value))]))


def _lines_on(product: Product, topic: str) -> list[str]:
    if topic in MEASURED and (measures := measures_of(product, *MEASURED[topic])):
        return list(measures.values())[:2]
    lines = [line for line in lines_of(product) if topic == "sleeves" or not _BESIDE_THE_POINT.search(line.lower())]
    if topic == "origin" and (made := [cut(line, at.start()) for line in lines if (at := _MADE_IN.search(line))]):
        return made[:1]
    phrases = advice.topic_phrases("listed").get(topic, (topic,))
    if named := [
        line for line in details(product) if " ".join(words(line.partition(":")[0])) in phrases and line in lines
    ]:
        return [cut(named[0])]
    for pattern in (pattern_for([phrase]) for phrase in phrases):
        found = [(line, match) for line in lines if (match := pattern.search(fold(line)))]
        # Of two lines on a warranty or a weight, the one with a figure says more.
        found.sort(key=lambda pair: not re.search(r"\d", pair[0]) and topic in ("warranty", "weight", *_NUMERIC))
        if found and (topic not in _NUMERIC or re.search(r"\d|length", found[0][0].lower())):
            return [cut(found[0][0], found[0][1].start())]
    return []
