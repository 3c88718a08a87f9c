"""The one loop that trains a head on stored states."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from drsalign.parsing.heads import Head
from drsalign.training.states import Encoded

_WARMUP = 100
"""Updates."""
_WEIGHT_DECAY = 0.05
_LONGEST_GRADIENT = 1.0

Batch = TypeVar("Batch")


def fit(head: Head, batches: Sequence[Batch], loss: Callable[[Batch], Tensor], rate: float) -> None:
    """Make one update for each batch, in order, at a rate that rises to `rate` and then falls to nothing."""
    optimiser = torch.optim.AdamW(head.parameters(), rate, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda done: min((done + 1) / _WARMUP, 1 - done / len(batches))
    )
    head.train()
    for batch in tqdm(batches, "Training", unit="update", disable=None):
        loss(batch).backward()
        nn.utils.clip_grad_norm_(head.parameters(), _LONGEST_GRADIENT)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    head.eval()


def padded(passages: Sequence[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
    """The states, the traits and the mask of some passages, as `Head.read` takes them."""
    lengths = np.array([len(passage.states) for passage in passages])
    mask = torch.from_numpy(np.arange(lengths.max()) < lengths[:, None])
    states = nn.utils.rnn.pad_sequence([torch.from_numpy(passage.states) for passage in passages], batch_first=True)
    traits = nn.utils.rnn.pad_sequence([torch.from_numpy(passage.traits) for passage in passages], batch_first=True)
    return states.float(), traits, mask
