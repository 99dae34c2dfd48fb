import random

import pytest

from copilot.base.text import words
from copilot.settings import Settings
from tests.boutique import ids


def test_the_postings_in_memory_score_as_match_bm25_does(demo):
    keywords, chance = demo.index.keywords, random.Random(1)
    for row in chance.sample(range(len(demo.index)), 12):
        query = chance.sample(words(demo.index.product(row).title), 3)
        weights = dict.fromkeys(query, 1.0)
        assert keywords.scores(weights) == pytest.approx(keywords.scores(weights, "duckdb"), abs=1e-4)
        assert keywords.top(query, 10).tolist() == keywords.top(query, 10, "duckdb").tolist()


@pytest.mark.parametrize(("word", "name"), [("501", "jeans"), ("applique", "jacket-denim"), ("taping", "jacket-rain")])
def test_digits_accents_and_other_forms_are_found(boutique, word, name):
    assert [boutique.index.ids[row] for row in boutique.index.keywords.top([word], 10)] == [name]


def test_a_chat_can_search_through_duckdb_and_the_trace_says_so(talk):
    reply = talk("black leather boots", settings=Settings(keyword_engine="duckdb"))
    assert ids(reply) == ids(talk("black leather boots"))
    assert reply.turn.trace.keyword_engine == "duckdb"
