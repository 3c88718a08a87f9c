"""One step of the attentional LSTM, and the gradient through many.

A step does only what depends on the step before. Autograd would compute a weight gradient at each, which costs more
than the step itself, so the backward pass is written out, and leaves those to one product at the end.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable

from drsalign.seq2seq.products import Layer, packed_layer, product


class Memory(NamedTuple):
    """The encoder's states, with all that can be computed from them before decoding."""

    keys: Tensor
    """(texts, width, words): a decoder state times these gives the attention scores."""
    values: Tensor
    """(texts, words, 4 * width): what attending to each word adds to the gates."""
    mask: Tensor
    """(texts, 1, words): minus infinity at padding, otherwise 0."""
    shortcut: Tensor
    """(texts, words, width): what attending to each word adds to the state that the output layer reads."""

    def select(self, texts: Tensor | slice) -> "Memory":
        return Memory(*(part[texts] for part in self))


class State(NamedTuple):
    """Each is (texts, hypotheses, width)."""

    hidden: Tensor
    cell: Tensor


def step(gates: Tensor, before: State, after: State, attention: Tensor, memory: Memory, recurrent: Layer) -> None:
    """From the state `before`, fill `attention`, (texts, hypotheses, words), and the state `after`.

    `gates`, (texts, hypotheses, 4 * width), holds the fed token's share, and is left holding the activations: input,
    forget, output, candidate. `recurrent` gives the last state's share. No gradient is recorded.
    """
    torch.softmax(torch.baddbmm(memory.mask, before.hidden, memory.keys), 2, out=attention)
    gates.add_(recurrent(before.hidden)).baddbmm_(attention, memory.values)
    gates.narrow(2, 0, 3 * before.hidden.shape[2]).sigmoid_()
    admit, forget, emit, candidate = gates.chunk(4, 2)
    torch.mul(forget, before.cell, out=after.cell).addcmul_(admit, candidate.tanh_())
    torch.tanh(after.cell, out=after.hidden).mul_(emit)


@dataclass
class Trace:
    """What the steps over a batch left behind. Texts are ordered from the longest target to the shortest."""

    running: list[int]
    """How many texts each step covers. The rest of each tensor is padding."""
    gates: Tensor
    """(steps, texts, 1, 4 * width)"""
    hidden: Tensor
    """(1 + steps, texts, 1, width), starting with the initial state."""
    cell: Tensor
    """Like `hidden`."""
    attention: Tensor
    """(steps, texts, 1, words)"""
    precision: torch.dtype
    """Of the products with the recurrent weights."""


class Replay(torch.autograd.Function):
    """Returns a trace's hidden states after each step, and its attention, as a function of what they came from.

    The token fed to text `i` at step `t` added `table[rows[t, i]]` to the gates.
    """

    @staticmethod
    def forward(
        ctx: Any,
        trace: Trace,
        rows: Tensor,
        table: Tensor,
        initial: Tensor,
        keys: Tensor,
        values: Tensor,
        recurrent: Tensor,
    ) -> tuple[Tensor, Tensor]:
        ctx.trace = trace
        ctx.save_for_backward(rows, table, keys, values, recurrent)
        return trace.hidden[1:], trace.attention[:]

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, d_output: Tensor, d_attention: Tensor) -> tuple[Tensor | None, ...]:
        trace: Trace = ctx.trace
        rows, table, keys, values, recurrent = ctx.saved_tensors
        d_hidden = torch.cat([torch.zeros_like(d_output[:1]), d_output])
        d_scores = d_attention.clone(memory_format=torch.contiguous_format)
        d_gates = _backpropagate(trace, d_hidden, d_scores, keys, values, recurrent)

        def by_text(tensor: Tensor) -> Tensor:
            return tensor.squeeze(2).transpose(0, 1)

        return (
            None,
            None,
            torch.zeros_like(table).index_add_(0, rows.flatten(), d_gates.flatten(0, 2)),
            d_hidden[0],
            by_text(trace.hidden[:-1]).mT @ by_text(d_scores),
            by_text(trace.attention).mT @ by_text(d_gates),
            product(trace.hidden[:-1].flatten(0, 2).T, d_gates.flatten(0, 2), trace.precision),
        )


def _backpropagate(
    trace: Trace, d_hidden: Tensor, d_scores: Tensor, keys: Tensor, values: Tensor, recurrent: Tensor
) -> Tensor:
    """The gradient at the gates. Completes `d_hidden`, and `d_scores`, which starts as that at the attention."""
    d_gates, cell_slope = _slopes(trace)
    forget = trace.gates.chunk(4, 3)[1]
    d_cells = torch.zeros_like(d_hidden[0])
    keys, values = keys.mT, values.mT
    to_hidden = packed_layer(recurrent, None, trace.precision)
    for t, n in reversed(list(enumerate(trace.running))):
        weights = trace.attention[t, :n]
        d_after, d_before, d_cell, d_gate = d_hidden[t + 1, :n], d_hidden[t, :n], d_cells[:n], d_gates[t, :n]
        d_cell.addcmul_(d_after, cell_slope[t, :n])
        d_gate.mul_(torch.cat([d_cell, d_cell, d_after, d_cell], 2))
        d_cell.mul_(forget[t, :n])
        d_score = d_scores[t, :n].baddbmm_(d_gate, values[:n]).mul_(weights)
        d_score.addcmul_(weights, d_score.sum(2, keepdim=True), value=-1)
        d_before.add_(to_hidden(d_gate)).baddbmm_(d_score, keys[:n])
        d_gates[t, n:].zero_()
    return d_gates


def _slopes(trace: Trace) -> tuple[Tensor, Tensor]:
    """For all steps at once: the slope of the new state in each gate's input, and of the hidden state in the cell."""
    admit, _, emit, candidate = trace.gates.chunk(4, 3)
    squashed = trace.cell[1:].tanh()
    slopes = torch.addcmul(trace.gates, trace.gates, trace.gates, value=-1)
    of_admit, of_forget, of_emit, of_candidate = slopes.chunk(4, 3)
    of_admit.mul_(candidate)
    of_forget.mul_(trace.cell[:-1])
    of_emit.mul_(squashed)
    torch.addcmul(admit, admit, candidate.square(), value=-1, out=of_candidate)
    return slopes, torch.addcmul(emit, trace.hidden[1:], squashed, value=-1)
