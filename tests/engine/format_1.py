"""Compares what was read with a file of format 1."""

from dataclasses import asdict


def holds(opened, stored):
    """A later release may add fields, but must lose none."""
    if isinstance(stored, dict):
        return all(name in opened and holds(opened[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(opened) == len(stored) and all(map(holds, opened, stored))
    return opened == stored


def as_format_1(turn):
    trace = asdict(turn.trace) | {"patch": asdict(turn.patch), "relaxed": turn.relaxed}
    moved = {"state": asdict(turn.item), "product_ids": turn.product_ids, "match_count": turn.match_count}
    return asdict(turn) | moved | {"trace": trace}
