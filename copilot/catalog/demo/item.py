"""Draws the facts of one product, before any of them is put into words."""

import math
from dataclasses import dataclass
from random import Random

from copilot.catalog.demo.stock import NOTHING, Line, Material, weighted, word_file
from copilot.lexicon import entries

_UNPRICED_SHARE = 0.08
_SHORT_SIZE_RUN = 5


@dataclass(frozen=True, slots=True)
class Item:
    line: Line
    audience: str
    brand: str
    material: Material
    color: str
    closure: str | None
    traits: tuple[str, ...]
    uses: tuple[str, ...]
    sizes: tuple[str, ...]
    price: float | None
    rating: float
    rating_count: int


def draw_item(line: Line, random: Random) -> Item:
    audience = random.choice(line.audiences)
    material = random.choice(line.materials)
    brand, brand_cost = random.choice(_brands(line.market, audience))
    traits = [random.choice(option) for option in line.options]
    main_use, *other_uses = line.uses
    rating_count = min(int(random.lognormvariate(4.6, 1.8)) + 1, random.randint(30_000, 60_000))
    return Item(
        line=line,
        audience=audience,
        brand=brand,
        material=material,
        color=random.choice(_palette(material.palette or line.palette, audience)),
        closure=material.closure or (random.choice(line.closures) if line.closures else None),
        traits=tuple(trait for trait in traits if trait != NOTHING),
        uses=(main_use, *random.sample(other_uses, min(len(other_uses), random.choice((1, 1, 2))))),
        sizes=_sizes(line.size_chart, audience, random),
        price=_price(line, material.cost * brand_cost, random),
        rating=_rating(rating_count, random),
        rating_count=rating_count,
    )


def _brands(market: str, audience: str) -> list[tuple[str, float]]:
    brands = word_file("brands")[market]
    return list((brands["all"] | brands.get(audience, {})).items())


def _palette(name: str, audience: str) -> tuple[str, ...]:
    palette = word_file("shop")["palettes"][name]
    return weighted(palette["all"]) + weighted(palette.get(audience, ""))


def _sizes(chart_name: str | None, audience: str, random: Random) -> tuple[str, ...]:
    if chart_name is None:
        return ()
    chart = word_file("shop")["sizes"][chart_name]
    sizes = entries(chart.get(audience) or chart["all"])
    if len(sizes) <= _SHORT_SIZE_RUN:
        return sizes
    # The ends of a size run sell out or were never made.
    most_missing = len(sizes) // 4
    return sizes[random.randint(0, most_missing) : len(sizes) - random.randint(0, most_missing)]


def _price(line: Line, cost: float, random: Random) -> float | None:
    if random.random() < _UNPRICED_SHARE:
        return None
    low, high = map(math.log, line.price_range)
    dollars = round(math.exp(random.uniform(low, high)) * cost)
    if dollars > 100:
        dollars = 5 * round(dollars / 5)
    return round(dollars - random.choice((0.01, 0.01, 0.01, 0.05, 0.0)), 2)


def _rating(count: int, random: Random) -> float:
    """A few ratings can average anything; thousands settle a little above four."""
    stars = min(5.0, max(1.0, random.gauss(4.35, 0.2 + 0.9 / math.sqrt(count))))
    reachable = round(stars * count) / count
    return round(min(reachable, 4.8 if count > 200 else 5.0), 1)
