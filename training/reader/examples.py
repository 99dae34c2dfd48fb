"""Labelled messages as the arrays that the network is fitted on."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from copilot.models.encoder import Encoder
from copilot.understanding.features import features_of
from copilot.understanding.network import ACTS, EXTRAS, ROLES
from copilot.understanding.tagger import aligned
from copilot.understanding.terms import Term, find_terms
from copilot.understanding.tokens import Token, tokenize
from training.reader.messages import Message, Stretch

_BATCH = 32


@dataclass(frozen=True)
class Example:
    text: str
    tokens: list[Token]
    terms: list[Term]
    features: np.ndarray
    roles: np.ndarray
    opens_item: np.ndarray
    act: int
    extras: np.ndarray
    encoded: np.ndarray | None = None


def example_of(message: Message) -> Example:
    tokens = tokenize(message.text)
    terms, ends = find_terms(tokens), list(accumulate(len(stretch.text) for stretch in message.stretches))
    labels = [message.stretches[bisect_right(ends, token.start)] for token in tokens]
    return Example(
        message.text,
        tokens,
        terms,
        features_of(tokens, terms, message.context),
        np.array([ROLES.index(label.role) for label in labels]),
        _item_openings(labels),
        ACTS.index(message.acts[0]),
        np.array([extra in message.acts for extra in EXTRAS], np.float32),
    )


def _item_openings(labels: list[Stretch]) -> np.ndarray:
    openings, item = np.zeros(len(labels), np.float32), 0
    for place, label in enumerate(labels):
        if label.item > item:
            openings[place], item = 1, label.item
    return openings


def with_encodings(examples: list[Example], encoder: Encoder) -> list[Example]:
    ordered, encoded = sorted(examples, key=lambda example: len(example.tokens)), []
    for start in range(0, len(ordered), _BATCH):
        batch = ordered[start : start + _BATCH]
        read = encoder.read_all([example.text for example in batch])
        encoded += [
            replace(one, encoded=aligned(one.tokens, each).astype(np.float16))
            for one, each in zip(batch, read, strict=True)
        ]
    return encoded
