"""What a catalog's fingerprint is a hash of. Links, runs and embeddings name it, so it must outlive the classes."""

from copilot.base.money import DEFAULT_CURRENCY
from copilot.catalog.report import Report
from copilot.records.product import Product

# The fields of each stored format. Never change or reorder them.
PRODUCT_FIELDS = (
    *("id", "title", "features", "description", "price", "price_text", "categories", "details", "rating"),
    *("rating_count", "brand", "image_url", "url"),
)
VARIANT_FIELDS = ("id", "options", "price", "in_stock", "image_url", "sale_price", "sale_starts", "sale_ends")
_REPORT_FIELDS = ("products", "bad_rows", "problems", "notes")


def product_bytes(product: Product) -> bytes:
    """What format 2 added counts only where it is filled, so a catalog without it keeps its fingerprint."""
    text = _spelled("Product", product, PRODUCT_FIELDS)
    if product.variants or product.currency != DEFAULT_CURRENCY:
        variants = [[getattr(variant, name) for name in VARIANT_FIELDS] for variant in product.variants]
        text += ascii((variants, product.currency))
    return text.encode()


def upload_bytes(name: str, report: Report) -> bytes:
    """Tells apart two visitors' uploads of the same products."""
    return f"({name!a}, {_spelled('Report', report, _REPORT_FIELDS)}){report.left_out or ''}".encode()


def _spelled(kind: str, record: object, names: tuple[str, ...]) -> str:
    return f"{kind}({', '.join(f'{name}={getattr(record, name)!a}' for name in names)})"
