"""Colour, size, price and stock hold together: each product is searched and shown as its best variant for an item."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache, reduce
from typing import cast

import numpy as np

from copilot.base.text import words
from copilot.index.catalog_index import Index
from copilot.index.facets import Facets
from copilot.index.levels import Level
from copilot.records.patch import Attribute, Want
from copilot.records.product import Product, Variant
from copilot.records.state import Item
from copilot.search.constraints import constraints_of
from copilot.search.pricing import AROUND_TOLERANCE, is_limited, within

_KEPT_VIEWS = 16
# One bit each, in one 64-bit number.
_MOST_TESTS = 62
_MOST_NAMED = 50
_lock = threading.Lock()


def offered(index: Index, item: Item | None = None) -> Index:
    """The index as this item sees it today. A catalog without variants looks the same to every item."""
    if not len(index.variants):
        return index
    item, index = item or Item(), index.whole if isinstance(index, Offered) else index
    key, views = (item.wants, item.exclusions, item.budget, date.today()), index.variants.views
    with _lock:
        view = views.pop(key, None)
    view = view or Offered(index, item, key[-1])
    with _lock:
        views[key] = view
        for stale in list(views)[:-_KEPT_VIEWS]:
            del views[stale]
    return cast(Index, view)


def stock_filter(index: Index, item: Item) -> dict[str, np.ndarray]:
    """A sold-out product passes only if it is asked for by name."""
    view = offered(index, item)
    if not isinstance(view, Offered) or view.in_stock.all():
        return {}
    passing = view.in_stock.copy()
    passing[[*_named(view, item), *index.rows_of([item.pin or ""])]] = True
    return {"In stock": passing}


def findable(index: Index) -> np.ndarray:
    """The rows that can be a top pick, or the target of a session or a game: those in stock, if any is."""
    view = offered(index)
    return view.in_stock if isinstance(view, Offered) and view.in_stock.any() else np.ones(len(index), bool)


def sold_out_places(index: Index, item: Item, rows: np.ndarray) -> tuple[int, ...]:
    view = offered(index, item)
    return tuple(np.flatnonzero(~view.in_stock[rows]).tolist()) if isinstance(view, Offered) else ()


class Offered(Index):
    """Its prices, products and standings are those of the variant that answers the item best."""

    def __init__(self, whole: Index, item: Item, day: date) -> None:
        vars(self).update(vars(whole))
        self.whole, self.item, variants = whole, item, whole.variants
        self._variant_prices = prices = variants.prices_on(day)
        # Each variant's results as the bits of one number, the most important first.
        tests, self._bits = list(_tests(whole, item, prices))[:_MOST_TESTS], dict[Attribute, int]()
        self._passed = np.zeros(len(variants), np.min_scalar_type(2 ** len(tests)))
        for attribute, passing in tests:
            self._passed <<= 1
            self._passed |= passing
            self._bits = {name: 2 * bits for name, bits in self._bits.items()}
            if attribute:
                self._bits[attribute] = self._bits.get(attribute, 0) + 1
        self._is_best = self._passed == variants.most(self._passed)
        # For each row that has variants, the first of the cheapest of the best.
        order = variants.cheapest_first(day)
        leaders = np.flatnonzero(self._is_best.take(order))
        self.chosen = order[leaders[leaders.searchsorted(variants.starts)]]
        self.prices = self.by_row(whole.prices, prices[self.chosen])
        self.in_stock = self.by_row(np.ones(len(whole), bool), variants.in_stock[self.chosen])
        self.as_good_but_for = cache(self._find_as_good)
        self.facets = _OfferedFacets(self, item)
        self.product = self._offered_product  # type: ignore[assignment]

    def by_row(self, others: np.ndarray, values: np.ndarray) -> np.ndarray:
        """`values` for the rows that have variants, and `others` for the rest."""
        merged = others.copy()
        merged[self.variants.owners] = values
        return merged

    def _find_as_good(self, *attributes: Attribute) -> np.ndarray:
        """The variants that could be had by changing only these."""
        free = sum(self._bits.get(attribute, 0) for attribute in attributes)
        needed = np.repeat((self._passed[self.chosen] | free) ^ free, self.variants.counts)
        return np.asarray(self._passed & needed == needed)

    def span_of(self, row: int) -> slice:
        return slice(*self.variants.rows.searchsorted(np.array([row, row + 1], np.int32)).tolist())

    def _offered_product(self, row: int) -> Product:
        product = self.whole.product(row)
        if not product.variants:
            return product
        span = self.span_of(row)
        variants = tuple(map(_priced, product.variants, self._variant_prices[span].tolist()))
        chosen = variants[self.chosen[self.variants.owners.searchsorted(row)] - span.start]
        rest = (each for each, is_best in zip(variants, self._is_best[span], strict=True) if is_best)
        return _as_variant(
            replace(product, variants=variants), (chosen, *(each for each in rest if each is not chosen))
        )


class _OfferedFacets(Facets):
    def __init__(self, view: Offered, item: Item) -> None:
        vars(self).update(vars(view.whole.facets))
        self._view, self._wanted = view, {want.key for want in item.wants}

    def standing(self, want: Want) -> np.ndarray:
        """For a want that the item lacks, such as the answer to a question, it is what adding it would find."""
        view, variants = self._view, self._view.variants
        listed = view.whole.facets.standing(want)
        if (levels := variants.standing(want)) is None:
            return listed
        if want.key in self._wanted:
            return view.by_row(listed, levels[view.chosen])
        return view.by_row(listed, np.maximum.reduceat(levels * view.as_good_but_for(want.attribute), variants.starts))

    def ruled_out(self, exclusion: Want) -> np.ndarray:
        view = self._view
        listed, out = view.whole.facets.ruled_out(exclusion), view.variants.ruled_out(exclusion)
        return listed if out is None else view.by_row(listed, out[view.chosen])


def _tests(index: Index, item: Item, prices: np.ndarray) -> Iterator[tuple[Attribute | None, np.ndarray]]:
    """Which variants pass each, in the order in which the filters keep them; then what is only preferred."""
    variants, budget = index.variants, item.budget
    yield None, variants.in_stock
    for exclusion in item.exclusions:
        if not exclusion.soft and (out := variants.ruled_out(exclusion)) is not None:
            yield None, ~out
    if is_limited(budget):
        yield "budget", within(budget, prices)
    standings = []
    for constraint in sorted(constraints_of(item), key=lambda constraint: not constraint.must):
        found = {want: variants.standing(want) for want in constraint.wants}
        if any(levels is not None for levels in found.values()):
            each = (index.facets.standing(want)[variants.rows] if own is None else own for want, own in found.items())
            standings.append((constraint.attribute, reduce(np.maximum, each)))
    for least in (Level.MENTIONED, Level.SILENT, Level.NEAR):
        yield from ((attribute, levels >= least.value) for attribute, levels in standings)
    for want in item.wants:
        if want.soft and (levels := variants.standing(want)) is not None:
            yield want.attribute, levels >= Level.MENTIONED.value
    for exclusion in item.exclusions:
        if exclusion.soft and (out := variants.ruled_out(exclusion)) is not None:
            yield exclusion.attribute, ~out
    if budget.around:
        yield "budget", np.abs(prices - budget.around) <= AROUND_TOLERANCE * budget.around


def _priced(variant: Variant, price: float) -> Variant:
    return replace(variant, price=price) if price > 0 and price != variant.price else variant


def _as_variant(product: Product, matched: tuple[Variant, ...]) -> Product:
    chosen, details = matched[0], dict(product.details)
    for name in chosen.options:
        values = dict.fromkeys(each.options[name] for each in matched if name in each.options)
        details["Sizes" if name == "Size" else name] = ", ".join(values)
    # Shops often give a colour's picture on one of its sizes only.
    color = chosen.options.get("Color")
    alike = (each.image_url for each in product.variants if color and each.options.get("Color") == color)
    picture = chosen.image_url or next(filter(None, alike), product.image_url)
    price_text = str(chosen.price) if chosen.price else None
    return replace(
        product, price=chosen.price, price_text=price_text, details=details, image_url=picture, matched=matched
    )


def _named(view: Offered, item: Item) -> Iterator[int]:
    """Sold-out rows whose SKU or whole title was said, or a word that starts its title and that none in stock has."""
    said = {word for want in item.wants for word in words(f"{want.value} {want.said}")}
    for want in item.wants:
        if want.attribute not in ("word", "quote", "brand") or want.guessed:
            continue
        yield from view.rows_with_sku(want.value).tolist()
        using = view.whole.facets.standing(want) >= Level.LISTED.value
        is_own = not (using & view.in_stock).any()
        for row in np.flatnonzero(using & ~view.in_stock)[:_MOST_NAMED].tolist():
            title, name = words(view.whole.product(row).title), words(want.value)
            missing = [word for word in title if not said & {word, f"{word}s", f"{word}es"}]
            is_enough = title[: len(name)] == name or 2 * len(missing) <= len(title)
            if set(name) <= set(title) and (not missing or (is_own and is_enough)):
                yield row
