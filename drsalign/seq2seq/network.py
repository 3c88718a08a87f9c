"""The trained part of the parser: a biLSTM over the encoder's vectors, and an LSTM decoder that attends to it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pack_sequence, pad_packed_sequence

from drsalign.errors import InputError
from drsalign.seq2seq.output import Output
from drsalign.seq2seq.products import lowered, packed_layer
from drsalign.seq2seq.recurrence import Memory, Replay, State, Trace, step

BOUNDARY = 0
"""The token that is fed first, and generated last."""
ATTENTIONS = ("dot", "bilinear")
RECURRENT_SPREAD, TOKEN_SPREAD, CONTEXT_SPREAD = 0.5, 0.7, 2.0
"""How far each input moves the gates at the start. With torch's defaults the last two barely do, which is slow."""


@dataclass(frozen=True)
class Shape:
    """The network's settings. The defaults are those of the paper's Table 2, where it has one."""

    attention: str = "bilinear"
    embedding_size: int = 300
    hidden_size: int = 300
    """Of each direction of the biLSTM. The decoder is twice as wide."""
    max_norm: float = 3.0
    """The length to which a longer target embedding is scaled."""
    scheduled_sampling: float = 0.2
    """The share of training steps that are fed the decoder's own last guess."""
    attention_scale: float = 0.1
    """Multiplies the scores. At the paper's 1, attention locks early. Older archives rely on this default."""
    shortcut: bool = False
    """Whether the output layer reads the attended words' states, added to the decoder's. It speeds up learning."""
    frequent_tokens: int | None = None
    """If set, tokens past this many get a softmax of their own, which is much faster on a CPU."""

    def __post_init__(self) -> None:
        if self.attention not in ATTENTIONS:
            raise InputError(f'"{self.attention}" is not a kind of attention. Choose from {", ".join(ATTENTIONS)}.')


class Network(nn.Module):
    """At each step the last state attends to the words, and the LSTM reads their weighted sum and the last token."""

    def __init__(self, source_width: int, tokens: int, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        width = 2 * shape.hidden_size
        # An encoder's vectors share one large offset, which would drown what tells words apart.
        self.standardise = nn.BatchNorm1d(source_width, momentum=0.05, affine=False)
        self.reader = nn.LSTM(source_width, shape.hidden_size, bidirectional=True)
        self.bilinear = nn.Linear(width, width, bias=False) if shape.attention == "bilinear" else nn.Identity()
        self.embedding = nn.Parameter(torch.randn(tokens, shape.embedding_size))
        # The decoder's LSTM, in three parts, since only `recurrent` is needed at every step.
        self.from_token = nn.Linear(shape.embedding_size, 4 * width)
        self.from_context = nn.Linear(width, 4 * width, bias=False)
        self.recurrent = nn.Parameter(torch.randn(width, 4 * width) * RECURRENT_SPREAD / width**0.5)
        self.output = Output(width, tokens, shape.frequent_tokens)
        with torch.no_grad():
            self.embedding.mul_(shape.max_norm / shape.embedding_size**0.5)
            self.from_token.weight.normal_(std=TOKEN_SPREAD / shape.max_norm)
            self.from_context.weight.normal_(std=CONTEXT_SPREAD / width**0.5)

    def encode(self, sources: Sequence[Tensor], precision: torch.dtype = torch.float32) -> tuple[Memory, Tensor]:
        """The memory, and the decoder's first state (texts, 1, width), from a (words, source width) tensor a text."""
        words, *layout = pack_sequence(list(sources), enforce_sorted=False)
        packed, (final, _) = self.reader(PackedSequence(self.standardise(words.to(self.recurrent.dtype)), *layout))
        states, lengths = pad_packed_sequence(packed, batch_first=True)
        mask = torch.where(torch.arange(states.shape[1]) < lengths[:, None, None], 0.0, -torch.inf).to(states)
        keys = self.bilinear(states) * self.shape.attention_scale
        shortcut = states if self.shape.shortcut else torch.zeros_like(states)
        values = lowered(self.from_context, states.contiguous(), precision)
        memory = Memory(keys.mT.contiguous(), values, mask, shortcut)
        return memory, torch.cat([final[0], final[1]], 1).unsqueeze(1)

    def embed(self, tokens: Tensor) -> Tensor:
        """What `from_token` reads: (..., embedding size)."""
        vectors = self.embedding[tokens]
        lengths = vectors.detach().norm(dim=-1, keepdim=True)
        return vectors * (self.shape.max_norm / lengths.clamp(min=self.shape.max_norm))

    def loss(
        self, sources: Sequence[Tensor], targets: Sequence[np.ndarray], precision: torch.dtype | None = None
    ) -> Tensor:
        """The mean cross-entropy of the target tokens, and of the boundary after each target.

        Targets stay on the host, where all that shapes the computation is worked out: nothing is read from the device.
        `precision` is that of the largest products, by default the weights' own.
        """
        precision = precision or self.recurrent.dtype
        order = sorted(range(len(targets)), key=lambda text: -len(targets[text]))
        lengths = np.array([len(targets[text]) + 1 for text in order])
        tokens = np.full((lengths[0] + 1, len(order)), BOUNDARY)
        for column, text in enumerate(order):
            tokens[1 : lengths[column], column] = targets[text]
        live = np.arange(lengths[0])[:, None] < lengths
        seen, inverse = np.unique(tokens[:-1], return_inverse=True)
        distinct, rows, places = (
            torch.as_tensor(array, device=self.recurrent.device)
            for array in (seen, inverse.reshape(live.shape), np.flatnonzero(live))
        )
        memory, initial = self.encode([sources[text] for text in order], precision)
        hidden = self._unroll(memory, initial, distinct, rows, live.sum(1).tolist(), precision)
        return self.output.loss(hidden.flatten(0, 1).index_select(0, places), tokens[1:][live], precision)

    def _unroll(
        self,
        memory: Memory,
        initial: Tensor,
        distinct: Tensor,
        rows: Tensor,
        running: list[int],
        precision: torch.dtype,
    ) -> Tensor:
        """What the output layer reads, (steps, texts, width), when fed `distinct[rows]` or the decoder's guesses."""
        rate = self.shape.scheduled_sampling if self.training else 0.0
        sampled = [False, *(torch.rand(len(running) - 1) < rate).tolist()]
        fed = [distinct]
        with torch.no_grad():
            from_token = packed_layer(self.from_token.weight, self.from_token.bias, precision)
            table = from_token(self.embed(distinct))
            hidden, cell = initial.new_zeros(2, len(running) + 1, *initial.shape)
            hidden[0] = initial
            attention = initial.new_zeros(len(running), *memory.mask.shape)
            trace = Trace(running, table[rows].unsqueeze(2), hidden, cell, attention, precision)
            recurrent, scores = packed_layer(self.recurrent.T, None, precision), self.output.scorer(precision)
            active, spare_rows = memory, torch.arange(len(table), len(table) + rows.numel(), device=rows.device)
            for t, n in enumerate(running):
                if n < len(active.keys):
                    active = memory.select(slice(n))
                gates, before = trace.gates[t, :n], State(hidden[t, :n], cell[t, :n])
                if sampled[t]:
                    read = torch.baddbmm(before.hidden, attention[t - 1, :n], active.shortcut)
                    fed.append(scores(read).max(2).indices.flatten())
                    gates[:, 0] = from_token(self.embed(fed[-1]))
                    rows[t, :n], spare_rows = spare_rows[:n], spare_rows[n:]
                step(gates, before, State(hidden[t + 1, :n], cell[t + 1, :n]), attention[t, :n], active, recurrent)
        table = lowered(self.from_token, self.embed(torch.cat(fed)), precision)
        hidden, attention = Replay.apply(trace, rows, table, initial, memory.keys, memory.values, self.recurrent)
        if not self.shape.shortcut:
            return hidden.squeeze(2)
        return hidden.squeeze(2) + (attention.squeeze(2).transpose(0, 1) @ memory.shortcut).transpose(0, 1)
