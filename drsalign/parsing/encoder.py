"""A frozen BERT or RoBERTa encoder with low-rank adapters (Hu et al. 2022) and a learned mix of its layers.

It is written out, and not taken from transformers, so that adapters cost few operations in training and none after
it, and so that parsing does not wait for that library to load.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from drsalign.parsing.layers import Packing, gelu
from drsalign.parsing.pretrained import Pretrained

_MATRICES = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "merge": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
_NORMS = {"first_norm": ("attention.output.LayerNorm",), "second_norm": ("output.LayerNorm",)}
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
    """Pretrained weights, which are neither trained nor saved. Several matrices are stacked into one."""

    weight: Tensor
    bias: Tensor

    def __init__(self, weights: dict[str, Tensor], names: list[str]) -> None:
        super().__init__()
        for part in ("weight", "bias"):
            self.register_buffer(part, torch.cat([weights[f"{name}.{part}"] for name in names]).float(), False)

    def linear(self, x: Tensor, adapter: Adapter | None) -> Tensor:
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
        config, weights = source.config(), source.weights()
        self.width: int = config["hidden_size"]
        self.heads, self.epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        depth = min(layers, config["num_hidden_layers"])
        # RoBERTa numbers its positions from one past the padding index.
        first_place = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
        places = weights["embeddings.position_embeddings.weight"][first_place:]
        self.register_buffer("pieces", weights["embeddings.word_embeddings.weight"].float(), False)
        self.register_buffer("places", (places + weights["embeddings.token_type_embeddings.weight"][0]).float(), False)
        self.norm = Frozen(weights, ["embeddings.LayerNorm"])
        self.layers = [
            {
                part: Frozen(weights, [f"encoder.layer.{layer}.{name}" for name in names])
                for part, names in (_MATRICES | _NORMS).items()
            }
            for layer in range(depth)
        ]
        self.frozen = nn.ModuleList(part for layer in self.layers for part in layer.values())
        self.down, self.up = nn.ParameterDict(), nn.ParameterDict()
        for part in _MATRICES:
            outputs, inputs = self.layers[0][part].weight.shape
            self.down[part] = torch.empty(depth, inputs, rank).uniform_(-(inputs**-0.5), inputs**-0.5)
            self.up[part] = torch.zeros(depth, rank, outputs)
        self.mix = nn.Parameter(torch.linspace(_LOWEST_LAYER_START, 0, depth))

    def cast(self, dtype: torch.dtype) -> None:
        """Compute in `dtype`. The adapters stay in float32 for their optimiser."""
        if self.places.dtype != dtype:
            self.places = self.places.to(dtype)
            self.norm.to(dtype)
            self.frozen.to(dtype)

    @torch.no_grad()
    def absorb_adapters(self) -> None:
        """Add the adapters into the matrices, after which nothing can be trained or saved."""
        for part in list(self.down):
            for layer, down, up in zip(self.layers, self.down.pop(part), self.up.pop(part), strict=True):
                layer[part].weight.addmm_(up.T, down.T)

    def forward(self, pieces: Tensor, mask: Tensor) -> Tensor:
        """`pieces` and `mask` are (texts, pieces). Returns (texts, pieces, width), in float32."""
        dtype = self.places.dtype
        packing = Packing(mask, _BFLOAT16_ROWS if dtype == torch.bfloat16 else 1)
        places = self.places[(packing.rows % pieces.shape[1]).clamp(max=len(self.places) - 1)]
        x = self.norm.normalize(self.pieces[packing.pack(pieces)].to(dtype) + places, self.epsilon)  # (rows, width)
        # (texts, 1, 1, pieces): hides the padding from attention.
        hidden = torch.zeros_like(mask, dtype=dtype).masked_fill(~mask, -torch.inf)[:, None, None]
        adapters = {
            part: list(zip(self.down[part].to(dtype), self.up[part].to(dtype), strict=True)) for part in self.down
        }
        mixed = torch.zeros_like(x, dtype=torch.float32)
        for number, (layer, share) in enumerate(zip(self.layers, (_MIX_GAIN * self.mix).softmax(0), strict=True)):
            x = self._layer(x, packing, hidden, layer, {part: found[number] for part, found in adapters.items()})
            mixed.addcmul_(x, share)
        return packing.pad(mixed)

    def _layer(
        self, x: Tensor, packing: Packing, hidden: Tensor, layer: dict[str, Frozen], adapters: dict[str, Adapter]
    ) -> Tensor:
        def linear(part: str, x: Tensor) -> Tensor:
            return layer[part].linear(x, adapters.get(part))

        # Each is (texts, heads, pieces, width / heads).
        query, key, value = packing.pad(linear("attend", x)).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, hidden).transpose(1, 2).flatten(2)
        x = x + functional.dropout(linear("merge", packing.pack(attended)), _DROPOUT, self.training)
        x = layer["first_norm"].normalize(x, self.epsilon)
        x = x + functional.dropout(linear("narrow", gelu(linear("widen", x))), _DROPOUT, self.training)
        return layer["second_norm"].normalize(x, self.epsilon)
