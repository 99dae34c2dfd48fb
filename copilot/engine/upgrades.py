"""Brings stored turns of an earlier format up to date, as plain JSON. What a step does not know, it passes on."""

import re
from typing import Any

Json = dict[str, Any]


def upgraded_turns(turns: list[Json], version: int) -> list[Json]:
    return _from_format_1(turns) if version == 1 else turns


def _from_format_1(turns: list[Json]) -> list[Json]:
    upgraded: list[Json] = []
    focus: str | None = None
    for old in turns:
        turn, trace = dict(old), dict(old["trace"])
        ids, item = turn.pop("product_ids"), turn.pop("state")
        shelf = {"item": 0, "product_ids": ids, "match_count": turn.pop("match_count"), "relaxed": trace.pop("relaxed")}
        # Format 1 mixed near misses in with the matches.
        shelf["near_misses"] = 0
        # Format 1 recorded the product last spoken of only in the reply's wording.
        numbers = [int(number) for number in re.findall(r"#(\d\d?)\b", turn["message"])]
        spoken_of = [ids[number - 1] for number in numbers[:1] if 0 < number <= len(ids)]
        focus = None if turn["searched"] else spoken_of[0] if spoken_of else focus
        upgraded.append(
            turn
            | {
                "clicked": trace["understood_by"] == "click",
                "patch": _patch(trace.pop("patch")),
                "state": {"items": [_item(item)], "focus": 0, "shared": [], "total": None, "look": None},
                "shelves": [shelf] if ids or turn["searched"] else [],
                "focus": focus,
                "inquiry": None,
                "answers": list(map(_choice, turn["answers"])),
                "loosenings": list(map(_choice, turn["loosenings"])),
                "trace": trace | {"spans": [], "acts": {}},
            }
        )
    return upgraded


def _item(old: Json) -> Json:
    wants = {name: list(map(_want, old[name])) for name in ("wants", "exclusions", "withdrawn")}
    return old | wants | {"least_rating": None, "chosen": None, "reason": "", "currency": "USD", "formality": 0}


def _patch(old: Json) -> Json:
    wants = {name: list(map(_want, old[name])) for name in ("add", "replace", "remove", "exclude")}
    absent = dict.fromkeys(("least_rating", "goes_to", "choose", "total", "look", "formality"))
    return old | wants | absent | {"opens": False, "reason": "", "others": []}


def _choice(old: Json) -> Json:
    return old | {"patch": _patch(old["patch"])}


def _want(old: Json) -> Json:
    return old | {"must": False, "guessed": old["attribute"] == "word" and old["soft"]}
