"""From decoder states to the probabilities of tokens."""

import numpy as np
import torch
from torch import Tensor, nn

from drsalign.seq2seq.cross_entropy import total_cross_entropy
from drsalign.seq2seq.products import Layer, packed_layer


class Output(nn.Module):
    """A softmax over the vocabulary or, given `frequent`, over that many of its first tokens and one for "rare".

    A second softmax then chooses among the rare ones. A few hundred tokens make up most of any DRS, so the large
    product is seldom needed (Grave et al. 2017).
    """

    def __init__(self, width: int, tokens: int, frequent: int | None) -> None:
        super().__init__()
        self.frequent = min(frequent or tokens, tokens)
        self.tail = nn.Linear(width, tokens - self.frequent) if self.frequent < tokens else None
        self.head = nn.Linear(width, self.frequent if self.tail is None else self.frequent + 1)

    @torch.no_grad()
    def set_rows(self, rows: Tensor) -> None:
        """Give each token its row of weights: (tokens, width)."""
        self.head.weight[: self.frequent] = rows[: self.frequent]
        if self.tail is not None:
            self.tail.weight.copy_(rows[self.frequent :])

    def forward(self, states: Tensor) -> Tensor:
        """Log probabilities: (..., tokens)."""
        head = self.head(states).log_softmax(-1)
        if self.tail is None:
            return head
        return torch.cat([head[..., :-1], self.tail(states).log_softmax(-1) + head[..., -1:]], -1)

    def scorer(self, precision: torch.dtype) -> Layer:
        """The quickest function that ranks tokens as `forward` does, until the weights next change."""
        return self if self.tail is not None else packed_layer(self.head.weight, self.head.bias, precision)

    def loss(self, states: Tensor, wanted: np.ndarray, precision: torch.dtype) -> Tensor:
        """The mean cross-entropy of a token for each of the (positions, width) states."""
        rare = np.flatnonzero(wanted >= self.frequent)
        indices = np.concatenate([wanted.clip(max=self.frequent), rare, wanted[rare] - self.frequent])
        of_head, places, of_tail = torch.as_tensor(indices).to(states.device).split([len(wanted), len(rare), len(rare)])
        total = total_cross_entropy(self.head, states, of_head, precision)
        if self.tail is not None:
            total = total + total_cross_entropy(self.tail, states.index_select(0, places), of_tail, precision)
        return total / len(wanted)

    def best_extensions(self, states: Tensor, scores: Tensor, scorer: Layer) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The scores, parents and tokens of each text's next beam, and the present beam's scores with token 0 added.

        Like `scores`, each is (texts, beam).
        """
        beam = scores.shape[1]
        # Picking out rows would make the host wait for a GPU, which is quicker to compute them all.
        if self.tail is None or not states.is_cpu or beam > self.tail.out_features:
            extended = scorer(states).log_softmax(2).add_(scores.unsqueeze(2))
            best, choices = extended.flatten(1).topk(beam)
            return best, choices // extended.shape[2], choices % extended.shape[2], extended[..., 0].clone()
        head = self.head(states).log_softmax(2).add_(scores.unsqueeze(2))
        frequent, rare = head[..., :-1], head[..., -1]
        hopeful = rare >= frequent.flatten(1).topk(beam).values[:, -1:]
        tail = head.new_full((*scores.shape, beam), -torch.inf)
        names = torch.zeros_like(tail, dtype=torch.long)
        tail[hopeful], names[hopeful] = self.tail(states[hopeful]).log_softmax(1).topk(beam)
        best, choices = torch.cat([frequent, tail + rare.unsqueeze(2)], 2).flatten(1).topk(beam)
        tokens = torch.cat([torch.arange(self.frequent).expand_as(frequent), names + self.frequent], 2)
        return best, choices // tokens.shape[2], tokens.flatten(1).gather(1, choices), head[..., 0].clone()
