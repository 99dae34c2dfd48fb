"""The one list of products, from the routes to the reply."""

from dataclasses import dataclass, field, replace

import numpy as np

from copilot.records.trace import Route

# Among `Candidates.passes`: the rule that holds back repeats, and the one that keeps what best suits a look.
NOT_SHOWN_BEFORE, BEST_SUITED = "Not shown before", "Among the best suited"


@dataclass(frozen=True, eq=False)
class Candidates:
    """Rows of the catalog, with named columns that hold a value for each."""

    rows: np.ndarray
    # The signals, each computed once.
    columns: dict[str, np.ndarray] = field(default_factory=dict)
    # Empty until they are ranked. A product's score is the sum of its parts.
    parts: dict[str, np.ndarray] = field(default_factory=dict)
    # The routes that found them.
    routes: tuple[Route, ...] = ()
    # Each filter's name in plain words, and whether each row of the whole catalog passed it.
    passes: dict[str, np.ndarray] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def scores(self) -> np.ndarray:
        return sum(self.parts.values(), np.zeros(len(self.rows)))

    @property
    def fusion(self) -> np.ndarray:
        return self.columns["fusion"]

    @property
    def bm25(self) -> np.ndarray:
        return self.columns["bm25"]

    @property
    def matching(self) -> np.ndarray:
        """True for those that match every constraint still held."""
        return self.columns["matching"]

    @property
    def cosine(self) -> np.ndarray | None:
        """None without embeddings."""
        return self.columns.get("cosine")

    @property
    def chances(self) -> np.ndarray:
        """That each is the one wanted. They come from the fitted weights, whichever reranker set the order."""
        return self.columns["chance"]

    def likeliest(self, count: int) -> np.ndarray:
        """Places, by chance and then by row, so that what follows from them does not depend on the order."""
        return np.lexsort((self.rows, -self.chances))[:count]

    def with_columns(self, **columns: np.ndarray) -> "Candidates":
        return replace(self, columns=self.columns | columns)

    def with_parts(self, parts: dict[str, np.ndarray]) -> "Candidates":
        return replace(self, parts=self.parts | parts)

    def take(self, places: np.ndarray) -> "Candidates":
        return replace(
            self,
            rows=self.rows[places],
            columns={name: column[places] for name, column in self.columns.items()},
            parts={name: part[places] for name, part in self.parts.items()},
        )

    def best_first(self) -> "Candidates":
        return self.take(np.argsort(-self.scores, kind="stable"))
