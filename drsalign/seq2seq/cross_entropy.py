"""The loss of one softmax over a large vocabulary, with a gradient that a CPU can afford.

At most positions the decoder is sure that the token is a frequent one, and the gradient at the rare tokens' scores is
next to nothing. There it is rounded at random, without bias, so that two of the three large products skip most rows.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from drsalign.seq2seq.products import product

FREQUENT = 256
"""The vocabulary is in order of frequency, and this many tokens make up most of any DRS."""
ROUNDING_STEP = 2**-8
"""A gradient at the rare tokens that sums to less becomes this large, or 0. It is bfloat16's step just below 1."""


def total_cross_entropy(layer: nn.Linear, states: Tensor, wanted: Tensor, precision: torch.dtype) -> Tensor:
    """The sum over (positions, width) states, each with the index of its wanted token."""
    if states.is_cpu:
        return _CrossEntropy.apply(states, layer.weight, layer.bias, wanted, precision)
    # Picking out rows would make the host wait for a GPU, which is quicker to compute them all.
    return cross_entropy(layer(states), wanted, reduction="sum")


class _CrossEntropy(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, states: Tensor, weight: Tensor, bias: Tensor, wanted: Tensor, precision: torch.dtype
    ) -> Tensor:
        # One (positions, tokens) buffer holds the scores, then the probabilities, then the gradient at the scores.
        errors = product(states, weight.T, precision).add_(bias)
        torch.softmax(errors, 1, out=errors)
        targets = torch.arange(len(wanted)), wanted
        likelihoods = errors[targets].clamp(min=torch.finfo(errors.dtype).tiny)
        errors[targets] -= 1
        ctx.save_for_backward(states, weight, errors)
        ctx.precision = precision
        return -likelihoods.log().sum()

    @staticmethod
    def backward(ctx: Any, d_total: Tensor) -> tuple[Tensor | None, ...]:
        states, weight, errors = ctx.saved_tensors
        chance = (errors[:, FREQUENT:].norm(1, dim=1) / ROUNDING_STEP).clamp(max=1)
        kept = chance.bernoulli().nonzero()[:, 0]
        frequent = errors[:, :FREQUENT] * d_total
        rare = errors[:, FREQUENT:].index_select(0, kept).mul_(d_total / chance[kept, None])
        d_states = (frequent @ weight[:FREQUENT]).index_add_(0, kept, product(rare, weight[FREQUENT:], ctx.precision))
        d_weight = torch.cat([frequent.T @ states, product(rare.T, states[kept], ctx.precision)])
        return d_states, d_weight, torch.cat([frequent.sum(0), rare.sum(0)]), None, None
