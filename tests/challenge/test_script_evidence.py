"""Two scarves have the same bullets in another order, so only the script's way of choosing facts tells them apart."""

from dataclasses import replace

import pytest

from copilot import Copilot
from copilot.settings import AGENT
from tests.boutique import LISTINGS, ids, write_catalog

BULLETS = ["Rolled edges all round", "Woven on a narrow loom", "Packs flat", "Ships in a tin", "Signed by its maker"]


@pytest.fixture(scope="module")
def scarves(tmp_path_factory):
    scarf = LISTINGS[0] | {"title": "Scarf", "categories": ["Accessories", "Scarves"]}
    quiet = scarf | {"parent_asin": "quiet", "features": BULLETS, "rating_number": 3}
    famous = scarf | {"parent_asin": "famous", "features": BULLETS[::-1], "rating_number": 9_000}
    return Copilot.open(write_catalog(tmp_path_factory.mktemp("scarves") / "c.jsonl", [*LISTINGS, quiet, famous]))


@pytest.mark.parametrize(
    "frame",
    [
        "I'm looking for Accessories Scarves. A key requirement is: {}.",
        "honestly {} is the thing for me, in accessories scarves",
        'Accessories Scarves please! The one that said "{}", I think',
    ],
)
def test_the_fact_that_the_script_would_quote_decides_in_any_sentence(scarves, frame):
    assert ids(scarves.chat(settings=AGENT).say(frame.format(BULLETS[0]))) == ["quiet"]
    assert ids(scarves.chat(settings=AGENT).say(frame.format(BULLETS[-1]))) == ["famous"]


def test_switched_off_the_more_popular_leads(scarves):
    chat = scarves.chat(settings=replace(AGENT, script_evidence=False))
    assert ids(chat.say(f"I'm looking for Accessories Scarves. A key requirement is: {BULLETS[0]}."))[0] == "famous"
