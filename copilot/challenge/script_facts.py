"""Which facts the challenge's scripted shopper knows about a product, and what it calls the category."""

import re
from collections.abc import Iterable

import numpy as np

from copilot.base.text import words
from copilot.index.arrays import Arrays, Records
from copilot.index.sequences import span_hash
from copilot.records.product import Product

FACT_CHARACTERS = 180
_MATERIALS = "cotton|polyester|nylon|leather|wool|spandex|silk|rayon|fabric"
_MATERIAL = re.compile(rf"\b({_MATERIALS})\b", re.IGNORECASE)
_COLOR = re.compile(r"\b(black|white|blue|red|pink|green|brown|gray|grey|purple|yellow|orange)\b", re.IGNORECASE)
_ROOT_CATEGORIES = {"clothing", "clothing shoes & jewelry", "clothing, shoes & jewelry"}
_CLASSES = {
    "budget": re.compile(r"budget|(?:\$|<=|under)\s*\d"),
    "material": re.compile(_MATERIALS),
    "color": re.compile("color|black|white|blue|red|pink|green"),
    "size": re.compile("size|sizing|width|wide|narrow"),
    "style": re.compile("department|style|fit|sleeve|neck"),
    "use_case": re.compile("hiking|running|gym|winter|outdoor|work"),
}
FACT_CLASSES = (*_CLASSES, "feature")


def hard_and_soft_facts(product: Product) -> tuple[list[str], list[str]]:
    facts = [feature for feature in product.features if feature]
    facts += [f"{key}: {value}" for key, value in product.details.items() if value]
    details = [f"{key} {value}" for key, value in product.details.items()]
    text = " ".join(
        [product.title, *product.features, *details, *product.description, *product.categories, product.brand or ""]
    )
    if material := _MATERIAL.search(text):
        facts.insert(0, material[1].lower())
    if color := _COLOR.search(text):
        facts.insert(1, f"color: {color[1].lower()}")
    if product.price_text:
        facts.append(f"budget around ${product.price_text}")
    kept: list[str] = []
    for fact in map(_tidy, facts):
        if fact and fact not in kept:
            kept.append(fact)
            if len(kept) == 4:
                break
    kept = kept or [_tidy(product.title)]
    return kept[:2], kept[2:] or kept[:1]


def category_word(product: Product) -> str:
    parts = [part.strip() for entry in product.categories for part in entry.split(",")]
    kept = [part for part in parts if part and part.lower() not in _ROOT_CATEGORIES]
    return " ".join(kept[-2:]) or "clothing item"


def fact_class(fact: str) -> str:
    lowered = fact.lower()
    return next((name for name, pattern in _CLASSES.items() if pattern.search(lowered)), "feature")


def build_script_cards(products: Iterable[Product]) -> Arrays:
    """Each product's card: two hard facts, two soft ones and its category word, as numbers. Number 0 is "none"."""
    numbers = {"": 0}
    cards = []
    for product in products:
        hard, soft = hard_and_soft_facts(product)
        texts = [*[*hard, ""][:2], *[*soft, ""][:2], category_word(product)]
        cards.append([numbers.setdefault(text, len(numbers)) for text in texts])
    hashes = np.array([span_hash(words(text)) for text in numbers], np.uint64)
    order = np.argsort(hashes, kind="stable")
    return Records.pack("facts", numbers) | {
        "cards": np.array(cards, np.int32).T.copy(),
        "fact_classes": np.array([FACT_CLASSES.index(fact_class(text)) for text in numbers], np.int8),
        "fact_hashes": hashes[order],
        "facts_by_hash": order.astype(np.int32),
    }


def _tidy(fact: str) -> str:
    return " ".join(fact.split()).strip(" -;,.")[:FACT_CHARACTERS].rstrip()
