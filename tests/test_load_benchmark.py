import subprocess
import sys
from dataclasses import replace
from itertools import islice

import pytest

from benchmarks.catalogs import write_jsonl
from benchmarks.client import Answer
from benchmarks.homes import copy_models
from benchmarks.load import Exchange, is_as_alone, script
from copilot import CopilotError
from tests.cli.running import ROOT


def test_it_reports_every_measure_beside_an_import(demo, tmp_path):
    write_jsonl(shop := tmp_path / "shop.jsonl", islice(demo.index.products(), 200))
    options = [f"--catalog={shop}", "--visitors=3", "--messages=3", "--every=0.1", "--importing=20"]
    report = subprocess.check_output([sys.executable, "-m", "benchmarks.load", *options], cwd=ROOT, text=True)
    for measure in ("200 products", "of 9 turns", "importing 20", "CPU per turn", "peak memory", "alone: 3 of 3"):
        assert measure in report


def test_another_order_or_other_words_are_not_the_same_answer(demo):
    [said] = script(demo, 1, 1)
    reply = demo.chat().say(said)
    right = Answer(reply.message, tuple(product.id for product in reply.products))
    answers = (right, replace(right, product_ids=right.product_ids[::-1]), replace(right, message="Hello."))
    assert [is_as_alone(demo, [said], [Exchange(0, 0, answer)]) for answer in answers] == [True, False, False]


def test_a_home_without_embeddings_is_refused_rather_than_measured_without(demo, tmp_path):
    with pytest.raises(CopilotError, match="no embeddings of this catalog"):
        copy_models(tmp_path, demo.catalog, demo.catalog)
