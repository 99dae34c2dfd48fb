"""One search: routes over the survivors of the filters, fusion, then reranking."""

from dataclasses import dataclass

import numpy as np

from copilot.dialogue.labels import search_text
from copilot.dialogue.state import State
from copilot.index.arrays import best
from copilot.index.catalog_index import Index
from copilot.search import profile, routes, signals
from copilot.search.filters import Filtered
from copilot.search.ordering import sort_key
from copilot.search.pricing import price_fit
from copilot.search.reranker import KEYWORDS, Pool, Reranker, popularity_prior
from copilot.search.routes import ROUTE_DEPTH, Found
from copilot.search.script_evidence import Belief, ScriptEvidence
from copilot.semantic.vectors import SemanticIndex
from copilot.settings import Settings
from copilot.text import words

_SEMANTIC_ROUTE_WEIGHT = 0.3
# Where the script accounts for all that was asked, the other signals would only count the same words twice.
_LEFT_TO_OTHER_SIGNALS = 0.02


@dataclass(frozen=True)
class Ranking:
    """The pool, best first."""

    rows: np.ndarray
    scores: np.ndarray
    parts: dict[str, np.ndarray]
    routes: list[Found]
    moved_by_profile: np.ndarray
    # The script accounts for the whole conversation.
    scripted: bool


class Ranker:
    def __init__(self, index: Index, reranker: Reranker) -> None:
        self._index, self._reranker = index, reranker
        self._prior = popularity_prior(index)
        self.script = ScriptEvidence(index)
        self.semantic: SemanticIndex | None = None

    def rank(
        self,
        state: State,
        settings: Settings,
        filtered: Filtered,
        available: np.ndarray,
        belief: Belief | None,
        tags: tuple[str, ...],
    ) -> Ranking:
        """`available` is False for rows that may not be shown again."""
        index, rows = self._index, np.flatnonzero(filtered.survivors & available)
        everything = [*state.wants, *routes.liked_words(index, state)]
        query = routes.query_for(index, state, everything)
        bm25 = index.keywords.scores(query, settings.keyword_engine)
        found = self._keyword_routes(state, settings, filtered, rows, query, bm25)
        semantic, text = self.semantic if settings.semantic else None, search_text(state)
        if semantic and text:
            found.append(
                Found(
                    "semantic", text, _SEMANTIC_ROUTE_WEIGHT, rows[best(semantic.similarities(text, rows), ROUTE_DEPTH)]
                )
            )
        if belief:
            # Its candidates answer only to the budget and exclusions: the rules may have misread a quoted fact.
            allowed = np.flatnonzero((filtered.firm & available)[belief.rows])
            leading = allowed[
                best(
                    belief.evidence[allowed] + settings.popularity * self.script.prior[belief.rows[allowed]],
                    ROUTE_DEPTH,
                )
            ]
            found.append(Found("script", "the facts quoted so far", 1.0, belief.rows[leading]))
        pool, fusion = routes.fuse(found)
        cosine = semantic.similarities(text, pool) if semantic and text else None
        parts = self._reranker(index, state, settings, Pool(pool, fusion, bm25[pool], filtered.matching[pool], cosine))
        scripted = belief is not None and _is_explained(state, belief)
        scale = _LEFT_TO_OTHER_SIGNALS if scripted else 1.0
        parts = {name: scale * part for name, part in parts.items()}
        if settings.popularity:
            parts["popularity"] = (self.script.prior if belief else self._prior)[pool]
        if belief:
            evidence = np.zeros(len(index), np.float32)
            evidence[belief.rows] = belief.evidence
            parts["script"] = evidence[pool]
        scores = sum(parts.values(), np.zeros(len(pool)))
        order = plain = np.argsort(-scores, kind="stable")
        if tags and settings.profile:
            top = plain[: profile.REACH]
            parts["profile"] = np.zeros(len(pool))
            parts["profile"][top] = scale * profile.profile_fit(index, tags, pool[top])
            scores = scores + parts["profile"]
            order = np.concatenate([top[np.argsort(-scores[top], kind="stable")], plain[profile.REACH :]])
        moved = pool[np.argsort(order) < np.argsort(plain)]
        return Ranking(
            pool[order], scores[order], {name: part[order] for name, part in parts.items()}, found, moved, scripted
        )

    def _keyword_routes(
        self,
        state: State,
        settings: Settings,
        filtered: Filtered,
        rows: np.ndarray,
        query: dict[str, float],
        bm25: np.ndarray,
    ) -> list[Found]:
        index, found = self._index, []
        confirmed = [want for want in state.wants if not want.soft]
        weight = routes.precision_weight(state, len(filtered.held))
        shared = settings.popularity * self._prior.take(rows) + KEYWORDS * bm25.take(rows)
        if state.like and (liked := index.row_of(state.like)) is not None:
            shared += signals.similarity(index, liked, rows)
        confirmed_evidence = signals.constraint_evidence(index, confirmed, rows)
        if settings.precision_route:
            scores = shared + confirmed_evidence + price_fit(state, index.prices.take(rows))
            if settings.phrase_evidence:
                scores += signals.phrase_evidence(index, State(wants=tuple(confirmed)), rows)
            text = " ".join(routes.query_for(index, state, confirmed))
            found.append(Found("precision", text, weight, rows[best(scores, ROUTE_DEPTH)]))
        if settings.diversity_route:
            hopes = [want for want in state.wants if want.soft]
            scores = (
                shared
                + 0.5 * confirmed_evidence
                + signals.constraint_evidence(index, hopes, rows)
                + signals.leanings(index, state, rows)
            )
            chosen = (
                routes.spread_over_kinds(index, rows, scores) if spans_kinds(state) else rows[best(scores, ROUTE_DEPTH)]
            )
            found.append(Found("diversity", " ".join(query), 1 - weight, chosen))
        if state.sort != "relevance":
            matching = rows[filtered.matching[rows]]
            found.append(
                Found("requested order", "", 0.01, matching[best(sort_key(index, state.sort, matching), ROUTE_DEPTH)])
            )
        return found


def spans_kinds(state: State) -> bool:
    """Browsing with no one kind of product in view."""
    kinds = state.values("kind")
    return (
        state.intent == "browsing"
        and not state.like
        and (len(kinds) != 1 or kinds[0] in ("clothing", "accessories", "jewelry"))
    )


def _is_explained(state: State, belief: Belief) -> bool:
    definite = (want for want in state.wants if want.attribute not in ("word", "budget", "size"))
    return all(belief.explained.issuperset(words(want.said)) for want in definite)
