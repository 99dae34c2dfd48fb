"""Encodes the situations' texts for shipping, and measures the matching on messages that are not among them."""

from pathlib import Path

import numpy as np

from copilot.base.text import words
from copilot.lexicon.styling import situations
from copilot.models.encoder import Encoder
from copilot.understanding.looks import PLAUSIBLE
from copilot.understanding.situations import FILE, best_match, fingerprint, texts_of


def write_vectors(encoder: Encoder) -> None:
    vectors = encoder.encode([text for each in situations().values() for text in texts_of(each)])
    # Only their directions are used, for which five bits a number are enough.
    rounded = np.round(15 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    np.savez_compressed(FILE, vectors=rounded, fingerprint=fingerprint())


def measure(encoder: Encoder | None) -> str:
    lines = Path(__file__).with_name("trials.txt").read_text("utf-8").splitlines()
    trials, right = [line.split(" | ") for line in lines if not line.startswith("#")], 0
    for serving, message in trials:
        match = best_match(words(message), encoder.read(message).meaning if encoder else None)
        right += (match.situation.name if match.strength >= PLAUSIBLE else "none") in serving.split()
    return f"{right} of {len(trials)}"


if __name__ == "__main__":
    model = Encoder(threads=0)
    write_vectors(model)
    print(f"Matched rightly: {measure(model)} with the encoder, {measure(None)} by words alone.")
