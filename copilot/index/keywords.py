"""BM25. DuckDB builds and holds the full-text index; its postings are also scored in memory, which is far quicker."""

import json
import threading
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from copilot.base.errors import CopilotError
from copilot.index.arrays import Arrays, as_array, best, starts_of
from copilot.index.corpus import Corpus, Field

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

DATABASE = "search.duckdb"
# match_bm25's defaults, so that both engines agree.
K1, B = 1.2, 0.75
_BATCH_ROWS = 20_000


def connect(database: Path, *, read_only: bool) -> "DuckDBPyConnection":
    import duckdb

    package = find_spec("duckdb_extension_fts")
    extensions = Path(package.origin).parent / "extensions" if package and package.origin else Path()
    extension = extensions / f"v{duckdb.__version__}" / "fts.duckdb_extension"
    if not extension.is_file():
        raise CopilotError(f"Full-text search needs duckdb-extension-fts {duckdb.__version__}; install that version.")
    offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    connection = duckdb.connect(database, read_only=read_only, config={**offline})
    connection.execute("LOAD '{}'".format(str(extension).replace("'", "''")))
    connection.execute("SET enable_progress_bar = false")
    return connection


def build_keywords(corpus: Corpus, folder: Path) -> Arrays:
    import duckdb

    try:
        with connect(folder / DATABASE, read_only=False) as database:
            return _build(corpus, database)
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise OSError(str(error).splitlines()[0].rstrip(".")) from error


def _build(corpus: Corpus, database: "DuckDBPyConnection") -> Arrays:
    import pyarrow as pa

    database.execute("CREATE TABLE listings (row INTEGER, text VARCHAR)")
    for first in range(0, corpus.size, _BATCH_ROWS):
        rows = range(first, min(first + _BATCH_ROWS, corpus.size))
        database.from_arrow(pa.table({"row": rows, "text": list(_texts(corpus, rows))})).insert_into("listings")
    database.execute(
        r"PRAGMA create_fts_index('listings', 'row', 'text', "
        r"stemmer='english', stopwords='none', ignore='[^\p{L}\p{N}]+', strip_accents=0)"
    )
    postings = database.sql(f"""
        WITH counted AS (SELECT termid, docid, count(*) AS tf FROM fts_main_listings.terms GROUP BY ALL)
        SELECT termid::INTEGER AS term, name::INTEGER AS row,
               (log((num_docs - df + 0.5) / (df + 0.5) + 1) * tf * ({K1} + 1)
                / (tf + {K1} * (1 - {B} + {B} * len / avgdl)))::FLOAT AS weight
        FROM counted JOIN fts_main_listings.docs USING (docid) JOIN fts_main_listings.dict USING (termid),
             fts_main_listings.stats
        ORDER BY term, row
    """).fetchnumpy()
    terms = dict(database.sql("SELECT term, termid FROM fts_main_listings.dict").fetchall())
    vocabulary = database.from_arrow(pa.table({"word": corpus.vocabulary}))
    stems = [stem for (stem,) in vocabulary.select("stem(word, 'english')").fetchall()]
    return {
        "terms": as_array(terms),
        "word_terms": np.array([terms.get(stem, -1) for stem in stems], np.int32),
        "posting_starts": starts_of(np.asarray(postings["term"]), len(terms)),
        "posting_rows": np.asarray(postings["row"]),
        "posting_weights": np.asarray(postings["weight"]),
    }


def _texts(corpus: Corpus, rows: range) -> Iterator[str]:
    for row in rows:
        span = slice(corpus.row_starts[row], corpus.row_starts[row + 1])
        tokens, fields = corpus.tokens[span], corpus.fields[span]
        # The title is counted twice, as the line that says most.
        kept = [*tokens[fields == Field.TITLE].tolist(), *tokens[fields < Field.DETAIL_NAME].tolist()]
        yield " ".join([corpus.vocabulary[token] for token in kept if token])


class Keywords:
    def __init__(self, arrays: Arrays, corpus: Corpus, folder: Path) -> None:
        self._corpus, self._database = corpus, folder / DATABASE
        self._terms: dict[str, int] = json.loads(arrays["terms"].tobytes())
        self._word_terms, self._starts = arrays["word_terms"], arrays["posting_starts"]
        self._rows, self._weights = arrays["posting_rows"], arrays["posting_weights"]
        self._connection: DuckDBPyConnection | None = None
        self._connecting = threading.Lock()
        self._unseen_term = lru_cache(maxsize=10_000)(self._stemmed_term)

    def term(self, word: str) -> int:
        """The number of the word's stem, or -1 where no listing has it."""
        number = self._corpus.numbers.get(word)
        return self._unseen_term(word) if number is None else int(self._word_terms[number])

    def forms(self, word: str) -> list[str]:
        """The catalog's words that share this one's stem."""
        term = self.term(word)
        return [self._corpus.vocabulary[n] for n in np.flatnonzero(self._word_terms == term)] if term >= 0 else []

    def terms(self, word_numbers: np.ndarray) -> np.ndarray:
        return self._word_terms.take(word_numbers)

    def rows_with(self, term: int) -> np.ndarray:
        """In order."""
        return self._rows[self._starts[term] : self._starts[term + 1]]

    @cached_property
    def rarities(self) -> np.ndarray:
        """Each term's inverse document frequency, as BM25 has it. The last is 0, for the term -1."""
        counts = np.diff(self._starts)
        return np.append(np.log10(1 + (self._corpus.size - counts + 0.5) / (counts + 0.5)), 0).astype(np.float32)

    def scores(self, query: Mapping[str, float], engine: str = "memory") -> np.ndarray:
        """Every row's BM25 score for words that each carry a weight. Words with one stem count once."""
        weighted = {self.term(word): (word, weight) for word, weight in sorted(query.items(), key=lambda item: item[1])}
        weighted.pop(-1, None)
        if engine == "duckdb":
            return self._database_scores(weighted.values())
        scores = np.zeros(self._corpus.size, np.float32)
        for term, (_, weight) in weighted.items():
            span = slice(self._starts[term], self._starts[term + 1])
            np.add.at(scores, self._rows[span], self._weights[span] * np.float32(weight))
        return scores

    def top(self, words: list[str], count: int, engine: str = "memory") -> np.ndarray:
        # Rounding lets the engines break ties alike, though they add in different orders.
        scores = self.scores(dict.fromkeys(words, 1.0), engine)
        rows = np.flatnonzero(scores > 0)
        return rows[best(scores[rows].round(4), count)]

    def _database_scores(self, weighted: Iterable[tuple[str, float]]) -> np.ndarray:
        by_weight: dict[float, list[str]] = {}
        for word, weight in weighted:
            by_weight.setdefault(weight, []).append(word)
        scores = np.zeros(self._corpus.size, np.float32)
        for weight, words in by_weight.items():
            with self._cursor() as cursor:
                found = cursor.execute(
                    "SELECT * FROM (SELECT row, fts_main_listings.match_bm25(row, ?) AS score FROM listings) "
                    "WHERE score IS NOT NULL",
                    [" ".join(words)],
                ).fetchnumpy()
            scores[found["row"]] += weight * np.asarray(found["score"])
        return scores

    def _stemmed_term(self, word: str) -> int:
        if not (word.isascii() and word.isalpha()):
            return -1
        with self._cursor() as cursor:
            # Letters only, so it is safe in the text; a bound parameter would make DuckDB import pandas.
            [(stem,)] = cursor.execute(f"SELECT stem('{word}', 'english')").fetchall()
        return self._terms.get(stem, -1)

    def _cursor(self) -> "DuckDBPyConnection":
        # Threads that share one connection get each other's rows.
        with self._connecting:
            self._connection = self._connection or connect(self._database, read_only=True)
            return self._connection.cursor()
