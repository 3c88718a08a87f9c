"""The one loop that trains on stored states, and its batches."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from drsalign.training.states import Encoded

_WARMUP = 100
"""Updates."""
_WEIGHT_DECAY = 0.05
_LONGEST_GRADIENT = 1.0
_LENGTH_NOISE = 3
"""In words. Passages are batched by length, and this gives each epoch other batches."""

Batch = TypeVar("Batch")
Item = TypeVar("Item")


def fit(module: nn.Module, batches: Sequence[Batch], loss: Callable[[Batch], Tensor], rate: float) -> None:
    """Make one update for each batch, in order, at a rate that rises to `rate` and then falls to nothing."""
    optimiser = torch.optim.AdamW(module.parameters(), rate, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda done: min((done + 1) / _WARMUP, 1 - done / len(batches))
    )
    module.train()
    for batch in tqdm(batches, "Training", unit="update", disable=None):
        loss(batch).backward()
        nn.utils.clip_grad_norm_(module.parameters(), _LONGEST_GRADIENT)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    module.eval()


def like_batches(items: Sequence[Item], lengths: Sequence[int], words: int, random: Random) -> list[list[Item]]:
    """One epoch, in a random order. A batch has items of like length, and about so many `words` in all."""
    batches: list[list[Item]] = [[]]
    for item, length in sorted(
        zip(items, lengths, strict=True), key=lambda pair: pair[1] + _LENGTH_NOISE * random.random()
    ):
        if len(batches[-1]) * length > words:
            batches.append([])
        batches[-1].append(item)
    random.shuffle(batches)
    return batches


def padded(passages: Sequence[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
    """The states, the traits and the mask of some passages, as `Head.read` takes them."""
    lengths = np.array([len(passage.states) for passage in passages])
    mask = torch.from_numpy(np.arange(lengths.max()) < lengths[:, None])
    states = nn.utils.rnn.pad_sequence([torch.from_numpy(passage.states) for passage in passages], batch_first=True)
    traits = nn.utils.rnn.pad_sequence([torch.from_numpy(passage.traits) for passage in passages], batch_first=True)
    return states.float(), traits, mask
