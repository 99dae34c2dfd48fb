"""Named arrays in a folder, memory-mapped so that a start is quick and processes share the pages."""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

Arrays = dict[str, np.ndarray]
MANIFEST = "manifest.json"


def save_arrays(folder: Path, arrays: Arrays) -> None:
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)


def load_arrays(folder: Path) -> Arrays:
    # asarray drops the memmap subclass, whose indexing is several times slower.
    return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}


def seal(folder: Path) -> None:
    (folder / MANIFEST).write_text(json.dumps(_checksums(folder)))


def is_intact(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes()) == _checksums(folder))
    except (OSError, ValueError):
        return False


def _checksums(folder: Path) -> dict[str, int]:
    sums = {}
    for path in [*folder.glob("*.npy"), *folder.glob("*.duckdb")]:
        total = 0
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                total = zlib.crc32(block, total)
        sums[path.name] = total
    return sums


def as_array(value: object) -> np.ndarray:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def starts_of(groups: np.ndarray, count: int) -> np.ndarray:
    """Where each group begins in an array sorted by group, with the end last."""
    return np.concatenate([[0], np.cumsum(np.bincount(groups, minlength=count))])


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """Positions of the highest scores, best first; ties go to the earlier position."""
    if len(scores) <= count:
        return np.argsort(-scores, kind="stable")
    threshold = np.partition(scores, -count)[-count]
    above = np.flatnonzero(scores > threshold)
    level = np.flatnonzero(scores == threshold)[: count - len(above)]
    return np.concatenate([above[np.argsort(-scores[above], kind="stable")], level])


class Records:
    """JSON values, read one at a time by number."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes, self._starts = arrays[name], arrays[f"{name}_starts"]

    @staticmethod
    def pack(name: str, values: Iterable[object]) -> Arrays:
        packed, starts = bytearray(), [0]
        for value in values:
            packed += json.dumps(value, separators=(",", ":")).encode()
            starts.append(len(packed))
        return {name: np.frombuffer(packed, np.uint8), f"{name}_starts": np.array(starts)}

    def read(self, number: int) -> bytes:
        return self._bytes[self._starts[number] : self._starts[number + 1]].tobytes()
