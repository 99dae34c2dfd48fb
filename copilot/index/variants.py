"""Every variant's options, price and stock as arrays, and how each variant stands against a want."""

import json
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property, lru_cache

import numpy as np

from copilot.base.text import words
from copilot.index.arrays import Arrays, as_array
from copilot.index.facets import Facets
from copilot.index.levels import Level
from copilot.index.listed_sizes import SIZE_OPTIONS, option_sizes, size_standing
from copilot.index.skus import NO_VARIANT, Skus, sku_arrays
from copilot.lexicon import Concept, concept_of, family, listing_phrases, neighbours, shopper_phrases
from copilot.records.patch import Attribute, Want
from copilot.records.product import Product, Variant

# What an option can decide.
BY_VARIANT: tuple[Attribute, ...] = ("color", "material", "style", "feature", "size", "word")
_COLUMNS = ("row", "price", "in_stock", "sale_price", "sale_starts", "sale_ends", "color", "size", "other")
_CACHED_WANTS = 128
_LONGEST_OPTION = 200
_LONGEST_PHRASE = 4


def build_variants(products: Iterable[Product]) -> Arrays:
    """A listing with no variants has none here. Each distinct colour, set of sizes and other option has a number."""
    facts, codes = array("d"), []
    texts: dict[str, int] = {"": 0}
    sizes: dict[tuple[str, ...], int] = {(): 0}
    currency, count = "", 0
    for row, product in enumerate(products):
        currency = product.currency
        if product.id not in (str(row + 1), f"row-{row + 1}"):
            codes.append((product.id, row, NO_VARIANT))
        codes += [(product.details["SKU"], row, NO_VARIANT)] if "SKU" in product.details else []
        for variant in product.variants:
            others = ", ".join(value for name, value in variant.options.items() if name not in ("Color", *SIZE_OPTIONS))
            color, other = (
                texts.setdefault(text[:_LONGEST_OPTION], len(texts))
                for text in (variant.options.get("Color", ""), others)
            )
            size = sizes.setdefault(option_sizes(variant.options, product.title), len(sizes))
            facts.extend((row, variant.price or np.nan, variant.in_stock, *_sale(variant), color, size, other))
            codes += [(code, row, count) for code in variant.id.split(",")]
            count += 1
    columns = dict(zip(_COLUMNS, np.frombuffer(facts).reshape(-1, len(_COLUMNS)).T, strict=True))
    types = {"price": np.float64, "sale_price": np.float64, "in_stock": bool}
    return (
        {f"variant_{name}": column.astype(types.get(name, np.int32)) for name, column in columns.items()}
        | {"variant_texts": as_array(list(texts)), "variant_sizes": as_array(list(sizes))}
        | {"currency": as_array(currency)}
        | sku_arrays(codes)
    )


def _sale(variant: Variant) -> tuple[float, int, int]:
    """Its price, first day and last day."""
    try:
        first, last = variant.sale_starts or date.min.isoformat(), variant.sale_ends or date.max.isoformat()
        return variant.sale_price or np.nan, date.fromisoformat(first).toordinal(), date.fromisoformat(last).toordinal()
    except ValueError:
        return np.nan, 0, 0


class Variants:
    def __init__(self, arrays: Arrays, facets: Facets, skus: Skus) -> None:
        self._arrays, self._facets, self._skus = arrays, facets, skus
        self.rows, self.in_stock = arrays["variant_row"], arrays["variant_in_stock"]
        # A product's variants stand together. These are the rows that have any, and where theirs start and end.
        self.starts = np.flatnonzero(np.diff(self.rows, prepend=-1))
        self.owners, self.counts = self.rows[self.starts], np.diff(self.starts, append=len(self.rows))
        # Search keeps its latest views of the index here, so that they go when the index does.
        self.views: dict[object, object] = {}
        self.prices_on = lru_cache(2)(self._find_prices)
        self.cheapest_first = lru_cache(2)(lambda day: np.lexsort((self.prices_on(day), self.rows)))
        self._standing = lru_cache(_CACHED_WANTS)(self._find_standing)
        self._ruled_out = lru_cache(_CACHED_WANTS)(self._find_ruled_out)

    def __len__(self) -> int:
        return len(self.rows)

    def standing(self, want: Want) -> np.ndarray | None:
        """A Level for every variant; None where no option bears on it, so that each stands as its listing does."""
        return self._standing(*want.key) if want.attribute in BY_VARIANT else None

    def ruled_out(self, exclusion: Want) -> np.ndarray | None:
        return self._ruled_out(*exclusion.key) if exclusion.attribute in BY_VARIANT else None

    def most(self, values: np.ndarray) -> np.ndarray:
        """For every variant, the highest value among its product's."""
        return np.repeat(np.maximum.reduceat(values, self.starts), self.counts)

    def _find_prices(self, day: date) -> np.ndarray:
        starts, ends, sale = (self._arrays[f"variant_sale_{name}"] for name in ("starts", "ends", "price"))
        is_on = (starts <= day.toordinal()) & (day.toordinal() <= ends) & (sale > 0)
        return np.where(is_on, sale, self._arrays["variant_price"])

    def _find_standing(self, attribute: Attribute, value: str) -> np.ndarray | None:
        if (
            attribute not in ("color", "size")
            and not self._saying(attribute, value).any()
            and not self._coded(attribute, value).size
        ):
            return None
        listed = self._facets.standing(Want(attribute, value)).take(self.rows)
        if attribute == "size":
            best = [max((size_standing(value, size) for size in each), default=Level.SILENT) for each in self._sizes]
            numbers = self._arrays["variant_size"]
            return np.where(numbers > 0, np.array(best, np.uint8).take(numbers), listed)
        has = self._having(attribute, value)
        if attribute == "color":
            colors = self._arrays["variant_color"]
            # An option beats prose. Only the title can vouch for a name that we do not know, such as "Phantom".
            unknown = np.where(listed == Level.TITLED.value, listed, np.minimum(listed, Level.NEAR.value))
            known = np.where(self._naming(neighbours(value))[colors], Level.NEAR.value, Level.CONTRADICTS.value)
            others = np.where(
                self._is_known_color[colors], known, np.where(self.most(has), Level.CONTRADICTS.value, unknown)
            )
            levels = np.where((colors > 0) | self.most(has), others, listed)
        else:
            # What another variant is, this one is not, unless the title says so of them all.
            is_sku = self._coded(attribute, value).size > 0
            differs = self.most(has) & ((listed < Level.TITLED.value) | is_sku)
            levels = np.where(differs, Level.CONTRADICTS.value, listed)
        return np.where(has, np.maximum(listed, Level.LISTED.value), levels).astype(np.uint8)

    def _find_ruled_out(self, attribute: Attribute, value: str) -> np.ndarray:
        exclusion = Want(attribute, value)
        listed = self._facets.ruled_out(exclusion)[self.rows]
        if attribute == "size":
            only = [all(size_standing(value, size) >= Level.MENTIONED for size in each) for each in self._sizes]
            numbers = self._arrays["variant_size"]
            return np.where(numbers > 0, np.array(only)[numbers], listed)
        has = self._having(attribute, value)
        if attribute == "color":
            return np.asarray(has | (listed & ~self.most(has) & ~self._is_known_color[self._arrays["variant_color"]]))
        titled = self._facets.standing(exclusion)[self.rows] == Level.TITLED.value
        return np.asarray(has | (listed & (titled | ~self.most(has))))

    def _having(self, attribute: Attribute, value: str) -> np.ndarray:
        """The variants whose own options, or SKU, say it."""
        texts, colors = self._saying(attribute, value), self._arrays["variant_color"]
        by_other = texts.take(self._arrays["variant_other"])
        # A black shirt's "Buttons: White" do not make it white.
        has = texts.take(colors) | (by_other & (colors == 0) if attribute == "color" else by_other)
        has[self._coded(attribute, value)] = True
        return np.asarray(has)

    def _saying(self, attribute: Attribute, value: str) -> np.ndarray:
        if concept_of(attribute, value):
            return self._naming(family(value))
        texts, phrase = np.zeros(len(self._texts), bool), words(value)
        candidates = self._texts_with.get(phrase[0], []) if phrase else []
        texts[[n for n in candidates if f" {' '.join(phrase)} " in f" {' '.join(self._texts[n])} "]] = True
        return texts

    def _coded(self, attribute: Attribute, value: str) -> np.ndarray:
        return self._skus.variants(value if attribute == "word" else "")

    def _naming(self, concepts: Iterable[str]) -> np.ndarray:
        texts = np.zeros(len(self._texts), bool)
        for name in concepts:
            texts[self._texts_naming.get(name, [])] = True
        return texts

    @cached_property
    def _sizes(self) -> list[list[str]]:
        return list(json.loads(self._arrays["variant_sizes"].tobytes()))

    @cached_property
    def _texts(self) -> list[list[str]]:
        return [words(text) for text in json.loads(self._arrays["variant_texts"].tobytes())]

    @cached_property
    def _texts_with(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, text in enumerate(self._texts):
            for word in text:
                found[word].append(number)
        return found

    @cached_property
    def _texts_naming(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, text in enumerate(self._texts):
            for concept in concepts_in(text):
                found[concept.name].append(number)
        return found

    @cached_property
    def _is_known_color(self) -> np.ndarray:
        return self._naming(name for name in self._texts_naming if concept_of("color", name))


def color_of(variant: Variant) -> str | None:
    named = concepts_in(words(variant.options.get("Color", "")[:_LONGEST_OPTION]))
    return next((concept.name for concept in named if concept.attribute == "color"), None)


def concepts_in(text: list[str]) -> Iterator[Concept]:
    """The longest phrase wins: "Rose Gold" is not pink. An option is a name, so a shopper's "rose" counts too."""
    start = 0
    while start < len(text):
        phrases = (tuple(text[start:end]) for end in range(min(start + _LONGEST_PHRASE, len(text)), start, -1))
        phrase = next((each for each in phrases if each in listing_phrases() or each in shopper_phrases()), ())
        yield from listing_phrases().get(phrase) or shopper_phrases().get(phrase, ())
        start += len(phrase) or 1
