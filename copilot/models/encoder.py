"""Text to unit vectors, with MiniLM on the CPU."""

import os
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from copilot.models.encoder_files import TOKENIZER, WEIGHTS, has_libraries, has_model, model_file

DIMENSIONS = 384
_TOKENS = 64
MESSAGE_PIECES = 256
_MESSAGES_IN_HAND = 64
_BATCH = 32
_OPENING, _CLOSING = 101, 102


class Pieces(NamedTuple):
    """A text's word pieces: where each starts and ends, and its vector in that context."""

    places: np.ndarray
    vectors: np.ndarray

    @property
    def meaning(self) -> np.ndarray:
        total = self.vectors.sum(axis=0)
        return total / np.linalg.norm(total)


class Encoder:
    """Threads can share one. `threads=0` uses every core."""

    def __init__(self, threads: int) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Padding, Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(str(model_file(TOKENIZER)))
        tokenizer.padding, tokenizer.truncation = Padding(), Truncation(max_length=_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._whole_message = Truncation(max_length=MESSAGE_PIECES)
        # One pass over a message serves first the reader and then the search.
        self.read = lru_cache(_MESSAGES_IN_HAND)(lambda text: self.read_all([text])[0])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Spinning threads would starve the chats that share the machine.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model_file(WEIGHTS), options, ["CPUExecutionProvider"])

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        # Texts of like length need little padding.
        order = np.argsort([len(text) for text in texts], kind="stable")
        for start in range(0, len(texts), _BATCH):
            batch = order[start : start + _BATCH]
            vectors[batch] = self._pooled([texts[place] for place in batch])
        return vectors

    def read_all(self, texts: Sequence[str]) -> list[Pieces]:
        encodings = self._tokenizer.encode_batch(list(texts), truncation=self._whole_message)
        masks = np.array([encoding.attention_mask for encoding in encodings], np.int64)
        vectors = self._run(np.array([encoding.ids for encoding in encodings], np.int64), masks)
        return [
            Pieces(self._places(text, encoding.ids[:count]), each[:count])
            for text, encoding, each, count in zip(texts, encodings, vectors, masks.sum(axis=1), strict=True)
        ]

    def piece_vectors(self, numbers: Sequence[int]) -> np.ndarray:
        """Of word pieces, each by itself."""
        ids = np.array([(_OPENING, number, _CLOSING) for number in numbers], np.int64)
        return self._run(ids, np.ones_like(ids))[:, 1]

    def _places(self, text: str, ids: Sequence[int]) -> np.ndarray:
        """The tokenizer does not say. A piece that is not in the text, such as the opening mark, has no length."""
        plain = "".join(unicodedata.normalize("NFD", letter.lower())[0] for letter in text)
        places, end = [], 0
        for number in ids:
            piece = (self._tokenizer.id_to_token(number) or "").removeprefix("##")
            start = plain.find(piece, end)
            start, end = (start, start + len(piece)) if start >= 0 else (end, end)
            places.append((start, end))
        return np.array(places)

    def _run(self, ids: np.ndarray, mask: np.ndarray) -> np.ndarray:
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, inputs)[0]

    def _pooled(self, texts: list[str]) -> np.ndarray:
        encodings = self._tokenizer.encode_batch(texts)
        ids = np.array([encoding.ids for encoding in encodings], np.int64)
        mask = np.array([encoding.attention_mask for encoding in encodings], np.int64)
        sums = np.einsum("btd,bt->bd", self._run(ids, mask), mask.astype(np.float32))
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


_shared: dict[Path, Encoder] = {}


def shared_encoder() -> Encoder | None:
    """The one that chats use, once its model has been fetched."""
    path = model_file(WEIGHTS)
    if path not in _shared and path.exists() and has_libraries() and has_model():
        _shared.setdefault(path, Encoder(threads=1))
    return _shared.get(path)
