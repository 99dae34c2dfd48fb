import socket
import sys
from dataclasses import replace

import numpy as np
import pytest

from copilot import Copilot, CopilotError
from copilot.models.embedding_build import build_embeddings
from copilot.models.embeddings import load_semantic, semantic_status
from copilot.settings import AGENT, CHAT
from tests.models.conftest import TITLES

EVERY_ROW = np.arange(len(TITLES))


@pytest.fixture
def semantic(catalog):
    build_embeddings(catalog)
    return load_semantic(catalog)


def test_it_finds_products_that_share_no_word_with_the_request(semantic):
    requests = {
        "raincoat for a downpour": "shell",
        "engagement jewellery": "ring",
        "warm gloves for winter": "mittens",
        "swimsuit": "bikini",
        "money holder": "wallet",
    }
    assert {
        text: list(TITLES)[semantic.similarities(semantic.vector(text), EVERY_ROW).argmax()] for text in requests
    } == requests


def test_a_few_rows_score_as_they_do_among_all(semantic):
    cosines = semantic.similarities(semantic.vector(TITLES["tie"]), EVERY_ROW)
    assert cosines[4] == pytest.approx(1, abs=0.03)
    assert semantic.similarities(semantic.vector(TITLES["tie"]), np.array([6])) == pytest.approx(cosines[[6]], abs=1e-5)
    assert len(semantic.similarities(semantic.vector("anything"), EVERY_ROW[:0])) == 0


def test_an_open_copilot_takes_it_up_as_a_route_and_a_signal(catalog):
    def trace(settings=CHAT):
        return copilot.chat(settings=settings).say("waterproof").turn.trace

    copilot = Copilot(catalog)
    before = trace()
    build_embeddings(catalog)
    copilot.refresh_semantic()

    assert {route.name for route in trace().routes} - {route.name for route in before.routes} == {"semantic"}
    assert trace().top[0].parts.keys() > before.top[0].parts.keys()
    assert trace(replace(CHAT, semantic=False)).top == before.top


def test_the_chat_reads_with_the_encoder_before_the_catalog_is_embedded_and_the_agent_only_after(catalog):
    def readers():
        copilot = Copilot(catalog)
        return [copilot.chat(settings=settings).say("a wallet").turn.trace.understood_by for settings in (CHAT, AGENT)]

    assert readers() == ["encoder", "words"]
    build_embeddings(catalog)
    assert readers() == ["encoder", "encoder"]


def test_one_pass_of_the_encoder_serves_reading_and_search(catalog, semantic):
    before = semantic.encoder.read.cache_info().misses
    reply = Copilot(catalog).chat().say("a slim wallet, but nothing in suede")
    assert semantic.encoder.read.cache_info().misses == before + 1
    assert reply.candidates.cosine is not None
    assert [chip.label for chip in reply.understood if chip.excluded] == ["no suede"]


def test_once_the_model_is_here_nothing_uses_the_network(catalog, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments, **options: attempts.append(arguments))
    monkeypatch.setattr(socket.socket, "connect", lambda *arguments: attempts.append(arguments))
    build_embeddings(catalog)
    assert Copilot(catalog).chat().say("waterproof").candidates.cosine is not None
    assert attempts == []


@pytest.mark.parametrize("library", ["onnxruntime", "tokenizers"])
def test_without_its_libraries_the_copilot_works_and_says_what_to_install(catalog, semantic, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    status = semantic_status(catalog)
    assert (status.ready, status.can_build) == (False, False)
    assert "requirements-semantic.txt" in status.sentence
    assert Copilot(catalog).chat().say("wallet").products[0].id == "wallet"
    with pytest.raises(CopilotError, match="optional libraries"):
        build_embeddings(catalog)
