"""A small invented shop, and shorthand for records that can be checked by eye."""

import json
from datetime import UTC, datetime
from itertools import product

from copilot.evaluation.records import CatalogStamp, Outcome, Run
from copilot.evaluation.sessions import Session
from copilot.records.saved_chat import SavedChat

KINDS = {"Boots": "Leather", "Sweaters": "Wool", "Dresses": "Cotton"}
COLORS = ("Black", "Blue", "Red", "Green")
BRANDS = ("Alderway", "Brightmoor", "Cobblewick", "Dunhollow")
LISTINGS = [
    {
        "parent_asin": f"P{number:02}",
        "title": f"{brand} {color} {KINDS[kind]} {kind}",
        "features": [f"Finished in workshop number {100 + number}", "Gentle care only"],
        "description": [],
        "price": 20.5 + number,
        "categories": ["Clothing, Shoes & Jewelry", "Women", kind],
        "details": {"Department": "womens"},
        "average_rating": 4.2,
        "rating_number": 5_000 if number == 7 else 10,
        "store": brand,
    }
    for number, (kind, color, brand) in enumerate(product(KINDS, COLORS, BRANDS))
]


def write_lines(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
    return path


def session_row(scenario="buying", target="P00", sample_id="s1", **more):
    return {"sample_id": sample_id, "scenario_type": scenario, "ground_truth": {"parent_asin": target}, **more}


def session(*arguments, **more):
    return Session.model_validate(session_row(*arguments, **more))


def saved_chat(shop, *messages):
    chat = shop.chat()
    return SavedChat(catalog=shop.catalog.fingerprint, turns=tuple(chat.say(message).turn for message in messages))


def outcomes(*hits, scenario="buying"):
    """Each hit is (turn, rank), or None for a miss."""
    return tuple(Outcome(f"s{n}", scenario, *(hit or (None, None)), f"P{n:02}") for n, hit in enumerate(hits))


def run_of(*hits, **fields):
    usual = {
        "id": "run",
        "created": datetime(2026, 1, 1, tzinfo=UTC),
        "agent": "agent",
        "shopper": "scripted",
        "source": "sessions.jsonl",
        "catalog": CatalogStamp("f" * 16, "shop.jsonl", 48, False),
        "outcomes": outcomes(*hits),
    }
    return Run(**usual | fields)
