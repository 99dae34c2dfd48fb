"""Fits the network with PyTorch, and writes the weights that copilot/understanding/network.py runs."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from copilot.models import encoder
from copilot.understanding.features import NAMES
from copilot.understanding.network import ACTS, EXTRAS, LAYERS, ROLES
from copilot.understanding.word_vectors import packed, word_vectors
from training.reader.distilling import DIMENSIONS
from training.reader.examples import Example

_LEARNED, _MIXED, _STATE = 64, 160, 112
_BATCH_TOKENS, _BATCH_MESSAGES = 600, 64
_LEARNING_RATE, _WEIGHT_DECAY = 4e-3, 0.1
_DROPOUT = 0.2
# Rounded weights read as well, and compress better.
_STEPS = 512
# A message has many terms and one act, and an extra is rare.
_ACT_WEIGHT, _EXTRA_WEIGHT = 1.5, 3.0
# Hiding a word teaches the network to go by those around it. A listed term is hidden more often, so that its role
# does not depend on which colour it is.
_WORD_HIDDEN, _TERM_HIDDEN = 0.01, 0.4
_TERM_CLASSES = [NAMES.index(name) for name in ("kind", "color", "material", "style", "feature", "brand")]


@dataclass(frozen=True)
class _Batch:
    words: torch.Tensor
    fixed: torch.Tensor
    features: torch.Tensor
    encoded: torch.Tensor
    roles: torch.Tensor
    opens_item: torch.Tensor
    act: torch.Tensor
    extras: torch.Tensor


class Model(nn.Module):
    def __init__(self, words: list[str], inputs: int) -> None:
        super().__init__()
        self.words, self.embedding = words, nn.Embedding(len(words), _LEARNED)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.mix = nn.Linear(_LEARNED + inputs, _MIXED)
        self.lstm = nn.LSTM(_MIXED, _STATE, LAYERS, batch_first=True, bidirectional=True, dropout=_DROPOUT)
        self.roles = nn.Linear(2 * _STATE + _MIXED, len(ROLES) + 1)
        self.acts = nn.Linear(2 * (2 * _STATE + _MIXED), len(ACTS) + len(EXTRAS))
        nn.init.constant_(self.acts.bias[len(ACTS) :], -4)

    def loss(self, batch: _Batch) -> torch.Tensor:
        is_term = batch.features[..., _TERM_CLASSES].sum(-1)
        seen = torch.rand(is_term.shape) > _WORD_HIDDEN + is_term * (_TERM_HIDDEN - _WORD_HIDDEN)
        # A word that training never saw has only its fixed vector.
        learned = self.embedding(batch.words * (seen & (torch.rand(seen.shape) > 0.15)))
        parts = [learned, batch.fixed * seen[..., None], batch.features, batch.encoded * seen[..., None]]
        mixed = functional.dropout(torch.tanh(self.mix(torch.cat(parts, -1))), _DROPOUT)
        states = torch.cat([functional.dropout(self.lstm(mixed)[0], _DROPOUT), mixed], -1)
        each, whole = self.roles(states), self.acts(torch.cat([states.amax(1), states.mean(1)], -1))
        roles = functional.cross_entropy(each[..., :-1].flatten(0, 1), batch.roles.flatten(), reduction="none")
        yes_or_no = functional.binary_cross_entropy_with_logits
        total = roles @ (0.6 + is_term.flatten()) + yes_or_no(each[..., -1], batch.opens_item, reduction="sum")
        total += _ACT_WEIGHT * functional.cross_entropy(
            whole[:, : len(ACTS)], batch.act, reduction="sum", label_smoothing=0.02
        )
        return (
            total + _EXTRA_WEIGHT * yes_or_no(whole[:, len(ACTS) :], batch.extras, reduction="sum")
        ) / _BATCH_MESSAGES


def new_model(examples: list[Example]) -> Model:
    counts = Counter(token.word for example in examples for token in example.tokens)
    return Model(["", *sorted(word for word, count in counts.items() if count > 1)], DIMENSIONS + len(NAMES))


def take_encodings(model: Model) -> None:
    """Makes room for the encoder's vectors, which count for nothing until the model is fitted further."""
    model.mix.weight = nn.Parameter(functional.pad(model.mix.weight.detach(), (0, encoder.DIMENSIONS)))


def fit(model: Model, rounds: list[list[Example]], epochs: int, chance: random.Random, path: Path) -> None:
    """Each round is a variation of every message, and the epochs go through the rounds in turn."""
    words, encoded = model.words, rounds[0][0].encoded is not None
    numbers = {word: number for number, word in enumerate(words)}
    plan = [group for epoch in range(epochs) for group in _groups(rounds[epoch % len(rounds)], chance)]
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _LEARNING_RATE / (1 + encoded), len(plan), pct_start=0.1, anneal_strategy="linear"
    )
    for group in plan:
        optimizer.zero_grad()
        model.loss(_batch(group, numbers, encoded)).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 3.0)
        optimizer.step()
        schedule.step()
    np.savez_compressed(
        path,
        allow_pickle=False,
        words=packed(words),
        **{name: (np.round(value * _STEPS) / _STEPS).astype(np.float16) for name, value in _exported(model)},
    )


def _groups(examples: list[Example], chance: random.Random) -> list[list[Example]]:
    """Batches of messages of one length, which need no padding."""
    by_length = defaultdict(list)
    for example in chance.sample(examples, len(examples)):
        by_length[len(example.tokens)].append(example)
    groups = []
    for length, alike in by_length.items():
        size = min(_BATCH_MESSAGES, max(8, _BATCH_TOKENS // length))
        groups += [alike[start : start + size] for start in range(0, len(alike), size)]
    return chance.sample(groups, len(groups))


def _batch(group: list[Example], numbers: dict[str, int], encoded: bool) -> _Batch:
    def stacked(values: list, dtype: type = np.float32) -> torch.Tensor:
        return torch.from_numpy(np.array(values, dtype))

    vector = word_vectors().vector
    return _Batch(
        stacked([[numbers.get(token.word, 0) for token in one.tokens] for one in group], np.int64),
        stacked([[vector(token.word) for token in one.tokens] for one in group]),
        stacked([one.features for one in group]),
        stacked([one.encoded if encoded else one.features[:, :0] for one in group], np.float16).float(),
        stacked([one.roles for one in group], np.int64),
        stacked([one.opens_item for one in group]),
        stacked([one.act for one in group], np.int64),
        stacked([one.extras for one in group]),
    )


def _exported(model: Model) -> Iterator[tuple[str, np.ndarray]]:
    weights = {name: value.numpy() for name, value in model.state_dict().items()}
    yield "embedding", weights["embedding.weight"]
    for name in ("mix", "roles", "acts"):
        yield name, np.ascontiguousarray(weights[f"{name}.weight"].T)
        yield f"{name}_bias", weights[f"{name}.bias"]
    halved, names = np.repeat([0.5, 0.5, 1, 0.5], _STATE), ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    for layer in range(LAYERS):
        ways = [{name: weights[f"lstm.{name}_l{layer}{way}"].T * halved for name in names} for way in ("", "_reverse")]
        yield f"input{layer}", np.ascontiguousarray(np.hstack([way["weight_ih"] for way in ways]))
        yield f"input{layer}_bias", np.hstack([way["bias_ih"] + way["bias_hh"] for way in ways])
        yield f"recurrent{layer}", np.ascontiguousarray(np.stack([way["weight_hh"] for way in ways]))
