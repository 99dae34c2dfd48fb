"""Gives each term its role and its item, and the message its acts. One body of code serves both weight files."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from copilot import lexicon
from copilot.models.encoder import Pieces
from copilot.records.span import Role
from copilot.understanding.features import features_of
from copilot.understanding.linear import Linear, cues_of
from copilot.understanding.network import ACTS, EXTRAS, ROLES, Network
from copilot.understanding.reading import Context
from copilot.understanding.terms import Term
from copilot.understanding.tokens import Token
from copilot.understanding.word_vectors import WEIGHTS, word_vectors

WANTED: tuple[Role, ...] = ("want", "must", "nice")
AVOIDED: tuple[Role, ...] = ("avoid", "less")
# Roles that have the same effect pool their chances, so a toss-up between "want" and "must" is no doubt.
_SIDES: tuple[tuple[Role, ...], ...] = (
    WANTED,
    AVOIDED,
    ("none", "mention", "card", "ask", "drop"),
    ("max", "min", "around", "total"),
    ("size",),
    ("stars",),
)
_ON_SIDE = np.array([[role in side for side in _SIDES] for role in ROLES], np.float32)
_AVOIDING = [ROLES.index(role) for role in AVOIDED]
# The training messages rule things out far more often than shoppers do, above all features and cuts.
_SELDOM_AVOIDED = 0.5
LINEAR_FILE = "linear.npz"
_LINEAR_SHARE = 0.45


@dataclass(frozen=True, slots=True)
class Tagged:
    term: Term
    role: Role
    confidence: float
    chances: dict[Role, float]
    opens_item: float

    def chance(self, *roles: Role) -> float:
        return sum(self.chances[role] for role in roles)


def weights_file(folder: Path, *, encoded: bool) -> Path:
    return folder / ("with_encoder.npz" if encoded else "words_alone.npz")


def tag(
    tokens: list[Token], terms: list[Term], context: Context, pieces: Pieces | None, folder: Path = WEIGHTS
) -> tuple[list[Tagged], dict[str, float]]:
    """The terms with their roles, and the chance of each act and extra."""
    vectors, features = word_vectors(), features_of(tokens, terms, context)
    inputs = [np.array([vectors.vector(token.word) for token in tokens]), features]
    if pieces:
        inputs.append(aligned(tokens, pieces))
    network = _network(weights_file(folder, encoded=pieces is not None))
    scores = network.read([token.word for token in tokens], np.hstack(inputs))
    firsts, content = [term.first for term in terms], [term.is_content for term in terms]
    roles = np.add.reduceat(scores.roles, firsts) / np.diff([*firsts, len(tokens)])[:, None]

    linear, (by_term, of_the_whole) = _linear(folder / LINEAR_FILE), cues_of(terms, features)
    if by_term:
        roles[content] += _LINEAR_SHARE * (linear.scores("roles", by_term) - roles[content])
    whole = scores.acts + _LINEAR_SHARE * (linear.scores("acts", [of_the_whole])[0] - scores.acts)
    acts = [*_softmax(whole[: len(ACTS)]).tolist(), *_sigmoid(whole[len(ACTS) :]).tolist()]
    roles[:, _AVOIDING] += np.log([[_odds_of_avoiding(term)] for term in terms])
    roles = _softmax(roles)
    sides = roles @ _ON_SIDE
    chosen = (roles * _ON_SIDE.T[sides.argmax(axis=1)]).argmax(axis=1)
    columns = (
        chosen.tolist(),
        sides.max(axis=1).tolist(),
        roles.tolist(),
        _sigmoid(scores.opens_item[firsts]).tolist(),
    )
    tagged = [
        Tagged(term, ROLES[role], confidence, dict(zip(ROLES, each, strict=True)), opens)
        for term, role, confidence, each, opens in zip(terms, *columns, strict=True)
    ]
    return tagged, dict(zip((*ACTS, *EXTRAS), acts, strict=True))


def _odds_of_avoiding(term: Term) -> float:
    concept = lexicon.concept_of(term.attribute, term.value)
    is_often_avoided = term.attribute in ("kind", "color", "material", "topic") or (
        concept and concept.axis == "pattern"
    )
    return 1.0 if is_often_avoided else _SELDOM_AVOIDED


def aligned(tokens: list[Token], pieces: Pieces) -> np.ndarray:
    """For each token, the mean of the vectors of the pieces that lie in it."""
    starts, ends = np.array([(token.start, token.end) for token in tokens]).T[:, :, None]
    inside = ((pieces.places[:, 0] < ends) & (starts < pieces.places[:, 1])).astype(np.float32)
    return inside @ pieces.vectors / np.maximum(inside.sum(axis=1, keepdims=True), 1)


def _softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)


_network, _linear = cache(Network), cache(Linear)
