"""Brings stored turns of an earlier format up to date, as plain JSON. What a step does not know, it passes on."""

import re
from typing import Any

Json = dict[str, Any]


def upgraded_turns(turns: list[Json], version: int) -> list[Json]:
    return _from_format_1(turns) if version == 1 else turns


def _from_format_1(turns: list[Json]) -> list[Json]:
    upgraded, focus = [], None
    for old in turns:
        turn, trace = dict(old), dict(old["trace"])
        ids, item = turn.pop("product_ids"), turn.pop("state")
        shelf = {"item": 0, "product_ids": ids, "match_count": turn.pop("match_count"), "relaxed": trace.pop("relaxed")}
        # Format 1 recorded the product last spoken of only in the reply's wording.
        numbers = [int(number) for number in re.findall(r"#(\d\d?)\b", turn["message"])]
        spoken_of = [ids[number - 1] for number in numbers[:1] if 0 < number <= len(ids)]
        focus = None if turn["searched"] else spoken_of[0] if spoken_of else focus
        upgraded.append(
            turn
            | {
                "clicked": trace["understood_by"] == "click",
                "patch": trace.pop("patch"),
                "state": {"items": [item], "focus": 0, "shared": [], "total": None},
                "shelves": [shelf] if ids or turn["searched"] else [],
                "focus": focus,
                "trace": trace,
            }
        )
    return upgraded
