"""A catalog's index: built once for its content, checked and memory-mapped at every start."""

import hashlib
import inspect
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from copilot.base import storage
from copilot.base.progress import Progress
from copilot.catalog.store import StoredCatalog
from copilot.index.arrays import Arrays, Records, is_intact, load_arrays, save_arrays, seal
from copilot.index.attributes import Attributes, build_attributes
from copilot.index.columns import build_columns, read_listing
from copilot.index.corpus import Corpus, build_corpus
from copilot.index.english import English, build_english
from copilot.index.facets import Facets
from copilot.index.keywords import Keywords, build_keywords
from copilot.index.measures import build_measures
from copilot.index.own_kinds import OwnKinds, build_own_kinds
from copilot.index.skus import Skus
from copilot.index.tagging import build_tags
from copilot.index.variants import Variants, build_variants
from copilot.lexicon import concepts
from copilot.records.product import Product

# An index is only a cache, so any change to the code or word lists that shape it simply builds another.
_SOURCES = ("index/*.py", "lexicon/*.py", "lexicon/*.toml", "base/text.py", "records/product.py")
_CACHED_PRODUCTS = 1_000


@dataclass(frozen=True)
class Annex:
    """More arrays, which a later layer keeps with the index. The index knows nothing of what they mean."""

    step: str
    build: Callable[[Iterable[Product]], Arrays]


class Index:
    def __init__(self, folder: Path) -> None:
        self.arrays = arrays = load_arrays(folder)
        self.corpus = Corpus(arrays)
        self.keywords = Keywords(arrays, self.corpus, folder)
        self.own_kinds, self.attributes = OwnKinds(arrays, self.corpus, self.keywords), Attributes(arrays)
        self.skus = Skus(arrays, self.corpus)
        self.facets = Facets(arrays, self.corpus, self.keywords, self.own_kinds, self.attributes, self.skus)
        self.variants = Variants(arrays, self.facets, self.skus)
        self.currency: str = json.loads(arrays["currency"].tobytes())
        self.english = English(arrays, self.corpus)
        self.prices, self.ratings, self.rating_counts = arrays["prices"], arrays["ratings"], arrays["rating_counts"]
        self.root_shelves: list[str] = json.loads(arrays["root_shelves"].tobytes())
        self.ids: list[str] = json.loads(arrays["ids"].tobytes())
        self._rows = {product_id: row for row, product_id in enumerate(self.ids)}
        self._listings = Records(arrays, "listings")
        self.product = lru_cache(_CACHED_PRODUCTS)(self._read_product)

    def __len__(self) -> int:
        return len(self.ids)

    def row_of(self, product_id: str) -> int | None:
        return self._rows.get(product_id)

    def rows_of(self, product_ids: "list[str] | tuple[str, ...]") -> np.ndarray:
        return np.array([self._rows[name] for name in product_ids if name in self._rows], np.intp)

    def rows_with_sku(self, text: str) -> np.ndarray:
        """The products with this id or SKU or, if there are none, with one that starts so."""
        return self.skus.rows(text)

    def _read_product(self, row: int) -> Product:
        return read_listing(self._listings.read(row))

    def products(self) -> Iterator[Product]:
        return map(self._read_product, range(len(self)))

    def kind_counts(self) -> dict[str, int]:
        """The word lists' kinds and the catalog's own, commonest first."""
        kinds = self.kind_numbers
        counts = np.bincount(kinds[kinds >= 0])
        return {self.kind_name(kind): int(counts[kind]) for kind in np.argsort(-counts, kind="stable") if counts[kind]}

    @cached_property
    def kind_numbers(self) -> np.ndarray:
        """For every row, a number for its kind, or -1. The catalog's own kinds follow the word lists'."""
        own = self.own_kinds.numbers
        return np.where(own >= 0, own + len(concepts()), self.facets.main_values("kind"))

    def kind_name(self, number: int) -> str:
        own = number - len(concepts())
        return self.own_kinds.names[own] if own >= 0 else self.facets.value_name("kind", number)


def open_index(catalog: StoredCatalog, annex: Annex, progress: Progress) -> Index:
    folder = storage.folder("indexes") / f"{catalog.fingerprint}-{_recipe(annex)}"
    if not is_intact(folder):
        with storage.locked(folder):
            if not is_intact(folder):
                with storage.draft_folder(folder) as draft:
                    _build(catalog, annex, draft, progress)
                for outdated in set(folder.parent.glob(f"{catalog.fingerprint}-*")) - {folder}:
                    shutil.rmtree(outdated, ignore_errors=True)
    progress("Ready", 1.0)
    return Index(folder)


def _build(catalog: StoredCatalog, annex: Annex, folder: Path, progress: Progress) -> None:
    def products(step: str, start: float, end: float, *, variants: bool = False) -> Iterator[Product]:
        for row, product in enumerate(catalog.products(variants=variants)):
            if row % 1000 == 0:
                progress(step, start + (end - start) * row / catalog.size)
            yield product

    save_arrays(folder, build_columns(products("Reading prices, brands and sizes", 0.0, 0.1, variants=True)))
    save_arrays(folder, build_variants(products("Reading variants and SKUs", 0.1, 0.12, variants=True)))
    save_arrays(folder, build_measures(products("Reading measures", 0.12, 0.15)))
    save_arrays(folder, build_corpus(products("Reading the listings' words", 0.15, 0.4)))
    save_arrays(folder, annex.build(products(annex.step, 0.4, 0.6)))
    corpus = Corpus(load_arrays(folder))
    progress("Finding kinds, colours and materials", 0.6)
    tags = build_tags(corpus)
    save_arrays(folder, tags | build_english(corpus))
    save_arrays(folder, build_attributes(products("Learning the shop's own attributes", 0.7, 0.72), catalog.size))
    save_arrays(folder, build_own_kinds(products("Learning the shop's own kinds", 0.72, 0.75), tags["has_known_kind"]))
    progress("Building the full-text index", 0.75)
    save_arrays(folder, build_keywords(corpus, folder))
    # Windows cannot rename a folder while its files are mapped.
    del corpus
    seal(folder)


def _recipe_files(annex: Annex) -> list[Path]:
    found = [sorted(storage.PACKAGE.glob(pattern)) for pattern in _SOURCES]
    if not all(found):
        raise RuntimeError("A file that shapes the index has moved, so a change to it would go unnoticed.")
    return [*(path for paths in found for path in paths), Path(inspect.getfile(annex.build))]


def _recipe(annex: Annex) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in _recipe_files(annex))).hexdigest()[:10]
