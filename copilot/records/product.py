from dataclasses import dataclass, field

from copilot.base.money import DEFAULT_CURRENCY


@dataclass(frozen=True, slots=True)
class Variant:
    """One thing that can be bought: its options, price and stock hold together."""

    # The shop's SKU; "" where it has none.
    id: str = ""
    # Such as {"Size": "M", "Color": "Red"}. Where the shop leaves an option open, the product's details list it.
    options: dict[str, str] = field(default_factory=dict, hash=False)
    price: float | None = None
    in_stock: bool = True
    image_url: str | None = None
    # A sale that has dates: its first and last day, as in "2031-01-31". One without dates is simply the price.
    sale_price: float | None = None
    sale_starts: str | None = None
    sale_ends: str | None = None


@dataclass(frozen=True, slots=True)
class Product:
    """One listing, with its text as the shop wrote it."""

    id: str
    title: str = ""
    features: tuple[str, ...] = ()
    description: tuple[str, ...] = ()
    price: float | None = None
    # The file's own price as Python prints it ("19.99", "from 12.99", "—"); None where the file has none.
    price_text: str | None = None
    categories: tuple[str, ...] = ()
    # In the file's order. A value that was not text is held as Python prints it; an empty one as "".
    details: dict[str, str] = field(default_factory=dict, hash=False)
    rating: float | None = None
    rating_count: int = 0
    brand: str | None = None
    image_url: str | None = None
    url: str | None = None
    # A listing with none is its own single variant.
    variants: tuple[Variant, ...] = ()
    # An ISO 4217 code, the same throughout a catalog.
    currency: str = DEFAULT_CURRENCY
    # In a reply: the variants that answer the request best. The price and picture above are the first one's.
    matched: tuple[Variant, ...] = ()
