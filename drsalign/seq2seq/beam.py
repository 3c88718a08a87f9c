"""Batched beam search that keeps each hypothesis's attention."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from drsalign.seq2seq.network import BOUNDARY, Network
from drsalign.seq2seq.recurrence import State, step

STEPS_BETWEEN_CHECKS = 4
"""Finding out which texts are done waits for the device. Steps after a text is done cannot change its result."""


@dataclass(frozen=True)
class Hypothesis:
    tokens: list[int]
    """Without the boundary."""
    attention: np.ndarray
    """(tokens + 1, source positions). Row `i` produced token `i`, and row `i + 1` was computed as it was fed back."""
    score: float
    """The log probability."""
    finished: bool
    """False if the search ran out of steps before any hypothesis ended."""


@torch.no_grad()
def beam_search(network: Network, sources: Sequence[Tensor], beam_size: int, max_steps: int) -> list[Hypothesis]:
    """The most probable hypothesis found for each source. A text leaves the batch once no live one can overtake it."""
    memory, initial = network.encode(sources)
    device = initial.device
    table = network.feed(torch.arange(len(network.embedding), device=device))
    hidden = initial.repeat(1, beam_size, 1)
    state = State(hidden, torch.zeros_like(hidden))
    tokens = torch.full((len(sources), beam_size), BOUNDARY, device=device)
    scores = initial.new_full(tokens.shape, -torch.inf)
    scores[:, 0] = 0
    best = initial.new_full((len(sources),), -torch.inf)
    texts = torch.arange(len(sources), device=device)
    history = []
    for t in range(max_steps):
        after = State(*initial.new_empty(2, *state.hidden.shape))
        attention = initial.new_empty(*tokens.shape, memory.mask.shape[2])
        step(table[tokens], state, after, attention, memory, network.recurrent)
        scores, parents, tokens = network.output.best_extensions(
            torch.baddbmm(after.hidden, attention, memory.shortcut), scores
        )
        history.append((texts, parents, tokens, scores, attention))
        state = State(*(part.gather(1, parents.unsqueeze(2).expand_as(part)) for part in after))
        ended = tokens == BOUNDARY
        best = torch.maximum(best, scores.masked_fill(~ended, -torch.inf).amax(1))
        scores = scores.masked_fill(ended, -torch.inf)
        if (t + 1) % STEPS_BETWEEN_CHECKS == 0 and len(live := (scores.amax(1) > best).nonzero()[:, 0]) < len(texts):
            if not len(live):
                break
            memory, state = memory.select(live), State(state.hidden[live], state.cell[live])
            texts, tokens, scores, best = texts[live], tokens[live], scores[live], best[live]
    owners, *columns = (torch.cat(column).cpu().numpy() for column in zip(*history, strict=True))
    return [_trace_back([column[owners == text] for column in columns], len(s)) for text, s in enumerate(sources)]


def _trace_back(history: list[np.ndarray], positions: int) -> Hypothesis:
    """The best hypothesis in one text's history. Each array starts (steps, beam)."""
    parents, tokens, scores, attention = history
    endings = np.where(tokens == BOUNDARY, scores, -np.inf)
    finished = bool(np.isfinite(endings.max()))
    last, slot = divmod(int(endings.argmax()), endings.shape[1]) if finished else (len(scores) - 1, 0)
    score = float(scores[last, slot])
    path, rows = [], []
    for t in range(last, -1, -1):
        path.append(int(tokens[t, slot]))
        slot = parents[t, slot]
        rows.append(attention[t, slot, :positions])
    return Hypothesis(path[:0:-1], np.stack(rows[::-1]), score, finished)
