"""A user's Parquet file as a table, measured before it is unpacked."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from copilot.base import limits
from copilot.base.errors import CopilotError
from copilot.catalog.lines import check_size
from copilot.catalog.table import Row, Table

_BATCH_ROWS = 100
_BATCH_BYTES = 512 * limits.MEGABYTE
_MEASURED_ROWS = 65_536
_VALUE_BYTES = 8


def parquet_table(path: Path) -> Table:
    def rows() -> Iterator[tuple[str, Row]]:
        number = 0
        with _faults(path), pq.ParquetFile(path) as file:
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                for row in batch.to_pylist(maps_as_pydicts="strict"):
                    number += 1
                    yield f"row {number}", {name: _without_nulls(value) for name, value in row.items()}

    with _faults(path), pq.ParquetFile(path) as file:
        table = Table(path, "Parquet", file.schema_arrow.names, file.metadata.num_rows, rows)
    check_parquet_size(path, limits.UNPACKED_BYTES)
    return table


def check_parquet_size(path: Path, limit: int) -> None:
    """Parquet stores a repeated value once, so its text is read as stored and counted as often as it is used."""
    with _faults(path):
        about = pq.read_metadata(path)
        groups = [about.row_group(number) for number in range(about.num_row_groups)]
        leaves = [about.schema.column(number) for number in range(about.num_columns)]
        widths = [max(leaf.length, 1 if leaf.max_repetition_level == 0 else _VALUE_BYTES) for leaf in leaves]
        values = (group.column(number).num_values * width for group in groups for number, width in enumerate(widths))
        check_size(path, (group.total_byte_size for group in groups), limit)
        check_size(path, values, limit)
        check_size(path, (size for number in range(len(groups)) for size in _sizes(path, about, number)), limit)


def _sizes(path: Path, about: pq.FileMetaData, number: int) -> Iterator[int]:
    group = about.row_group(number)
    chunks = [group.column(column) for column in range(group.num_columns)]
    repeated = [chunk.path_in_schema for chunk in chunks if chunk.has_dictionary_page]
    # A value may also be stored as a change to the one before, and then any row may be as large as the group.
    has_deltas = any("DELTA_BYTE_ARRAY" in chunk.encodings for chunk in chunks)
    rows = max(1, _BATCH_BYTES // max(group.total_byte_size, 1)) if has_deltas else _MEASURED_ROWS
    with pq.ParquetFile(path, metadata=about, read_dictionary=repeated) as file:
        for batch in file.iter_batches(rows, row_groups=[number], use_threads=False):
            sizes = sum(map(_text_bytes, batch.columns), np.zeros(len(batch), np.int64))
            if sizes.max(initial=0) > limits.LINE_BYTES:
                raise CopilotError(f"{path.name} has rows longer than the limit of {limits.LINE_BYTES:,} bytes.")
            yield int(sizes.sum())


def _text_bytes(array: pa.Array) -> np.ndarray:
    """How much each value holds once it is unpacked."""
    if isinstance(array, pa.ExtensionArray):
        return _text_bytes(array.storage)
    if isinstance(array, pa.DictionaryArray):
        sizes = np.append(_text_bytes(array.dictionary), 0)
        return np.asarray(sizes[array.indices.cast(pa.int64()).fill_null(-1).to_numpy()])
    if isinstance(array, pa.StructArray):
        return sum(map(_text_bytes, array.flatten()), np.zeros(len(array), np.int64))
    if isinstance(array, pa.MapArray):
        array = pa.ListArray.from_arrays(array.offsets, array.values)
    if pa.types.is_nested(array.type):
        counts = pc.list_value_length(array).fill_null(0).to_numpy()
        totals = np.concatenate([[0], np.cumsum(_text_bytes(array.flatten()) + 1)])
        return np.diff(totals[np.cumsum(counts)], prepend=0)
    if pa.types.is_primitive(array.type) or pa.types.is_decimal(array.type) or pa.types.is_null(array.type):
        return np.ones(len(array), np.int64)
    return np.asarray(pc.binary_length(array.cast(pa.large_binary())).fill_null(0).to_numpy())


@contextmanager
def _faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError, KeyError, OverflowError) as error:
        raise CopilotError(f"{path.name} is a damaged or incomplete Parquet file.") from error


def _without_nulls(value: object) -> object:
    """A Parquet struct gives every row the keys of all the others."""
    return {key: item for key, item in value.items() if item is not None} if isinstance(value, dict) else value
