import subprocess
import sys

import numpy as np
import pytest

from copilot import Copilot
from copilot.models import embedding_build as build
from copilot.models.embedding_build import build_embeddings
from copilot.models.embeddings import embeddings_folder, load_semantic, parts_folder, semantic_status
from copilot.models.encoder import Encoder
from copilot.models.encoder_files import WEIGHTS, model_file
from tests.cli.running import ROOT, run

KILLED_AFTER_THREE_PARTS = """
import os, sys
from copilot.catalog.store import stored_catalog
from copilot.models import embedding_build as build
build._PART_ROWS = 2
build.build_embeddings(stored_catalog(sys.argv[1]), lambda step, done: "(6 of" in step and os._exit(9))
"""


def vectors(catalog):
    return np.load(embeddings_folder(catalog) / "vectors.npy")


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0xFF
    path.write_bytes(content)


def test_the_command_turns_it_on(catalog):
    assert "has not been embedded" in semantic_status(catalog).sentence
    assert run("embed", "--catalog", catalog.parquet).returncode == 0
    assert semantic_status(catalog).ready
    assert np.linalg.norm(vectors(catalog), axis=1) == pytest.approx(np.ones(8), abs=1e-4)


def test_after_a_kill_only_the_missing_and_damaged_parts_are_embedded(catalog, monkeypatch):
    killed = subprocess.run([sys.executable, "-c", KILLED_AFTER_THREE_PARTS, catalog.fingerprint], cwd=ROOT)
    assert killed.returncode == 9
    assert load_semantic(catalog) is None
    assert "partly embedded" in semantic_status(catalog).sentence
    flip_a_byte(parts_folder(catalog) / "2-2.npz")

    titles, encoded, encode = [product.title for product in catalog.products()], [], Encoder.encode
    monkeypatch.setattr(build, "_PART_ROWS", 2)
    monkeypatch.setattr(Encoder, "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts))
    shares = []
    build_embeddings(catalog, lambda step, done: shares.append(done))

    assert encoded == titles[2:4] + titles[6:]
    assert (vectors(catalog) * Encoder(1).encode(titles)).sum(axis=1) == pytest.approx(np.ones(8), abs=0.03)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert not parts_folder(catalog).exists()


@pytest.mark.parametrize("damaged", ["embeddings", "model"])
def test_damage_turns_it_off_until_the_next_build(catalog, damaged):
    build_embeddings(catalog)
    flip_a_byte(model_file(WEIGHTS) if damaged == "model" else embeddings_folder(catalog) / "vectors.npy")

    status = semantic_status(catalog)
    assert (status.ready, status.can_build) == (False, True)
    assert damaged in status.sentence
    assert Copilot(catalog).chat().say("wallet").candidates.cosine is None
    build_embeddings(catalog)
    assert semantic_status(catalog).ready
