"""The small shop behind the real server, with runs already played, for the dashboard's and inspector's tests."""

import re
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from copilot import Copilot
from copilot.evaluation.people import record_game
from copilot.evaluation.trials import Sample, Trial, record_trial
from tests.browser.serving import Server
from tests.evaluation.shop import LISTINGS, session, write_lines

MARKUP = "**boots** <b>from</b> $20 to $40"
# Whatever the ranking, P00 and P16 alone fit their words, and P15 costs $35.50.
WRITTEN = [
    session("buying", "P00", "found", opening="black leather boots by Alderway"),
    session("browsing", "P16", "markup", opening=MARKUP, volunteers=["black wool sweaters by Alderway"]),
    session("buying", "P15", "too dear", opening="sweaters", volunteers=["boots under $25"], shrug="thanks"),
]


@contextmanager
def served_shop(folder):
    """With ours and the baseline's run for each shopper there, a visit starts no runs of its own."""
    catalog, home = write_lines(folder / "shop.jsonl", LISTINGS), folder / "home"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COPILOT_HOME", str(home))
        shop = Copilot.open(catalog)
        drawn = Sample.drawn(shop, 20, draw="even")
        ours, baseline = (record_trial(shop, drawn, Trial(agent)).save() for agent in ("agent", "baseline"))
        for agent in ("agent", "baseline"):
            record_trial(shop, drawn, Trial(agent, "reworded")).save()
        written = record_trial(shop, Sample(WRITTEN, "written.jsonl"), Trial("chat")).save()
        record_game(shop.catalog, "P00", [shop.chat().say("black leather boots by Alderway").turn], "a game")
    server = Server(home, COPILOT_CATALOG=catalog)
    try:
        yield SimpleNamespace(server=server, url=server.url, ours=ours, baseline=baseline, written=written)
    finally:
        server.stop()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=re.compile(option)).first.click()
