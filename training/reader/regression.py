"""Fits the logistic regressions that copilot/understanding/linear.py runs."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from copilot.understanding.linear import cues_of
from copilot.understanding.network import ACTS, EXTRAS, ROLES
from training.reader.examples import Example

_EPOCHS, _BATCH, _LEARNING_RATE = 3, 256, 0.12
# A cue is kept if it is seen this often in each round, on average.
_LEAST_SIGHTINGS = 2
_STEPS = 31


def fit_linear(rounds: list[list[Example]], path: Path) -> None:
    torch.sparse.check_sparse_tensor_invariants.disable()
    examples = [example for examples in rounds for example in examples]
    cues = [cues_of(example.terms, example.features) for example in examples]
    roles = torch.tensor([one.roles[term.last - 1] for one in examples for term in one.terms if term.is_content])
    acts, extras = (
        torch.tensor([one.act for one in examples]),
        torch.from_numpy(np.array([one.extras for one in examples])),
    )

    def role_loss(scores: torch.Tensor, batch: np.ndarray) -> torch.Tensor:
        return functional.cross_entropy(scores, roles[batch], reduction="sum")

    def act_loss(scores: torch.Tensor, batch: np.ndarray) -> torch.Tensor:
        of_extras = functional.binary_cross_entropy_with_logits(scores[:, len(ACTS) :], extras[batch], reduction="sum")
        return functional.cross_entropy(scores[:, : len(ACTS)], acts[batch], reduction="sum") + of_extras

    least = _LEAST_SIGHTINGS * len(rounds)
    tables = _fitted("roles", [case for by_term, _ in cues for case in by_term], len(ROLES), role_loss, least)
    tables |= _fitted("acts", [whole for _, whole in cues], len(ACTS) + len(EXTRAS), act_loss, least)
    np.savez_compressed(path, allow_pickle=False, **tables)


def _fitted(
    name: str, cases: list[list[int]], width: int, loss: Callable[[torch.Tensor, np.ndarray], torch.Tensor], least: int
) -> dict[str, np.ndarray]:
    known, places, counts = np.unique(np.concatenate(cases), return_inverse=True, return_counts=True)
    kept = counts >= least
    # The rare cues share a last row, which stays at zero.
    numbers = np.where(kept, np.cumsum(kept) - 1, kept.sum())[places]
    by_case = np.split(numbers, np.cumsum(list(map(len, cases)))[:-1])
    table = nn.EmbeddingBag(int(kept.sum()) + 1, width, mode="sum", sparse=True, padding_idx=-1)
    nn.init.zeros_(table.weight)
    optimizer = torch.optim.Adagrad(table.parameters(), _LEARNING_RATE, initial_accumulator_value=0.3)
    for _ in range(_EPOCHS):
        for batch in np.array_split(torch.randperm(len(cases)).numpy(), len(cases) // _BATCH + 1):
            chosen = [by_case[place] for place in batch]
            starts = np.cumsum([0, *map(len, chosen[:-1])])
            optimizer.zero_grad()
            loss(table(torch.from_numpy(np.concatenate(chosen)), torch.from_numpy(starts)), batch).backward()
            optimizer.step()
    weights = table.weight.detach().numpy()[:-1]
    scale = np.float32(max(1 / _STEPS, np.abs(weights).max() / 127))
    return {
        name: np.round(weights / scale).astype(np.int8),
        f"{name}_cues": known[kept].astype(np.uint32),
        f"{name}_scale": np.array(scale),
    }
