"""What is said and shown of a product's variants: the one that matched, what else there is, and what is sold out."""

from collections.abc import Sequence
from dataclasses import replace

from copilot.base.money import money
from copilot.base.text import joined
from copilot.index.catalog_index import Index
from copilot.index.levels import Level
from copilot.memory.labels import want_label
from copilot.records.patch import Budget, Want
from copilot.records.product import Product
from copilot.records.state import Item
from copilot.records.turn import Turn
from copilot.search.variants import Offered, offered

_OPTION_OF = {"size": "Size", "color": "Color"}
_MOST_NAMED = 12


def item_showing(turn: Turn, product_id: str) -> Item:
    shelves = (shelf for shelf in turn.shelves if product_id in shelf.product_ids)
    return next((turn.state.items[shelf.item] for shelf in shelves), turn.item)


def shown_products(index: Index, turn: Turn) -> tuple[Product, ...]:
    """Each as the variant that matched its item."""
    rows = index.rows_of(turn.product_ids).tolist()
    return tuple(offered(index, item_showing(turn, index.ids[row])).product(row) for row in rows)


def last_showing(turns: Sequence[Turn], product_id: str) -> Turn | None:
    return next((turn for turn in reversed(turns) if product_id in turn.product_ids), None)


def is_sold_out(product: Product) -> bool:
    return bool(product.variants) and not any(each.in_stock for each in product.matched or product.variants)


def price_varies(product: Product) -> bool:
    return len({each.price for each in product.matched if each.price}) > 1


def settled_options(product: Product) -> str:
    """As in "Red · XL": the options on which the product has a choice, and the variants that matched agree."""
    chosen = product.matched[0].options if product.matched else {}
    return " · ".join(
        value
        for name, value in chosen.items()
        if all(each.options.get(name) == value for each in product.matched)
        and any(each.options.get(name) != value for each in product.variants)
    )


def availability(product: Product) -> list[tuple[str, str, bool, bool]]:
    """For each variant: its options, its price, whether it is in stock and whether it matched."""
    narrowed = product.matched if settled_options(product) else ()
    first = product.variants[0].options if product.variants else {}
    same = set(first.items()).intersection(*(each.options.items() for each in product.variants))
    return [
        (
            " · ".join(value for name, value in each.options.items() if (name, value) not in same) or each.id,
            money(each.price, product.currency) if each.price else "",
            each.in_stock,
            each in narrowed,
        )
        for each in product.variants
        if len(product.variants) > 1
    ]


def variant_fact(index: Index, number: int, row: int, want: Want) -> str | None:
    """Answers "does it come in XL?" with the rest of what was asked held. None where its options do not say."""
    if not isinstance(index, Offered) or (levels := index.variants.standing(want)) is None:
        return None
    span, product = index.span_of(row), index.product(row)
    has = levels[span] >= Level.LISTED.value
    is_stated = any(_OPTION_OF.get(want.attribute) in each.options for each in product.variants)
    if not (is_stated and (has.any() or (levels[span] == Level.CONTRADICTS.value).all())):
        return None
    label, others = want_label(want), tuple(each for each in index.item.wants if each.attribute != want.attribute)
    if not has.any():
        instead = variant_choices(index, number, row, want.attribute)
        return " ".join(filter(None, [f"No, #{number} doesn't come in {label}.", instead]))
    if not (has & index.variants.in_stock[span]).any():
        return f"#{number} is sold out in {label}."
    held = tuple(each for each in others if index.facets.matches(each)[row])
    together = offered(index, Item((replace(want, must=True, soft=False), *held), budget=Budget()))
    found = together.product(row)
    price = f", {'from' if price_varies(found) else 'at'} {money(found.price, found.currency)}" if found.price else ""
    if lost := [want_label(each) for each in held if not together.facets.matches(each)[row]]:
        return f"#{number} comes in {label}{price}, but then not in {joined(lost)}."
    return f"Yes, #{number} comes in {label}{price}."


def variant_choices(index: Index, number: int, row: int, topic: str) -> str | None:
    """Answers "what sizes does it come in?" from what is in stock in the colour that was asked for."""
    if not isinstance(index, Offered) or topic not in _OPTION_OF:
        return None
    product, name = index.product(row), _OPTION_OF[topic]
    can_be_had = index.as_good_but_for("size" if topic == "size" else "color", "budget")[index.span_of(row)]
    pairs = zip(product.variants, can_be_had, strict=True)
    values = list(dict.fromkeys(each.options[name] for each, fits in pairs if fits and name in each.options))
    if not values or is_sold_out(product):
        return f"#{number} is sold out." if values else None
    everything = {each.options.get(name) for each in product.variants if each.in_stock}
    named = joined([*values[:_MOST_NAMED], *["more"] * (len(values) > _MOST_NAMED)])
    return f"{'With the rest as you asked, ' * (everything != set(values))}#{number} is in stock in {named}."
