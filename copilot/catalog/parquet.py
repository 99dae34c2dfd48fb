"""Products in the project's own Parquet layout: one column for each field of Product."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from copilot.catalog.product import Product

_TEXTS = pa.list_(pa.string())
_TYPES = {
    "features": _TEXTS,
    "description": _TEXTS,
    "categories": _TEXTS,
    "details": pa.map_(pa.string(), pa.string()),
    "price": pa.float64(),
    "rating": pa.float64(),
    "rating_count": pa.int64(),
}
SCHEMA = pa.schema([(field.name, _TYPES.get(field.name, pa.string())) for field in fields(Product)])
_BATCH_ROWS = 5_000


def write_products(path: Path, products: Iterable[Product], *, invented: bool = False) -> int:
    """Returns how many were written."""
    schema = SCHEMA.with_metadata({"invented": "true" if invented else "false"})
    remaining, written = iter(products), 0
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        while batch := list(islice(remaining, _BATCH_ROWS)):
            columns = {name: [getattr(product, name) for product in batch] for name in schema.names}
            writer.write_table(pa.table(columns, schema))
            written += len(batch)
    return written


def read_products(path: Path) -> Iterator[Product]:
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches(_BATCH_ROWS):
            for row in batch.to_pylist():
                texts = {name: tuple(row[name]) for name in ("features", "description", "categories")}
                yield Product(**row | texts | {"details": dict(row["details"])})


def is_invented(path: Path) -> bool:
    return bool((pq.read_schema(path).metadata or {}).get(b"invented") == b"true")
