"""Products in the project's own Parquet layout: one column for each field of Product."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from copilot.base import limits
from copilot.catalog.fingerprint import PRODUCT_FIELDS, VARIANT_FIELDS
from copilot.records.product import Product, Variant

_TEXTS = pa.list_(pa.string())
_PAIRS = pa.map_(pa.string(), pa.string())
_VARIANT_TYPES = {"options": _PAIRS, "price": pa.float64(), "in_stock": pa.bool_(), "sale_price": pa.float64()}
_TYPES = {
    "features": _TEXTS,
    "description": _TEXTS,
    "categories": _TEXTS,
    "details": _PAIRS,
    "price": pa.float64(),
    "rating": pa.float64(),
    "rating_count": pa.int64(),
    "variants": pa.list_(pa.struct([(name, _VARIANT_TYPES.get(name, pa.string())) for name in VARIANT_FIELDS])),
}
SCHEMA = pa.schema([(name, _TYPES.get(name, pa.string())) for name in (*PRODUCT_FIELDS, "variants", "currency")])
_BATCH_ROWS = 5_000
_VARIANT_CHARACTERS = 1_000
_BATCH_CHARACTERS = 16 * limits.MEGABYTE


def write_products(path: Path, products: Iterable[Product], *, invented: bool = False) -> int:
    """Returns how many were written."""
    schema = SCHEMA.with_metadata({"invented": "true" if invented else "false"})
    written = 0
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        for batch in _batches(products):
            columns = {name: [getattr(product, name) for product in batch] for name in schema.names}
            columns["variants"] = [list(map(_variant_values, product.variants)) for product in batch]
            writer.write_table(pa.table(columns, schema))
            written += len(batch)
    return written


def read_products(path: Path, *, variants: bool = True) -> Iterator[Product]:
    with pq.ParquetFile(path) as file:
        columns = [name for name in file.schema_arrow.names if variants or name != "variants"]
        for group in range(file.num_row_groups):
            for row in file.read_row_group(group, columns).to_pylist():
                texts = {name: tuple(row[name]) for name in ("features", "description", "categories")}
                # Format 1 had no variants and no currency.
                listed = (Variant(**each | {"options": dict(each["options"])}) for each in row.get("variants", ()))
                yield Product(**row | texts | {"details": dict(row["details"]), "variants": tuple(listed)})


def is_invented(path: Path) -> bool:
    return bool((pq.read_schema(path).metadata or {}).get(b"invented") == b"true")


def _variant_values(variant: Variant) -> dict[str, object]:
    return {name: getattr(variant, name) for name in VARIANT_FIELDS}


def _batches(products: Iterable[Product]) -> Iterator[list[Product]]:
    """Bounded in text as well as in rows, so that very long listings do not fill the memory."""
    batch, characters = [], 0
    for product in products:
        batch.append(product)
        texts = (product.title, *product.features, *product.description, *product.details.values())
        characters += sum(map(len, texts)) + _VARIANT_CHARACTERS * len(product.variants)
        if len(batch) == _BATCH_ROWS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
