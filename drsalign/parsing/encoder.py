"""A frozen BERT or RoBERTa encoder with low-rank adapters (Hu et al. 2022) and a learned mix of its layers.

It is written out, and not taken from transformers, so that adapters cost few operations in training and none after
it, and so that parsing does not wait for that library to load.
"""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from drsalign.parsing.layers import Packing, gelu, hiding
from drsalign.parsing.pretrained import MATRICES, NORMS, Pretrained

_DROPOUT = 0.1
"""As the encoders were pretrained."""
_MIX_GAIN = 5
"""Lets the mix of layers learn faster than the other weights, at the one learning rate."""
_LOWEST_LAYER_START = -0.6
"""With the gain, the lowest layer starts with a twentieth of the share of the highest."""
_BFLOAT16_ROWS = 32
"""Products in bfloat16 are compiled for each shape, so rows are padded to a multiple that keeps the shapes few."""

Adapter = tuple[Tensor, Tensor]


def fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. Elsewhere it is emulated, and several times slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        # An older torch has no public way to ask, and gets float32.
        capabilities: dict = getattr(torch.cpu, "get_capabilities", dict)()
        native = device.type == "cpu" and capabilities.get("avx512_bf16", False)
    return torch.bfloat16 if native else torch.float32


class Frozen(nn.Module):
    """Pretrained weights, which are neither trained nor saved."""

    weight: Tensor
    bias: Tensor

    def __init__(self, weights: Mapping[str, Tensor], name: str) -> None:
        super().__init__()
        for part in ("weight", "bias"):
            self.register_buffer(part, weights[f"{name}.{part}"], False)

    def forward(self, x: Tensor, adapter: Adapter | None = None) -> Tensor:
        y = functional.linear(x, self.weight, self.bias)
        return y if adapter is None else torch.addmm(y, x @ adapter[0], adapter[1])

    def normalize(self, x: Tensor, epsilon: float) -> Tensor:
        return functional.layer_norm(x, self.weight.shape, self.weight, self.bias, epsilon)


class Encoder(nn.Module):
    pieces: Tensor
    places: Tensor

    def __init__(self, source: Pretrained, layers: int, rank: int) -> None:
        """Only the lowest `layers` layers are used. Each of their matrices gets an adapter of `rank`."""
        super().__init__()
        config = source.config()
        weights = {name: torch.from_numpy(weight) for name, weight in source.weights(layers)}
        self.width: int = config["hidden_size"]
        self.heads, self.epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        depth = source.depth(layers)
        self.register_buffer("pieces", weights["pieces"], False)
        self.register_buffer("places", weights["places"], False)
        self.norm = Frozen(weights, "norm")
        self.layers: Any = nn.ModuleList(
            nn.ModuleDict({part: Frozen(weights, f"layers.{layer}.{part}") for part in MATRICES | NORMS})
            for layer in range(depth)
        )
        self.down, self.up = nn.ParameterDict(), nn.ParameterDict()
        for part in MATRICES:
            outputs, inputs = weights[f"layers.0.{part}.weight"].shape
            self.down[part] = torch.empty(depth, inputs, rank).uniform_(-(inputs**-0.5), inputs**-0.5)
            self.up[part] = torch.zeros(depth, rank, outputs)
        self.mix = nn.Parameter(torch.linspace(_LOWEST_LAYER_START, 0, depth))

    def cast(self, dtype: torch.dtype) -> None:
        """Compute in `dtype`. The adapters stay in float32 for their optimiser."""
        if self.places.dtype != dtype:
            self.places = self.places.to(dtype)
            self.norm.to(dtype)
            self.layers.to(dtype)

    @torch.no_grad()
    def absorb_adapters(self) -> None:
        """Add the adapters into the matrices, after which nothing can be trained or saved."""
        for part in list(self.down):
            matrices = [layer[part].weight for layer in self.layers]
            for matrix, down, up in zip(matrices, self.down.pop(part), self.up.pop(part), strict=True):
                matrix.addmm_(up.T, down.T)

    def forward(self, pieces: Tensor, mask: Tensor) -> Tensor:
        """`pieces` and `mask` are (texts, pieces). Returns (texts, pieces, width), in float32."""
        dtype = self.places.dtype
        packing = Packing(mask, _BFLOAT16_ROWS if dtype == torch.bfloat16 else 1)
        places = torch.arange(pieces.shape[1], device=pieces.device).clamp(max=len(self.places) - 1).expand_as(pieces)
        x = self.pieces.index_select(0, packing.pack(pieces)).to(dtype)  # (rows, width)
        x = self.norm.normalize(x + self.places.index_select(0, packing.pack(places)), self.epsilon)
        hidden = hiding(mask, dtype)
        adapters = {
            part: list(zip(self.down[part].to(dtype), self.up[part].to(dtype), strict=True)) for part in self.down
        }
        mixed = torch.zeros_like(x, dtype=torch.float32)
        for number, (layer, share) in enumerate(zip(self.layers, (_MIX_GAIN * self.mix).softmax(0), strict=True)):
            x = self._layer(x, packing, hidden, layer, {part: found[number] for part, found in adapters.items()})
            mixed = torch.addcmul(mixed, x, share)
        return packing.pad(mixed)

    def _layer(
        self, x: Tensor, packing: Packing, hidden: Tensor, layer: Mapping[str, Frozen], adapters: dict[str, Adapter]
    ) -> Tensor:
        def linear(part: str, x: Tensor) -> Tensor:
            return layer[part](x, adapters.get(part))

        # Each is (texts, heads, pieces, width / heads).
        query, key, value = packing.pad(linear("attend", x)).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, hidden).transpose(1, 2).flatten(2)
        x = x + functional.dropout(linear("merge", packing.pack(attended)), _DROPOUT, self.training)
        x = layer["first_norm"].normalize(x, self.epsilon)
        x = x + functional.dropout(linear("narrow", gelu(linear("widen", x))), _DROPOUT, self.training)
        return layer["second_norm"].normalize(x, self.epsilon)
