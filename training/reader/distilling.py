"""Distils a small fixed vector for each word piece from the encoder (all-MiniLM-L6-v2, Apache 2.0)."""

import json

import numpy as np

from copilot.models.encoder import Encoder
from copilot.models.encoder_files import TOKENIZER, model_file
from copilot.understanding.word_vectors import FILE, packed

DIMENSIONS = 96
_BATCH = 256
# Standard deviations that the 255 steps of a byte span, on each side.
_RANGE = 4


def distil_word_vectors(encoder: Encoder) -> None:
    numbers = json.loads(model_file(TOKENIZER).read_bytes())["model"]["vocab"]
    pieces = sorted(numbers, key=numbers.get)
    used = [number for number, piece in enumerate(pieces) if piece.isascii() and not piece.startswith("[")]
    batches = (used[start : start + _BATCH] for start in range(0, len(used), _BATCH))
    vectors = np.concatenate([encoder.piece_vectors(batch) for batch in batches])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    reduced = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    table = np.zeros((len(pieces), DIMENSIONS), np.int8)
    table[used] = np.clip(np.round(reduced / reduced.std(axis=0) * 127 / _RANGE), -127, 127)
    FILE.parent.mkdir(exist_ok=True)
    np.savez_compressed(FILE, pieces=packed(pieces), table=table, scale=np.float32(0.5 * _RANGE / 127))
