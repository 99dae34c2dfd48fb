"""The trained reader, in NumPy: two bidirectional LSTM layers over the tokens. training/reader/ fits its weights."""

from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np

from copilot.records.span import Role
from copilot.understanding.word_vectors import unpacked

ROLES: tuple[Role, ...] = get_args(Role)
# training/labelling.md explains them. A message has one act, and any number of extras.
ACTS = (
    *("search", "instead", "also", "back", "question", "compare", "advice", "knowledge", "range", "choose", "similar"),
    *("dismiss", "reject", "more", "undo", "restart", "shrug", "yes", "enough", "recap", "greeting", "thanks"),
    *("goodbye", "chat", "help", "service", "goods"),
)
EXTRAS = (
    *("browse", "need", "outfit", "match", "cheaper", "dearer", "stretch"),
    *("cheapest", "dearest", "best-rated", "popular", "retract"),
)
LAYERS = 2


@dataclass(frozen=True)
class Scores:
    """Log odds."""

    # For each token: of each role, and that it is the first term of another item.
    roles: np.ndarray
    opens_item: np.ndarray
    # Of each act, then of each extra.
    acts: np.ndarray


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._numbers = {word: number for number, word in enumerate(unpacked(stored["words"]))}
            self._weights = {name: stored[name].astype(np.float32) for name in stored.files if name != "words"}

    def read(self, words: list[str], inputs: np.ndarray) -> Scores:
        """`inputs` has a row for each word: its fixed vector, its features and, for one weight file, the encoder's."""
        learned = self._weights["embedding"][[self._numbers.get(word, 0) for word in words]]
        states = mixed = np.tanh(self._linear("mix", np.hstack([learned, inputs])))
        for layer in range(LAYERS):
            states = self._lstm(layer, states)
        states = np.hstack([states, mixed])
        whole = self._linear("acts", np.concatenate([states.max(axis=0), states.mean(axis=0)]))
        each = self._linear("roles", states)
        return Scores(each[:, :-1], each[:, -1], whole)

    def _linear(self, name: str, values: np.ndarray) -> np.ndarray:
        return values @ self._weights[name] + self._weights[f"{name}_bias"]

    def _lstm(self, layer: int, inputs: np.ndarray) -> np.ndarray:
        """Both directions step together. The weights of the gates are stored halved, so one tanh serves all four."""
        recurrent = self._weights[f"recurrent{layer}"]
        size = recurrent.shape[1]
        driven = self._linear(f"input{layer}", inputs).reshape(len(inputs), 2, 1, 4 * size)
        driven[:, 1] = driven[::-1, 1].copy()
        states = np.empty((len(inputs), 2, 1, size), np.float32)
        state = cell = np.zeros((2, 1, size), np.float32)
        for step, drive in enumerate(driven):
            squashed = np.tanh(drive + state @ recurrent)
            gates = 0.5 + 0.5 * squashed
            cell = gates[..., size : 2 * size] * cell + gates[..., :size] * squashed[..., 2 * size : 3 * size]
            states[step] = state = gates[..., 3 * size :] * np.tanh(cell)
        return np.hstack([states[:, 0, 0], states[::-1, 1, 0]])
