"""The loss of one softmax over a large vocabulary, with a gradient that a CPU can afford.

At most positions the decoder is sure that the token is a frequent one, and the gradient at the rare tokens' scores is
next to nothing. There it is rounded at random, without bias, so that two of the three large products skip most rows.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from drsalign.seq2seq.products import packed_layer, product

FREQUENT = 256
"""The vocabulary is in order of frequency, and this many tokens make up most of any DRS."""
ROUNDING_STEP = 2**-8
"""A gradient at the rare tokens that sums to less becomes this large, or 0. It is bfloat16's step just below 1."""
POSITIONS_AT_ONCE = 96
"""Their scores stay in the processor's cache from the product to the rounding."""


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
        weight = weight.to(precision)
        scores = packed_layer(weight, bias, precision)
        shares = zip(states.split(POSITIONS_AT_ONCE), wanted.split(POSITIONS_AT_ONCE), strict=True)
        columns = zip(*(_errors(scores(own), tokens, precision) for own, tokens in shares), strict=True)
        likelihoods, frequent, kept, rare = (torch.cat(column) for column in columns)
        ctx.save_for_backward(states, weight, frequent, kept, rare)
        return -likelihoods.clamp(min=torch.finfo(states.dtype).tiny).log().sum()

    @staticmethod
    def backward(ctx: Any, d_total: Tensor) -> tuple[Tensor | None, ...]:
        states, weight, frequent, kept, rare = ctx.saved_tensors
        d_states = product(frequent, weight[:FREQUENT], weight.dtype).to(states.dtype)
        d_states[kept] += product(rare, weight[FREQUENT:], weight.dtype)
        scaled = states * d_total
        d_weight = states.new_empty(weight.shape)
        d_weight[:FREQUENT] = product(frequent.T, scaled, weight.dtype)
        d_weight[FREQUENT:] = product(rare.T, scaled[kept], weight.dtype)
        d_bias = torch.cat([frequent.sum(0), rare.sum(0)])
        return d_states * d_total, d_weight, d_bias * d_total, None, None


def _errors(scores: Tensor, wanted: Tensor, precision: torch.dtype) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The wanted tokens' probabilities, the gradient at the frequent tokens, which positions keep one at the rare
    tokens, and that gradient. `scores` is overwritten."""
    errors = torch.softmax(scores, 1, out=scores)
    targets = torch.arange(len(wanted)), wanted
    likelihoods = errors[targets]
    rare_mass = errors[:, FREQUENT:].sum(1)
    errors[targets] -= 1
    chance = torch.where(wanted < FREQUENT, rare_mass / ROUNDING_STEP, 1).clamp(max=1)
    kept = chance.bernoulli().bool()
    rare = errors[:, FREQUENT:].index_select(0, kept.nonzero()[:, 0]).div_(chance[kept, None])
    return likelihoods, errors[:, :FREQUENT].clone(), kept, rare.to(precision)
