"""Rows in the challenge's schema. Their text is kept verbatim, because the scripted shopper quotes it."""

import math
import re
from typing import Any

from copilot.catalog.product import Product
from copilot.errors import CopilotError


def challenge_product(row: dict[str, Any]) -> Product:
    if not row.get("parent_asin"):
        raise CopilotError("no parent_asin")
    price = row.get("price")
    return Product(
        id=str(row["parent_asin"]),
        title=str(row.get("title") or ""),
        features=_texts(row.get("features")),
        description=_texts(row.get("description")),
        price=_number(price) or None,
        price_text=None if price in (None, "") else str(price),
        categories=_texts(row.get("categories")),
        details={
            key: "" if value in (None, "", []) else str(value) for key, value in (row.get("details") or {}).items()
        },
        rating=_number(row.get("average_rating")),
        rating_count=int(_number(row.get("rating_number")) or 0),
        brand=str(row["store"]) if row.get("store") else None,
    )


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, list) else [value] if value else []))


def _number(value: Any) -> float | None:
    if isinstance(value, str):
        found = re.search(r"\d[\d,]*(\.\d+)?", value)
        return float(found[0].replace(",", "")) if found else None
    return float(value) if isinstance(value, int | float) and math.isfinite(value) else None
