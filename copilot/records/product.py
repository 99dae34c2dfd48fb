from dataclasses import dataclass, field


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
