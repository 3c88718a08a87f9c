"""Parts of the network. Its transformer knows how far apart words and nodes are, never where they are."""

import torch
from torch import Tensor, nn
from torch.nn import functional

IMPOSSIBLE = -1e4
"""A score that softmax turns to zero, but that leaves a row of nothing else finite."""

_BOUNDS = (1, 2, 3, 4, 5, 6, 8, 11, 16, 24)
"""The distances, in words, at which a new class starts."""
DISTANCES = 2 * len(_BOUNDS) + 1
HEADS = 8
_BIAS_GAIN = 5
"""Lets the biases of attention learn faster than the other weights, at the one learning rate."""


def gelu(x: Tensor) -> Tensor:
    """Transposing keeps torch from calling oneDNN, which compiles a kernel for each shape, and whose memory grows."""
    if torch.compiler.is_compiling():
        return functional.gelu(x)
    return functional.gelu(x.mT).mT


class Gelu(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return gelu(x)


class Packing:
    """Between a padded batch and just its real rows, on which everything but attention is computed."""

    def __init__(self, mask: Tensor, multiple: int = 1) -> None:
        """Spare rows are added up to a `multiple`."""
        flat = mask.flatten()
        rows = flat.nonzero()[:, 0]
        if multiple > 1:
            rows = functional.pad(rows, (0, -len(rows) % multiple))
        self.shape, self.rows = mask.shape, rows
        self.sources = (flat.cumsum(0) - 1).clamp(min=0)

    def pack(self, x: Tensor) -> Tensor:
        return x.flatten(0, 1).index_select(0, self.rows)

    def pad(self, x: Tensor) -> Tensor:
        """The padding repeats the last real row before it."""
        return x.index_select(0, self.sources).unflatten(0, self.shape)


class Distances(nn.Module):
    """Signed distances as one-hot vectors: exact nearby, and coarser further off."""

    table: Tensor

    def __init__(self) -> None:
        super().__init__()
        offsets = torch.arange(-_BOUNDS[-1], _BOUNDS[-1] + 1)
        buckets = offsets.sign() * torch.bucketize(offsets.abs(), torch.tensor(_BOUNDS), right=True) + len(_BOUNDS)
        self.register_buffer("table", functional.one_hot(buckets).float(), False)

    def forward(self, rows: Tensor, columns: Tensor) -> Tensor:
        """From positions (texts, m) to positions (texts, n). Returns (texts, m, n, DISTANCES)."""
        offsets = (columns[:, None] - rows[:, :, None]).clamp(-_BOUNDS[-1], _BOUNDS[-1]) + _BOUNDS[-1]
        return functional.embedding(offsets, self.table)


class Block(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.attend = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.merge = nn.Sequential(nn.Linear(width, width), nn.Dropout(dropout))
        self.feed = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 2 * width),
            Gelu(),
            nn.Linear(2 * width, width),
            nn.Dropout(dropout),
        )

    def forward(self, x: Tensor, packing: Packing, bias: Tensor) -> Tensor:
        """`x` is packed, (rows, width), and `bias` is (texts, HEADS, n, n)."""
        query, key, value = packing.pad(self.attend(x)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        weights = torch.add(bias, query @ key.mT, alpha=query.shape[-1] ** -0.5).softmax(-1)
        x = x + self.merge(packing.pack((weights @ value).transpose(1, 2).flatten(2)))
        return x + self.feed(x)


class Transformer(nn.Module):
    def __init__(self, width: int, depth: int, dropout: float) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(Block(width, dropout) for _ in range(depth))
        self.bias = nn.Parameter(torch.zeros(DISTANCES, depth * HEADS))
        self.norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, mask: Tensor, distances: Tensor) -> Tensor:
        """`x` is (texts, n, width), `mask` (texts, n), and `distances` (texts, n, n, DISTANCES)."""
        biases = (distances @ (_BIAS_GAIN * self.bias)).permute(0, 3, 1, 2)  # (texts, depth * HEADS, n, n)
        biases = biases + hiding(mask, x.dtype)
        packing = Packing(mask)
        x = packing.pack(x)
        for block, bias in zip(self.blocks, biases.split(HEADS, dim=1), strict=True):
            x = block(x, packing, bias)
        return packing.pad(self.norm(x))


def hiding(mask: Tensor, dtype: torch.dtype) -> Tensor:
    """(texts, 1, 1, n): what to add to the scores of attention so that it ignores the padding."""
    return torch.zeros_like(mask, dtype=dtype).masked_fill(~mask, -torch.inf)[:, None, None]


def gathered(x: Tensor, index: Tensor) -> Tensor:
    """The rows `index` (texts, m) of `x` (texts, n, width). Returns (texts, m, width)."""
    offsets = torch.arange(x.shape[0], device=x.device)[:, None] * x.shape[1]
    return x.flatten(0, 1).index_select(0, (index + offsets).flatten()).unflatten(0, index.shape)


class Lookup(nn.Module):
    """The sum of one learned vector for each column of a table of integers."""

    starts: Tensor

    def __init__(self, sizes: list[int], width: int, scale: float) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.randn(sum(sizes), width) * scale)
        self.register_buffer("starts", torch.tensor([0, *sizes[:-1]]).cumsum(0), False)

    def forward(self, *columns: Tensor) -> Tensor:
        index = torch.stack(columns, -1) + self.starts
        return self.vectors.index_select(0, index.flatten()).unflatten(0, index.shape).sum(-2)
