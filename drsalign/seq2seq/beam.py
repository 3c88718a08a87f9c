"""Batched beam search that keeps each hypothesis's attention."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from drsalign.seq2seq.network import BOUNDARY, Network
from drsalign.seq2seq.products import packed_layer
from drsalign.seq2seq.recurrence import State, step

GIVE_UP = 100.0
"""A beam whose log probability has fallen this far below that of an ending it passed over is taken to be looping."""
PREFIX_WEIGHT = 0.02
"""A loop is ended where the boundary was likeliest after the leading hypothesis, since the others can be nonsense.

The prefix counts a little: in full, the empty DRS wins.
"""
STEPS_BETWEEN_CHECKS = 4
"""Finding out which texts are done waits for the device."""


@dataclass(frozen=True)
class Hypothesis:
    tokens: list[int]
    """Without the boundary."""
    attention: np.ndarray
    """(tokens + 1, source positions). Row `i` produced token `i`, and row `i + 1` was computed as it was fed back."""
    score: float
    """The log probability."""
    finished: bool
    """False if it was forced to end, because the beam ran on and found nothing better."""


@torch.no_grad()
def beam_search(network: Network, sources: Sequence[Tensor], beam_size: int, max_steps: int) -> list[Hypothesis]:
    """The best hypothesis for each source. A text leaves the batch once an ending is ahead of every live one.

    Endings are compared by log probability per token. By the total, a DRS cut short would often win.
    """
    memory, initial = network.encode(sources)
    device = initial.device
    from_token = packed_layer(network.from_token.weight, network.from_token.bias, initial.dtype)
    recurrent, scorer = packed_layer(network.recurrent.T, None, initial.dtype), network.output.scorer(initial.dtype)
    hidden = initial.repeat(1, beam_size, 1)
    state = State(hidden, torch.zeros_like(hidden))
    tokens = torch.full((len(sources), beam_size), BOUNDARY, device=device)
    scores = initial.new_full(tokens.shape, -torch.inf)
    scores[:, 0] = 0
    best, passed_over = initial.new_full((2, len(sources)), -torch.inf)
    texts = torch.arange(len(sources), device=device)
    history = []
    for t in range(max_steps):
        after = State(*initial.new_empty(2, *state.hidden.shape))
        attention = initial.new_empty(*tokens.shape, memory.mask.shape[2])
        step(from_token(network.embed(tokens)), state, after, attention, memory, recurrent)
        read = torch.baddbmm(after.hidden, attention, memory.shortcut)
        prefixes = scores
        scores, parents, tokens, endings = network.output.best_extensions(read, prefixes, scorer)
        forced = endings < scores[:, -1:]
        history.append((texts, parents, tokens, prefixes, endings, forced, attention))
        best = torch.maximum(best, endings.masked_fill(forced, -torch.inf).amax(1) / (t + 1))
        passed_over = torch.maximum(passed_over, endings.amax(1))
        scores = scores.masked_fill(tokens == BOUNDARY, -torch.inf)
        state = State(*(part.gather(1, parents.unsqueeze(2).expand_as(part)) for part in after))
        if (t + 1) % STEPS_BETWEEN_CHECKS:
            continue
        live = (scores.amax(1) > torch.maximum(best * (t + 1), passed_over - GIVE_UP)).nonzero()[:, 0]
        if not len(live):
            break
        if len(live) < len(texts):
            memory, state = memory.select(live), State(state.hidden[live], state.cell[live])
            texts, tokens, scores, best, passed_over = (x[live] for x in (texts, tokens, scores, best, passed_over))
    owners, *columns = (torch.cat(column).cpu().numpy() for column in zip(*history, strict=True))
    return [_trace_back([column[owners == text] for column in columns], len(s)) for text, s in enumerate(sources)]


def _trace_back(history: list[np.ndarray], positions: int) -> Hypothesis:
    """The best hypothesis in one text's history. Each array starts (steps, beam)."""
    parents, tokens, prefixes, endings, forced, attention = history
    per_token = endings / np.arange(1, len(endings) + 1)[:, None]
    last, end = divmod(int(np.where(forced, -np.inf, per_token).argmax()), endings.shape[1])
    if forced[last, end]:
        last, end = int((endings[:, 0] - (1 - PREFIX_WEIGHT) * prefixes[:, 0]).argmax()), 0
    path, rows, slot = [], [attention[last, end]], end
    for t in reversed(range(last)):
        path.append(int(tokens[t, slot]))
        slot = parents[t, slot]
        rows.append(attention[t, slot])
    return Hypothesis(path[::-1], np.stack(rows[::-1])[:, :positions], float(endings[last, end]), not forced[last, end])
